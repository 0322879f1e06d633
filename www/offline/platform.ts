// Where the app finds its workers and files. It is `#platform` unless the build names another.

import { codeUrl, siteUrl } from '../base/urls.ts';
import { keepOffline } from './client.ts';

/** What a browser's worker and a thread of Node have in common. */
export interface Thread {
  postMessage(message: unknown, transfer: Transferable[]): void;
  terminate(): unknown;
  onmessage: ((event: MessageEvent) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
}

/** How many workers can run at once, leaving a core for the page. */
export const spareCores = () => navigator.hardwareConcurrency - 1;

/** In a worker, the way to whoever started it. */
export const owner = () => self;

export function startWorker(script: string): Thread {
  return new Worker(codeUrl(script), { type: 'module' });
}

/** A WASM module by its name, or another file by its path. */
export function fileUrl(path: string): URL {
  return path.includes('/') ? siteUrl(path) : codeUrl(path);
}

export function fetchFile(path: string, init?: RequestInit): Promise<Response> {
  if (path.includes('/')) keepOffline([path]);
  return fetch(fileUrl(path), init);
}
