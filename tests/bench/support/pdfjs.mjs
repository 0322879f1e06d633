// pdf.js in a page of its own, beside the app.

import { join } from 'node:path';
import sirv from 'sirv';
import { ROOT } from './project.mjs';

/** The page has `openPdf(blob)`, with its worker running. */
export async function pdfjsPage(context, site) {
  const files = sirv(join(ROOT, 'node_modules'), { dev: true });
  site.routes.push([/^pdfjs-dist\//, files]);
  site.routes.push([/^peer\.html/, (_, response) => response.end('<!doctype html>')]);
  const page = await context.newPage();
  await page.goto(`${site.url}peer.html`);
  await page.evaluate(async (root) => {
    const pdfjs = await import(`${root}build/pdf.min.mjs`);
    pdfjs.GlobalWorkerOptions.workerSrc = `${root}build/pdf.worker.min.mjs`;
    const options = {
      worker: new pdfjs.PDFWorker(),
      cMapUrl: `${root}cmaps/`,
      standardFontDataUrl: `${root}standard_fonts/`,
    };
    window.openPdf = async (file) =>
      pdfjs.getDocument({ ...options, data: await file.arrayBuffer() }).promise;
  }, `${site.url}pdfjs-dist/`);
  return page;
}
