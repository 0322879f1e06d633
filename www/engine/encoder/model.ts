// Fetches the encoder's file, checks it and keeps it.

import { fetchFile, fileUrl } from '#platform';
import { failure } from '../../base/failure.ts';
import { metered } from '../../base/metered.ts';

const CACHE = 'flowreader-encoder';
/** A download that brings nothing for this long has failed. */
const STALL_SECONDS = 60;

/** `encoder.json`, as `flowreader export-encoder` writes it. */
export interface Manifest {
  readonly id: string;
  readonly english_only: boolean;
  readonly dimensions: number;
  readonly file: string;
  readonly bytes: number;
  readonly sha256: string;
}

export async function fetchManifest(): Promise<Manifest> {
  try {
    const response = await fetchFile('encoder/encoder.json', { cache: 'no-cache' });
    return await response.json();
  } catch {
    throw unavailable('could not be downloaded');
  }
}

/** The model file, from the browser's cache if it is there and whole. */
export async function fetchModel(
  manifest: Manifest,
  onProgress: (loaded: number) => void,
): Promise<Blob> {
  const url = fileUrl(`encoder/${manifest.file}`);
  const kept = await recall(url).catch(() => undefined);
  if (kept && (await isWhole(kept, manifest))) return kept;

  const model = await download(url, onProgress).catch(() => {
    throw unavailable('could not be downloaded');
  });
  if (!(await isWhole(model, manifest))) throw unavailable('arrived damaged');
  // Where storage is full or blocked, the next visit downloads it again.
  await keep(url, model).catch(() => {});
  return model;
}

async function recall(url: URL): Promise<Blob | undefined> {
  return (await caches.match(url, { cacheName: CACHE }))?.blob();
}

/** Keeps the model in place of any earlier one of this site. Other sites may share the origin. */
async function keep(url: URL, model: Blob): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (request.url.startsWith(new URL('.', url).href)) await cache.delete(request);
  }
  await cache.put(url, new Response(model));
}

async function download(url: URL, onProgress: (loaded: number) => void): Promise<Blob> {
  const stall = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const advance = (loaded: number) => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALL_SECONDS * 1000);
    onProgress(loaded);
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

async function isWhole(model: Blob, { bytes, sha256 }: Manifest): Promise<boolean> {
  // Over plain HTTP there is no digest, and the file's own checksum has to find any damage.
  if (model.size !== bytes || !isSecureContext) return model.size === bytes;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await model.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') === sha256;
}

function unavailable(reason: string): Error {
  const hint = 'Questions still work, by keywords alone.';
  return failure('encoder', `The model for search by meaning ${reason}.`, hint);
}
