// The PDFs that the provider tests ask about.

import { execFile } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import PDFDocument from 'pdfkit';

/** The page of the accounts that shares no word with a question about the quick ratio. */
export const LIABILITIES_PAGE = 80;

const WORDS =
  `harbour orchard lantern meadow quarry saddle timber velvet walnut anchor barley copper
  ember falcon granite heather ivory juniper kettle linen marble nutmeg otter pebble raven`.split(
    /\s+/,
  );

/** More pages mention the quick ratio than the evidence has room for, and none gives it. */
function accounts() {
  const pages = ['The quick ratio rests on quick assets. Quick assets were 550 at the year end.'];
  while (pages.length < LIABILITIES_PAGE - 1) {
    const n = pages.length;
    const word = (at) => WORDS[(n * at + Math.floor(n / WORDS.length) * at * at) % WORDS.length];
    const filler = [1, 2, 3, 4, 6, 7, 8, 9, 11, 12].map(word).join(' ');
    const sentence = `Branch ${n} watches the quick ratio, and deals in ${filler}.`;
    pages.push(n < 70 ? sentence : `The garden holds ${filler}.`);
  }
  return [...pages, 'Current liabilities came to 400 when the books were closed.'];
}

async function writePdf(path, pages) {
  const pdf = new PDFDocument({ autoFirstPage: false });
  for (const [at, text] of pages.entries()) pdf.addPage().text(text, 72, 150 + ((at * 37) % 400));
  await pipeline(pdf.end() ?? pdf, createWriteStream(path));
}

/** Writes them to a new folder, which `remove` deletes. */
export async function writeDocuments() {
  const folder = await mkdtemp(join(tmpdir(), 'flowreader-providers-'));
  const files = { report: join(folder, 'report.pdf'), accounts: join(folder, 'accounts.pdf') };
  const make = fileURLToPath(new URL('../sample/make.mjs', import.meta.url));
  await promisify(execFile)(process.execPath, [make, files.report]);
  await writePdf(files.accounts, accounts());
  return { folder, files, remove: () => rm(folder, { recursive: true }) };
}
