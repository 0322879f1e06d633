// Tesseract, from the files that the package carries for the reader app.

import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { packaged } from './command.ts';

const LSTM_ONLY = 1;
/** Finds text wherever it is and leaves the order to our layout, as in the app. */
const SPARSE_TEXT = '11';

interface Tesseract {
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

/** Gives what turns the JPEG of a page into TSV. */
export async function startOcr(language: string): Promise<(jpeg: Uint8Array) => string> {
  // @ts-expect-error: the package has no types
  const { default: start } = await import('tesseract.js-core/tesseract-core-simd-lstm.js');
  const wasmBinary = await readFile(packaged('app/ocr/tesseract-core-simd-lstm.wasm'));
  const { FS, TessBaseAPI }: Tesseract = await start({ wasmBinary, printErr() {} });
  // Documents in any language have English in them.
  const languages = [...new Set([language, 'eng'])];
  for (const code of languages) {
    const data = await readFile(packaged(`app/ocr/${code}.traineddata.gz`));
    FS.writeFile(`${code}.traineddata`, gunzipSync(data));
  }
  return (jpeg) => {
    // Tesseract adapts to what it has read, so a shared one would make results depend on order.
    const api = new TessBaseAPI();
    api.Init(null, languages.join('+'), LSTM_ONLY);
    api.SetVariable('tessedit_pageseg_mode', SPARSE_TEXT);
    FS.writeFile('/input', jpeg);
    api.SetImageFile(1, 0);
    api.Recognize(null);
    const tsv = api.GetTSVText(0);
    api.End();
    return tsv;
  };
}
