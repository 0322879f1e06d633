// One copy of Tesseract.

// @ts-expect-error: the package has no types
import startRelaxed from 'tesseract.js-core/tesseract-core-relaxedsimd-lstm.js';
// @ts-expect-error: the package has no types
import startPlain from 'tesseract.js-core/tesseract-core-simd-lstm.js';
import { relaxedSimd } from 'wasm-feature-detect';
import { bytesOf } from '../../base/failure.ts';
import { type Call, type Peer, serve } from '../../base/rpc.ts';
import type { Step, Watcher } from '../watched.ts';

const LSTM_ONLY = 1;
/** Finds text wherever it is and leaves the order to our layout, as in the command line. */
const SPARSE_TEXT = '11';
const GZIP = 0x1f;

interface Core {
  readonly FS: { writeFile(path: string, bytes: Uint8Array): void };
  readonly TessBaseAPI: new () => {
    Init(folder: null, languages: string, engine: number): number;
    SetVariable(name: string, value: string): boolean;
    SetImageFile(orientation: number, angle: number): number;
    Recognize(monitor: null): number;
    GetTSVText(page: number): string;
    End(): void;
  };
}

export interface Scan {
  readonly page: number;
  /** Tesseract's codes, joined by `+`. */
  readonly languages: string;
  readonly seconds: number;
}

let running: Awaited<ReturnType<typeof start>> | undefined;

async function start(languages: string) {
  const isRelaxed = await relaxedSimd();
  const [wasmBinary, ...data] = await Promise.all([
    watcher.call('file', `ocr/${isRelaxed ? 'relaxedsimd' : 'simd'}.wasm`),
    ...languages.split('+').map(trainedData),
  ]);
  const options = { wasmBinary, print() {}, printErr() {} };
  const { FS, TessBaseAPI }: Core = await (isRelaxed ? startRelaxed : startPlain)(options);
  for (const { code, bytes } of data) FS.writeFile(`${code}.traineddata`, bytes);
  return { languages, FS, TessBaseAPI };
}

async function trainedData(code: string) {
  const bytes = await watcher.call('file', `ocr/${code}.traineddata.gz`);
  // Some hosts unpack what ends in .gz.
  if (bytes[0] !== GZIP) return { code, bytes };
  const unpacked = new Blob([bytes as BlobPart])
    .stream()
    .pipeThrough(new DecompressionStream('gzip'));
  return { code, bytes: new Uint8Array(await new Response(unpacked).arrayBuffer()) };
}

const api = {
  /** Tesseract's TSV for the image of a page. */
  async recognise({ image, page, languages, seconds }: Scan & { image: Blob }, call: Call<Step>) {
    if (running?.languages !== languages) running = await start(languages);
    const { FS, TessBaseAPI } = running;
    FS.writeFile('/input', await bytesOf(image));
    call.emit({ page, seconds });
    // Tesseract adapts to what it has read, so a shared one would make results depend on order.
    const tesseract = new TessBaseAPI();
    tesseract.Init(null, languages, LSTM_ONLY);
    tesseract.SetVariable('tessedit_pageseg_mode', SPARSE_TEXT);
    tesseract.SetImageFile(1, 0);
    tesseract.Recognize(null);
    const tsv = tesseract.GetTSVText(0);
    tesseract.End();
    return tsv;
  },
};

export type OcrApi = typeof api;

const watcher: Peer<Watcher> = serve(api);
