// How long a text PDF takes to become askable in the app, beside pdf.js's `getTextContent` alone.
// Both start from a file in the page, with their code loaded and their worker running.

import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pdfsIn, withApp } from './support/app.mjs';
import { interleaved, sum } from './support/measure.mjs';
import { pdfjsPage } from './support/pdfjs.mjs';
import { ROOT, shared } from './support/project.mjs';

const [FILES, ROUNDS] = [10, 3];
/** Every so many of the folder's files are tried, so that they are of all kinds. */
const STRIDE = 3;
/** A file with fewer characters a page is a scan, which neither side reads here. */
const TEXT_PAGE = 200;

async function startPeer(context, site) {
  const page = await pdfjsPage(context, site);
  await page.evaluate(() => {
    window.extract = async () => {
      const file = await (await fetch('subject')).blob();
      const start = performance.now();
      const pdf = await window.openPdf(file);
      const read = async (_, index) =>
        (await (await pdf.getPage(index + 1)).getTextContent()).items;
      const pages = await Promise.all(Array.from({ length: pdf.numPages }, read));
      const ms = performance.now() - start;
      await pdf.destroy();
      const characters = pages.flat().reduce((count, { str }) => count + str.length, 0);
      return { ms, pages: pages.length, characters };
    };
  });
  return page;
}

/** Runs in the app's page. */
async function open(reader) {
  const file = new File([await (await fetch('subject')).blob()], 'subject.pdf');
  // As the app does while the user chooses a file.
  reader.warmUp();
  await new Promise((resolve) => setTimeout(resolve, 500));
  const start = performance.now();
  const [id] = await reader.add([file]);
  const ms = await new Promise((resolve, reject) => {
    const unsubscribe = reader.subscribe(({ documents }) => {
      const { status, error } = documents.find((document) => document.id === id);
      if (status !== 'ready' && !error) return;
      unsubscribe();
      if (error) reject(new Error(error.message));
      else resolve(performance.now() - start);
    });
  });
  await reader.remove(id);
  return ms;
}

export default async function () {
  const paths = await pdfsIn(shared('bench/mmlongbench'));
  const order = paths.map((_, index) => index).sort((a, b) => (a % STRIDE) - (b % STRIDE));
  return withApp(async ({ site, context, newTab }) => {
    let bytes = await readFile(join(ROOT, 'dist/sample.pdf'));
    site.routes.push([/^subject/, (_, response) => response.end(bytes)]);
    // Vectors and OCR follow once a file is askable, and would run on into the next measurement.
    site.withhold(/^(encoder|reader)\/.*\.bin$|^ocr\//);
    const [tab, peer] = [await newTab(), await startPeer(context, site)];
    const extract = () => peer.bringToFront().then(() => peer.evaluate(() => window.extract()));
    await extract();
    await tab.add(join(ROOT, 'dist/sample.pdf'));
    await tab.idle();

    const times = [];
    for (const path of order.map((index) => paths[index])) {
      if (times.length === FILES) break;
      bytes = await readFile(path);
      const { pages, characters } = await extract();
      if (characters < TEXT_PAGE * pages) continue;
      const { ours, pdfjs } = await interleaved(ROUNDS, {
        ours: () => tab.page.bringToFront().then(() => tab.reader(open)),
        pdfjs: async () => (await extract()).ms,
      });
      times.push({ ours, pdfjs });
      const figures = `${Math.round(ours)} ms, pdf.js ${Math.round(pdfjs)} ms`;
      console.log(`  ${basename(path)}, ${pages} pages: ${figures}`);
    }
    const total = (side) => sum(times.map((time) => time[side]));
    return { open_vs_pdfjs: total('ours') / total('pdfjs') };
  });
}
