// A PDF to an article, in a thread that is under watch.

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { PdfReader, page_seconds } from '#wasm';
import { diagnose } from '../../base/failure.ts';
import { FOLDER } from '../published.ts';
import type { Skipped, Step } from './watch.ts';

/** Work on a whole file has a page's time, and as much again for this many bytes or pages. */
const [BYTES_A_TURN, PAGES_A_TURN] = [50e6, 500];
const OCR_SECONDS = 300;

export interface Reading {
  /** For `SiteBuilder.add`. */
  readonly article: Uint8Array;
  /** The JPEG of each figure, by its path under the site's folder. */
  readonly figures: ReadonlyMap<string, Uint8Array>;
  readonly warnings: readonly string[];
}

export interface PdfJob {
  readonly skipped: Skipped;
  readonly figures: boolean;
  /** Turns the JPEG of a scanned page into Tesseract's TSV. */
  readonly recognise?: (jpeg: Uint8Array) => Promise<string>;
}

export async function readPdf(
  bytes: Uint8Array,
  { skipped, figures, recognise }: PdfJob,
  announce: (step: Step) => void,
): Promise<Reading> {
  const seconds = page_seconds();
  announce({ seconds: seconds * (1 + bytes.length / BYTES_A_TURN) });
  const reader = new PdfReader(bytes);
  const pages = reader.page_count();
  const readable = Array.from({ length: pages }, (_, at) => at + 1).filter((n) => !skipped.has(n));
  for (const [page, reason] of skipped) reader.skip(page, reason);
  for (const page of readable) {
    announce({ seconds, page, pages });
    reader.read_page(page);
  }

  const warnings: string[] = [];
  const unlessUndrawable = (page: number, draw: () => Uint8Array) => {
    try {
      return draw();
    } catch (thrown) {
      const { code, message } = diagnose(thrown);
      if (code === 'crashed') throw thrown;
      warnings.push(`Page ${page}: ${message}`);
      return null;
    }
  };
  const scans = reader.awaiting_ocr();
  if (recognise) {
    for (const page of scans) {
      announce({ seconds: OCR_SECONDS, page, pages });
      const jpeg = unlessUndrawable(page, () => reader.render_for_ocr(page));
      if (jpeg) reader.read_page(page, await recognise(jpeg));
    }
  } else if (scans.length > 0) {
    warnings.push(`The text of scanned pages was not read (${scans.length} of ${pages}).`);
  }

  const onWhole = { seconds: seconds * (1 + pages / PAGES_A_TURN) };
  announce(onWhole);
  warnings.push(...reader.assemble());
  const crops = new Map<string, Uint8Array>();
  for (const page of figures ? readable : []) {
    for (const index of reader.figures(page)) {
      announce({ seconds, page, pages });
      const jpeg = unlessUndrawable(page, () => reader.crop(page, index));
      if (!jpeg) continue;
      const path = `${FOLDER}/figures/${bytesToHex(sha256(jpeg)).slice(0, 16)}.jpg`;
      crops.set(path, jpeg);
      reader.place(page, index, path);
    }
  }
  announce(onWhole);
  const article = reader.article();
  reader.free();
  return { article, figures: crops, warnings };
}
