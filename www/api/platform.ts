// Where the package finds its workers and files. Bundlers follow only a literal `new URL(…)`.

/// <reference path="model-files.d.ts" />

import { manifests, pieces } from 'model-files';
import type { Thread } from '../offline/platform.ts';

export { owner, spareCores } from '../offline/platform.ts';

/** The folder that has `ocr/`. The build defines it. */
declare const MODELS: string;

export function startWorker(script: string): Thread {
  return new Worker(fileUrl(script), { type: 'module' });
}

export async function fetchFile(path: string, init?: RequestInit): Promise<Response> {
  // Bundlers would make a `data:` address of so small a file, which a strict policy forbids.
  return manifests[path] ? Response.json(manifests[path]) : fetch(fileUrl(path), init);
}

export function fileUrl(path: string): URL {
  const urls: Record<string, URL> = {
    'library-worker.js': new URL('./library-worker.js', import.meta.url),
    'pdf-worker.js': new URL('./pdf-worker.js', import.meta.url),
    'model-worker.js': new URL('./model-worker.js', import.meta.url),
    'ocr-worker.js': new URL('./ocr-worker.js', import.meta.url),
    'flowreader.wasm': new URL('./flowreader.wasm', import.meta.url),
    'flowreader_relaxed.wasm': new URL('./flowreader_relaxed.wasm', import.meta.url),
    ...pieces(),
    'ocr/models.bin': new URL(`${MODELS}/ocr/models.bin`, import.meta.url),
    'ocr/kor.traineddata': new URL(`${MODELS}/ocr/kor.traineddata`, import.meta.url),
  };
  const url = urls[path];
  if (!url) throw new Error(`The package has no ${path}.`);
  return url;
}
