// Where the site indexer finds its threads and files.

import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import type { Thread } from '../offline/platform.ts';

export const spareCores = availableParallelism;

export const owner = () => parentPort as unknown as MessagePort;

export function startWorker(script: string): Thread {
  // A panic is reported as a warning about its file. What the thread prints could quote the file.
  const worker = new Worker(new URL(script, import.meta.url), { stderr: true });
  worker.stderr.resume();
  const thread = worker as unknown as Thread;
  worker.on('message', (data) => thread.onmessage?.(new MessageEvent('message', { data })));
  worker.on('error', (error) => thread.onerror?.(error as unknown as ErrorEvent));
  return thread;
}

function fileUrl(path: string): URL {
  return new URL(`../${path.includes('/') ? 'app' : 'lib'}/${path}`, import.meta.url);
}

export async function fetchFile(path: string): Promise<Response> {
  return new Response(await readFile(fileUrl(path)));
}
