// Fetches a model's pieces, checks them and keeps them.

import { fetchFile, fileUrl } from '#platform';
import type { Family } from '#wasm';
import { failure } from '../../base/failure.ts';
import { metered } from '../../base/metered.ts';

/** Named before there was a reader, and kept so that nobody downloads the encoder twice. */
const CACHE = 'flowreader-encoder';
/** A download that brings nothing for this long has failed. */
const STALL_SECONDS = 60;

/** Part of a model's file, as `flowreader export-encoder` and `export-reader` list it. */
export interface Piece {
  readonly file: string;
  readonly bytes: number;
  readonly sha256: string;
}

/** In bytes. */
export interface Download {
  readonly loaded: number;
  readonly total: number;
}

/** A folder of the site that holds models, and a manifest of the same name. */
export class ModelFiles<Manifest> {
  /** Every piece of this release, of whichever family. */
  #listed: readonly Piece[] = [];

  /** The words tell the user what is missing, and what still works. */
  constructor(
    private readonly folder: string,
    private readonly piecesOf: (manifest: Manifest) => readonly Piece[],
    private readonly words: { name: string; hint: string },
  ) {}

  async manifest(): Promise<Manifest> {
    try {
      const response = await fetchFile(`${this.folder}/${this.folder}.json`, { cache: 'no-cache' });
      const manifest: Manifest = await response.json();
      this.#listed = this.piecesOf(manifest);
      return manifest;
    } catch {
      throw this.fault('could not be downloaded');
    }
  }

  /** Whether the browser's cache has them all. */
  async areKept(pieces: readonly Piece[]): Promise<boolean> {
    return (await Promise.all(pieces.map((piece) => recall(this.#url(piece))))).every(Boolean);
  }

  /**
   * The file of each of a family's models. Each piece is kept as it comes, so a download that
   * breaks off goes on from there. Progress is told for each hundredth, and only of a download.
   */
  async fetch(
    family: Family,
    models: readonly (readonly Piece[])[],
    onProgress: (download: Download) => void,
  ): Promise<Blob[]> {
    const all = models.flat();
    const [blobs, total] = [new Map<Piece, Blob>(), sizeOf(all)];
    let told = -1;
    const onBytes = (received: number) => {
      const loaded = sizeOf([...blobs.keys()]) + received;
      const hundredths = Math.floor((100 * loaded) / total);
      if (hundredths !== told) onProgress({ loaded, total });
      told = hundredths;
    };
    for (const piece of all) {
      const kept = await recall(this.#url(piece));
      const isKept = kept && (await isWhole(kept, piece));
      blobs.set(piece, isKept ? kept : await this.#download(piece, onBytes));
    }
    const files = models.map((pieces) => new Blob(pieces.flatMap((it) => blobs.get(it) ?? [])));
    return family === 'multilingual' ? Promise.all(files.map(gunzip)) : files;
  }

  fault(reason: string): Error {
    return failure('encoder', `${this.words.name} ${reason}.`, this.words.hint);
  }

  async #download(piece: Piece, onBytes: (received: number) => void) {
    const blob = await download(this.#url(piece), onBytes).catch(() => {
      throw this.fault('could not be downloaded');
    });
    if (!(await isWhole(blob, piece))) throw this.fault('arrived damaged');
    const current = this.#listed.map((each) => this.#url(each).href);
    // Where storage is full or blocked, the next visit downloads it again.
    await keep(this.#url(piece), blob, current).catch(() => {});
    return blob;
  }

  #url({ file }: Piece): URL {
    return fileUrl(`${this.folder}/${file}`);
  }
}

export function sizeOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { bytes }) => sum + bytes, 0);
}

function gunzip(file: Blob): Promise<Blob> {
  return new Response(file.stream().pipeThrough(new DecompressionStream('gzip'))).blob();
}

async function recall(url: URL): Promise<Blob | undefined> {
  try {
    return await (await caches.match(url, { cacheName: CACHE }))?.blob();
  } catch {
    return undefined;
  }
}

/** Keeps a piece, and drops earlier releases' from its folder. Other sites may share the origin. */
async function keep(url: URL, piece: Blob, current: readonly string[]): Promise<void> {
  const [cache, folder] = [await caches.open(CACHE), new URL('.', url).href];
  for (const { url } of await cache.keys()) {
    if (url.startsWith(folder) && !current.includes(url)) await cache.delete(url);
  }
  await cache.put(url, new Response(piece));
}

async function download(url: URL, onBytes: (received: number) => void): Promise<Blob> {
  const stall = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const advance = (received: number) => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALL_SECONDS * 1000);
    onBytes(received);
  };
  try {
    advance(0);
    // A damaged copy must not linger in the HTTP cache.
    const response = await fetch(url, { cache: 'no-store', signal: stall.signal });
    if (!response.ok) throw new Error(response.statusText);
    return await metered(response, advance);
  } finally {
    clearTimeout(timer);
  }
}

async function isWhole(blob: Blob, { bytes, sha256 }: Piece): Promise<boolean> {
  // Over plain HTTP there is no digest, and the model's own checksum has to find any damage.
  if (blob.size !== bytes || !isSecureContext) return blob.size === bytes;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await blob.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') === sha256;
}
