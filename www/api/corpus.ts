// What a site and a PDF have in common: an index in small files, and the WASM that reads them.

import type * as wasm from '#wasm-ask';
import { failure } from '../base/failure.ts';

/** What the bindings of every WASM module have. */
interface Startable {
  default(source: { module_or_path: BufferSource }): Promise<unknown>;
}

/** The WASM modules. The one that only quotes is the smaller. */
export interface Engines {
  readonly quote: Startable & Pick<typeof wasm, 'quote'>;
  readonly ask: typeof wasm;
}

export type EngineName = keyof Engines;

/** One version of an index. */
export interface Edition {
  engine<Name extends EngineName>(name: Name): Promise<Engines[Name]>;
  manifest(): Promise<Uint8Array>;
  file(name: string, signal?: AbortSignal): Promise<Uint8Array>;
  /** A JPEG of the picture that a passage names. */
  picture(url: string): Promise<Uint8Array>;
}

export interface Corpus {
  /** What could not be read. */
  readonly warnings: readonly string[];
  /** The newest edition. With `afresh`, nothing that was fetched before is trusted. */
  edition(afresh: boolean): Promise<Edition>;
  /** Where a citation leads. */
  address(url: string): string;
  /** Where a page can load a passage's picture from, if anywhere. */
  pictureAddress(url: string): string | undefined;
  /** The address by which the index knows a page. */
  pageAt(address: string): string;
}

const started = new WeakMap<object, Promise<unknown>>();

/** Gives a module's bindings their WASM, once. */
export async function start<Bindings extends Startable>(
  bindings: Promise<Bindings>,
  binary: URL,
): Promise<Bindings> {
  const module = await bindings.catch(() => {
    throw failure('io', 'Part of FlowReader could not be loaded.', 'Reload the page.');
  });
  try {
    const starting = started.get(module) ?? instantiate(module, binary);
    started.set(module, starting);
    await starting;
    return module;
  } catch (thrown) {
    started.delete(module);
    throw thrown;
  }
}

async function instantiate(bindings: Startable, binary: URL): Promise<void> {
  const bytes = await download(binary);
  try {
    await bindings.default({ module_or_path: bytes });
  } catch (thrown) {
    const hint = "A content security policy must allow 'wasm-unsafe-eval'.";
    throw failure('io', `The browser did not run FlowReader’s WebAssembly (${thrown}).`, hint);
  }
}

/** Rejects with a `Failure` that names the file, or with the signal's reason. */
export async function download(url: URL, init: RequestInit = {}): Promise<Uint8Array<ArrayBuffer>> {
  let status: number;
  try {
    const response = await fetch(url, init);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    status = response.status;
  } catch {
    init.signal?.throwIfAborted();
    throw failure('io', `${url.pathname} could not be fetched.`, 'Check the connection.');
  }
  throw failure('io', `${url.pathname} could not be fetched (status ${status}).`);
}
