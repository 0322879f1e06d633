// One tesseract.js worker, with every file from our own origin.

import type { PSM, Worker } from 'tesseract.js';
import { failure } from '../../base/failure.ts';
import { notLoaded } from '../../base/remote.ts';
import { siteUrl } from '../../base/urls.ts';
import { keepOffline } from '../../offline/client.ts';
import { OCR_LANGUAGES } from './languages.ts';

/** Finds text wherever it is and leaves the order to our layout, as in the command line. */
const SPARSE_TEXT = '11' as PSM;
const PAGE_SECONDS = 300;
const IDLE_SECONDS = 10;

export class Recogniser {
  #running: { readonly language: string; readonly worker: Promise<Worker> } | null = null;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** Reads an image into Tesseract's TSV. A failure with the code `ocr` concerns only that image. */
  async read(image: Blob, language: string, signal: AbortSignal): Promise<string> {
    clearTimeout(this.#idleTimer);
    if (this.#running?.language !== language) this.#stop();
    this.#running ??= { language, worker: start(language) };
    try {
      const worker = await unlessAborted(this.#running.worker, signal);
      const tsv = await recognise(worker, image, signal);
      this.#idleTimer = setTimeout(() => this.#stop(), IDLE_SECONDS * 1000);
      return tsv;
    } catch (thrown) {
      this.#stop();
      throw thrown;
    }
  }

  #stop(): void {
    this.#running?.worker.then((worker) => worker.terminate()).catch(() => {});
    this.#running = null;
  }
}

async function start(language: string): Promise<Worker> {
  try {
    const [{ default: tesseract }, { relaxedSimd }] = await Promise.all([
      import('tesseract.js'),
      import('wasm-feature-detect'),
    ]);
    // Documents in any language have English in them.
    const languages = [...new Set([language, 'eng'])];
    const core = `ocr/tesseract-core-${(await relaxedSimd()) ? 'relaxedsimd' : 'simd'}-lstm`;
    const data = languages.map((code) => `ocr/${code}.traineddata.gz`);
    const files = ['ocr/worker.min.js', `${core}.js`, `${core}.wasm`, ...data];
    // tesseract.js never settles when one of these is missing, so they are fetched here first.
    await Promise.all(files.map(prefetch));
    keepOffline(files);

    const worker = await new Promise<Worker>((resolve, reject) => {
      const options = {
        workerPath: siteUrl('ocr/worker.min.js').href,
        corePath: siteUrl(`${core}.js`).href,
        langPath: siteUrl('ocr').href,
        workerBlobURL: false,
        cacheMethod: 'none',
        errorHandler: reject,
      };
      tesseract.createWorker(languages, tesseract.OEM.LSTM_ONLY, options).then(resolve, reject);
    });
    await worker.setParameters({ tessedit_pageseg_mode: SPARSE_TEXT, debug_file: '/dev/null' });
    return worker;
  } catch {
    throw notLoaded(`Text recognition for ${OCR_LANGUAGES[language]}`);
  }
}

async function prefetch(path: string): Promise<void> {
  const response = await fetch(siteUrl(path));
  if (!response.ok) throw notLoaded();
  await response.blob();
}

async function recognise(worker: Worker, image: Blob, signal: AbortSignal): Promise<string> {
  const deadline = AbortSignal.timeout(PAGE_SECONDS * 1000);
  try {
    const result = worker.recognize(image, {}, { text: false, tsv: true });
    return (await unlessAborted(result, AbortSignal.any([signal, deadline]))).data.tsv ?? '';
  } catch {
    signal.throwIfAborted();
    const cause = deadline.aborted ? `took more than ${PAGE_SECONDS} seconds` : 'failed';
    throw failure('ocr', `Text recognition ${cause}.`);
  }
}

function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    if (signal.aborted) abort();
  });
}
