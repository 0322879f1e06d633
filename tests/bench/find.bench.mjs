// How long Find takes to count a text's matches in an open filing, beside pdf.js's find controller.
// That reads the pages on its first search, which is left out: both sides have their text at hand.

import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { pdfsIn, withApp } from './support/app.mjs';
import { interleaved, sum } from './support/measure.mjs';
import { pdfjsPage } from './support/pdfjs.mjs';
import { shared } from './support/project.mjs';

const [FILES, ROUNDS] = [3, 5];
/** As they are typed, and one that is nowhere. */
const TEXTS = ['t', 'tot', 'total', 'total assets', 'cash and cash equivalents', 'zeppelin'];

/** Runs in the peer's page, and gives it `search(text)`. */
async function openInPeer() {
  const { EventBus, PDFFindController } = await import('./pdfjs-dist/web/pdf_viewer.mjs');
  const pdf = await window.openPdf(await (await fetch('subject')).blob());
  const eventBus = new EventBus();
  const linkService = { page: 1, pagesCount: pdf.numPages };
  const controller = new PDFFindController({
    eventBus,
    linkService,
    updateMatchesCountOnProgress: false,
  });
  controller.setDocument(pdf);
  window.search = async (query) => {
    const start = performance.now();
    // This type of search has no pause for typing.
    eventBus.dispatch('find', { type: 'again', query, highlightAll: true });
    const { port1, port2 } = new MessageChannel();
    const turn = (resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    };
    do await new Promise(turn);
    while (Object.keys(controller.pageMatches).length < pdf.numPages);
    return { ms: performance.now() - start, count: controller.pageMatches.flat().length };
  };
}

/** Runs in the app's page. */
async function search(reader, text) {
  const start = performance.now();
  const { length } = await reader.find(reader.state.documents.at(-1).id, text);
  return { ms: performance.now() - start, count: length };
}

export default async function () {
  const paths = (await pdfsIn(shared('bench/financebench'))).slice(0, FILES);
  return withApp(async ({ site, context, newTab }) => {
    let bytes;
    site.routes.push([/^subject/, (_, response) => response.end(bytes)]);
    site.withhold(/^(encoder|reader)\/.*\.bin$|^ocr\//);
    const [tab, peer] = [await newTab(), await pdfjsPage(context, site)];
    const sides = {
      ours: (text) => tab.reader(search, text),
      pdfjs: (text) => peer.evaluate((text) => window.search(text), text),
    };
    const all = async (side) => {
      await (side === 'ours' ? tab.page : peer).bringToFront();
      const results = [];
      for (const text of TEXTS) results.push(await sides[side](text));
      return results;
    };
    const time = (side) => async () => sum((await all(side)).map(({ ms }) => ms)) / TEXTS.length;

    const times = [];
    for (const path of paths) {
      bytes = await readFile(path);
      await tab.add(path);
      const { page_count } = (await tab.idle()).at(-1);
      await peer.evaluate(openInPeer);
      const counts = async (side) => (await all(side)).map(({ count }) => count).join(' ');
      console.log(`  ${basename(path)}, ${page_count} pages`);
      console.log(`    matches: ${await counts('ours')}; pdf.js ${await counts('pdfjs')}`);
      const { ours, pdfjs } = await interleaved(ROUNDS, {
        ours: time('ours'),
        pdfjs: time('pdfjs'),
      });
      console.log(`    ${ours.toFixed(1)} ms a search, pdf.js ${pdfjs.toFixed(1)} ms`);
      times.push({ ours, pdfjs });
    }
    const total = (side) => sum(times.map((time) => time[side]));
    return { find_vs_pdfjs: total('ours') / total('pdfjs') };
  });
}
