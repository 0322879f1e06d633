// A PDF that nobody has indexed. Files are named by literal `new URL(…)`, which bundlers follow.

import { failure } from '../base/failure.ts';
import {
  type Corpus,
  download,
  type Edition,
  type EngineName,
  type Engines,
  start,
} from './corpus.ts';
import type { PdfOptions } from './index.ts';
import type { IndexJob, PdfIndex } from './pdf.worker.ts';
import { type Thread, watch } from './reading/watch.ts';

const ENGINES: { [Name in EngineName]: () => Promise<Engines[Name]> } = {
  quote: () => start(import('#wasm-quote'), new URL('./quote.wasm', import.meta.url)),
  ask: () => start(import('#wasm-ask'), new URL('./ask.wasm', import.meta.url)),
};

export async function readPdf(options: PdfOptions): Promise<Corpus> {
  const { pdf, provider, figures = provider !== undefined, onProgress, signal } = options;
  const { file, name, address } = pdf instanceof Blob ? given(pdf) : await fetched(pdf, signal);
  signal?.throwIfAborted();
  const wasm = new URL('./flowreader.wasm', import.meta.url).href;
  const thread = workerThread(signal);
  try {
    const index = await watch(thread, { file, name, figures, wasm }, ({ page, pages }) => {
      if (page && pages) onProgress?.(page, pages);
    });
    return corpusOf(index, name, address);
  } catch (thrown) {
    signal?.throwIfAborted();
    throw thrown;
  } finally {
    thread.stop();
  }
}

function given(file: Blob) {
  return { file, name: (file instanceof File && file.name) || 'PDF', address: '' };
}

async function fetched(pdf: string | URL, signal: AbortSignal | undefined) {
  const url = new URL(pdf, document.baseURI);
  url.hash = '';
  const file = new Blob([await download(url, { signal })]);
  return { file, name: url.pathname.split('/').at(-1) || 'PDF', address: url.href };
}

function workerThread(signal: AbortSignal | undefined): Thread<IndexJob, PdfIndex> {
  let worker: Worker | undefined;
  return {
    run(job, listen) {
      const fail = (...cause: Parameters<typeof failure>) =>
        listen({ error: failure(...cause).diagnostic });
      signal?.addEventListener('abort', () => fail('cancelled', 'It was stopped.'));
      worker = new Worker(new URL('./pdf-worker.js', import.meta.url), { type: 'module' });
      worker.onmessage = ({ data }) => listen(data);
      worker.onerror = (event) => {
        event.preventDefault();
        if (event instanceof ErrorEvent) fail('crashed', `The reader crashed (${event.message}).`);
        else fail('io', 'Part of FlowReader could not be loaded.', 'Reload the page.');
      };
      worker.postMessage(job);
    },
    stop: () => worker?.terminate(),
  };
}

function corpusOf({ manifest, files, warnings }: PdfIndex, name: string, address: string): Corpus {
  const file = async (name: string) => files.get(name) ?? new Uint8Array();
  const edition: Edition = {
    engine: (name) => ENGINES[name](),
    manifest: () => file(manifest),
    file,
    picture: file,
  };
  return {
    warnings: warnings.map((warning) => `${name}: ${warning}`),
    edition: async () => edition,
    address: (url) => address + url.slice(url.indexOf('#')),
    pictureAddress: () => undefined,
    pageAt: () => '',
  };
}
