// An indexed site. The WASM comes from the site too, so it always matches the index beside it.

import { failure } from '../base/failure.ts';
import {
  type Corpus,
  download,
  type Edition,
  type EngineName,
  type Engines,
  start,
} from './corpus.ts';
import { jpegOf } from './picture.ts';
import { fetchPointer } from './pointer.ts';
import { FOLDER, type Pointer } from './published.ts';

export class SiteCorpus implements Corpus {
  readonly warnings = [];
  readonly #root: URL;
  #known: SiteEdition | undefined;

  constructor(site: string | URL) {
    this.#root = new URL(site, document.baseURI);
    this.#root.pathname = this.#root.pathname.replace(/\/?$/, '/');
  }

  async edition(afresh: boolean): Promise<Edition> {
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
    this.#known = new SiteEdition(this, folder, pointer, afresh ? 'reload' : 'force-cache');
    return this.#known;
  }

  /** Whatever the index says, this is a path on the site's own origin. */
  address(url: string): string {
    return new URL(`./${url}`, this.#root).href;
  }

  pictureAddress(url: string): string {
    return this.address(url);
  }

  pageAt(address: string): string {
    const { pathname } = new URL(address, this.#root);
    return pathname.startsWith(this.#root.pathname)
      ? pathname.slice(this.#root.pathname.length)
      : pathname;
  }
}

class SiteEdition implements Edition {
  #manifest: Uint8Array | undefined;

  constructor(
    private readonly site: SiteCorpus,
    private readonly folder: URL,
    readonly pointer: Pointer,
    private readonly cache: RequestCache,
  ) {}

  engine<Name extends EngineName>(name: Name): Promise<Engines[Name]> {
    const stem = new URL(`${this.pointer.code}/${name}`, this.folder).href;
    const bindings = import(/* @vite-ignore */ /* webpackIgnore: true */ `${stem}.js`);
    return start(bindings, new URL(`${stem}.wasm`));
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

  picture(url: string): Promise<Uint8Array> {
    return jpegOf(this.site.address(url));
  }
}
