// Reads a site's files, one at a time. The indexer throws this thread away if it crashes or stalls.

import { readFile, stat } from 'node:fs/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { decodeBuffer } from 'encoding-sniffer';
import { check_page_size, check_size, HtmlReader, initSync, page_seconds } from '#wasm';
import { type Reading, readPdf } from '../api/reading/pdf.ts';
import { perform, type Skipped, type Step } from '../api/reading/watch.ts';
import { failure } from '../base/failure.ts';
import { startOcr } from './ocr.ts';
import type { Options } from './options.ts';

export interface WorkerSetup {
  readonly module: WebAssembly.Module;
  readonly options: Options;
}

export interface FileJob {
  readonly file: string;
}

const { module, options }: WorkerSetup = workerData;
initSync({ module });
const html = new HtmlReader(options.content, options.ignore);
let ocr: ReturnType<typeof startOcr> | undefined;

async function bytesOf(file: string, checkSize: (bytes: number) => void): Promise<Buffer> {
  const unreadable = ({ code }: NodeJS.ErrnoException): never => {
    throw failure('io', `It could not be read (${code}).`);
  };
  checkSize((await stat(file).catch(unreadable)).size);
  return readFile(file).catch(unreadable);
}

async function read(
  { file, skipped }: FileJob & { skipped: Skipped },
  announce: (step: Step) => void,
): Promise<Reading> {
  if (/\.pdf$/i.test(file)) {
    const language = options.ocr;
    const recognise =
      language === undefined
        ? undefined
        : async (jpeg: Uint8Array) => {
            ocr ??= startOcr(language);
            return (await ocr)(jpeg);
          };
    const bytes = await bytesOf(file, check_size);
    return readPdf(bytes, { skipped, figures: true, recognise }, announce);
  }
  const bytes = await bytesOf(file, check_page_size);
  announce({ seconds: page_seconds() });
  const article = html.read(decodeBuffer(bytes, { defaultEncoding: 'utf-8' }));
  return { article, figures: new Map(), warnings: [] };
}

parentPort?.on('message', (job) =>
  perform(
    (report) => parentPort?.postMessage(report),
    (announce) => read(job, announce),
  ),
);
