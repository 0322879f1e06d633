// An indexed site. The WASM comes from the site too, so it always matches the index beside it.

import type * as wasm from '#wasm-ask';
import { diagnose, failure } from '../base/failure.ts';
import { download } from './download.ts';
import { jpegOf } from './picture.ts';
import { fetchPointer } from './pointer.ts';
import { FOLDER, type Pointer } from './published.ts';
import type { Asking, Corpus } from './source.ts';

/** The module that only quotes is the smaller. */
type Modules = { quote: Pick<typeof wasm, 'default' | 'quote'>; ask: typeof wasm };

export class SiteCorpus implements Corpus {
  readonly warnings = [];
  readonly #root: URL;
  #known: Edition | undefined;

  constructor(site: string | URL) {
    this.#root = new URL(site, document.baseURI);
    this.#root.pathname = this.#root.pathname.replace(/\/?$/, '/');
  }

  /** Fetches what any question will need. */
  async prepare(provider: wasm.Provider | undefined): Promise<this> {
    const name = provider ? 'ask' : 'quote';
    await this.#using((edition) => Promise.all([edition.module(name), edition.manifest()]));
    return this;
  }

  ask({ text, earlier, page, provider, signal, report }: Asking): Promise<wasm.Reply> {
    const [{ pathname }, base] = [new URL(page, this.#root), this.#root.pathname];
    const path = pathname.startsWith(base) ? pathname.slice(base.length) : pathname;
    const question = { text, earlier, page: path };
    return this.#using(async (edition) => {
      const manifest = await edition.manifest();
      signal.throwIfAborted();
      const host: wasm.PageHost = {
        files: (names) => Promise.all(names.map((name) => edition.file(name, signal))),
        picture: (url) => jpegOf(this.address(url)),
        report,
        stopped: new Promise((resolve) => signal.addEventListener('abort', resolve)),
      };
      if (!provider) return (await edition.module('quote')).quote(manifest, question, host);
      return (await edition.module('ask')).ask(manifest, question, provider, host);
    });
  }

  /** Whatever the index says, this is a path on the site's own origin. */
  address(url: string): string {
    return new URL(`./${url}`, this.#root).href;
  }

  providers(): Promise<wasm.ProviderInfo[]> {
    return this.#using(async (edition) => (await edition.module('ask')).provider_kinds());
  }

  models(provider: wasm.Provider): Promise<wasm.Model[]> {
    return this.#using(async (edition) => (await edition.module('ask')).list_models(provider));
  }

  close(): void {}

  /** A file can vanish in a redeploy, or be cached damaged. Both are cured by starting afresh. */
  #using<Result>(work: (edition: Edition) => Promise<Result>): Promise<Result> {
    const attempt = async (afresh: boolean) => work(await this.#edition(afresh));
    return attempt(false).catch((thrown) => {
      if (['io', 'bad_stored_data'].includes(diagnose(thrown).code)) return attempt(true);
      throw thrown;
    });
  }

  /** The newest. With `afresh`, nothing that was fetched before is trusted. */
  async #edition(afresh: boolean): Promise<Edition> {
    const folder = new URL(`${FOLDER}/`, this.#root);
    const known = afresh ? undefined : this.#known;
    const pointer = await fetchPointer(folder).catch((thrown) => {
      // Without a connection, the browser's cache may still hold all that the question needs.
      if (known) return known.pointer;
      throw thrown;
    });
    if (known?.pointer.manifest === pointer.manifest && known.pointer.code === pointer.code) {
      return known;
    }
    this.#known = new Edition(folder, pointer, afresh ? 'reload' : 'force-cache');
    return this.#known;
  }
}

/** Bindings are given their WASM once. */
const started = new WeakMap<object, Promise<unknown>>();

/** One deployment of an index. */
class Edition {
  #manifest: Uint8Array | undefined;

  constructor(
    private readonly folder: URL,
    readonly pointer: Pointer,
    private readonly cache: RequestCache,
  ) {}

  async module<Name extends keyof Modules>(name: Name): Promise<Modules[Name]> {
    const stem = new URL(`${this.pointer.code}/${name}`, this.folder).href;
    const importing = import(/* @vite-ignore */ /* webpackIgnore: true */ `${stem}.js`);
    const bindings: Modules[Name] = await importing.catch(() => {
      throw failure('io', 'Part of FlowReader could not be loaded.', 'Reload the page.');
    });
    const starting = started.get(bindings) ?? start(bindings, new URL(`${stem}.wasm`));
    started.set(bindings, starting);
    starting.catch(() => started.delete(bindings));
    return starting.then(() => bindings);
  }

  async manifest(): Promise<Uint8Array> {
    this.#manifest ??= await this.file(this.pointer.manifest);
    return this.#manifest;
  }

  /** The files are gzipped, since few static hosts compress a type that they do not know. */
  async file(name: string, signal?: AbortSignal): Promise<Uint8Array> {
    const url = new URL(`index/${name}`, this.folder);
    const packed = new Blob([await download(url, { cache: this.cache, signal })]);
    try {
      const unpacked = packed.stream().pipeThrough(new DecompressionStream('gzip'));
      return new Uint8Array(await new Response(unpacked).arrayBuffer());
    } catch {
      throw failure('bad_stored_data', 'The site index is damaged.');
    }
  }
}

async function start(bindings: Modules['quote'], binary: URL): Promise<void> {
  await bindings.default({ module_or_path: await download(binary) }).catch((thrown) => {
    const hint = "A content security policy must allow 'wasm-unsafe-eval'.";
    throw failure('io', `The browser did not run FlowReader’s WebAssembly (${thrown}).`, hint);
  });
}
