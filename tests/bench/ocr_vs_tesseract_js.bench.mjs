// How long the app takes to read a scanned page, over tesseract.js's time for the same picture.
// Each has one worker, with its models loaded. Ours includes opening, drawing and indexing the page.

import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import sirv from 'sirv';
import { drawnPdf } from '../browser/support/pdfs.mjs';
import { pdfsIn, withApp } from './support/app.mjs';
import { interleaved, sum } from './support/measure.mjs';
import { CLI, ROOT, run, scratch, shared } from './support/project.mjs';

/** One page is taken from every so many files. */
const [STRIDE, PAGE, ROUNDS] = [3, 4, 3];

/** A JPEG of a page, 1,600 pixels long. */
async function picture(path) {
  const folder = scratch('scans');
  run(CLI, ['extract', path, '--no-ocr', '--pages', String(PAGE), '--overlay', folder]);
  const overlay = await readFile(join(folder, `page-${PAGE}.svg`), 'utf8');
  return Buffer.from(overlay.match(/base64,([^"]*)/)[1], 'base64');
}

function scanOf(jpeg) {
  return drawnPdf('scan.pdf', (pdf) => {
    const image = pdf.openImage(jpeg);
    const [width, height] = [image.width / 2, image.height / 2];
    pdf.addPage({ size: [width, height] }).image(image, 0, 0, { width });
  });
}

async function startPeer(context, site) {
  const files = sirv(join(ROOT, 'tests/bench/node_modules'), { dev: true });
  site.routes.push([/^@?tesseract\.js/, files]);
  site.routes.push([/^peer\.html/, (_, response) => response.end('<!doctype html>')]);
  const page = await context.newPage();
  await page.goto(`${site.url}peer.html`);
  await page.evaluate(async (root) => {
    const { default: tesseract } = await import(`${root}tesseract.js/dist/tesseract.esm.min.js`);
    const worker = await tesseract.createWorker('eng', tesseract.OEM.LSTM_ONLY, {
      workerPath: `${root}tesseract.js/dist/worker.min.js`,
      corePath: `${root}tesseract.js-core`,
      langPath: `${root}@tesseract.js-data/eng/4.0.0_best_int`,
    });
    await worker.setParameters({ tessedit_pageseg_mode: tesseract.PSM.SPARSE_TEXT });
    window.recognise = async () => {
      const image = await (await fetch('subject.jpg')).blob();
      const start = performance.now();
      await worker.recognize(image);
      return performance.now() - start;
    };
  }, site.url);
  return page;
}

/** Runs in the app's page. */
async function read(reader) {
  const file = new File([await (await fetch('subject.pdf')).blob()], 'subject.pdf');
  const start = performance.now();
  const [id] = await reader.add([file]);
  const ms = await new Promise((resolve, reject) => {
    const unsubscribe = reader.subscribe(({ documents }) => {
      const { status, unread_pages, ocr_stopped, error } = documents.find((it) => it.id === id);
      if (error || ocr_stopped) reject(new Error('The scan was not read.'));
      else if (status === 'ready' && unread_pages === 0) resolve(performance.now() - start);
      else return;
      unsubscribe();
    });
  });
  await reader.remove(id);
  return ms;
}

export default async function () {
  const paths = (await pdfsIn(shared('bench/mmlongbench'))).filter((_, at) => at % STRIDE === 0);
  return withApp(async ({ site, context, newTab }) => {
    const subject = {};
    site.routes.push([/^subject\.jpg/, (_, response) => response.end(subject.jpeg)]);
    site.routes.push([/^subject\.pdf/, (_, response) => response.end(subject.pdf)]);
    site.withhold(/^(encoder|reader)\/.*\.bin$/);
    const [tab, peer] = [await newTab(), await startPeer(context, site)];
    const times = [];
    for (const path of paths) {
      subject.jpeg = await picture(path);
      subject.pdf = (await scanOf(subject.jpeg)).buffer;
      const { ours, theirs } = await interleaved(ROUNDS, {
        ours: () => tab.page.bringToFront().then(() => tab.reader(read)),
        theirs: () => peer.bringToFront().then(() => peer.evaluate(() => window.recognise())),
      });
      times.push({ ours, theirs });
      console.log(`  ${basename(path)}: ${ours.toFixed()} ms, tesseract.js ${theirs.toFixed()} ms`);
    }
    const total = (side) => sum(times.map((time) => time[side]));
    return { ocr_vs_tesseract_js: total('ours') / total('theirs') };
  });
}
