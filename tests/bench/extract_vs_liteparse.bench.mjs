// Our time to turn text PDFs into Markdown, over liteparse's. Neither side runs OCR. Ours is the
// whole command, and theirs only the call, in a Python that is running already.

import { pdfsIn } from './support/app.mjs';
import { interleaved, sum } from './support/measure.mjs';
import { python } from './support/peers.mjs';
import { CLI, jsonLines, run, shared } from './support/project.mjs';

const ROUNDS = 3;
/** Every so many of the files are read. */
const STRIDE = 3;
/** A file with fewer characters a page is a scan. */
const TEXT_PAGE = 200;

const extract = (path, ...more) => run(CLI, ['extract', path, '--no-ocr', '--no-cache', ...more]);

function isText(path) {
  const { pages } = JSON.parse(extract(path, '--json'));
  const lengths = pages.flatMap(({ blocks }) => blocks.map(({ text }) => text.length));
  return sum(lengths) >= TEXT_PAGE * pages.length;
}

export default async function () {
  const folders = ['bench/mmlongbench', 'bench/financebench'].map(shared);
  const all = (await Promise.all(folders.map(pdfsIn))).flat();
  const paths = all.filter((_, index) => index % STRIDE === 0).filter(isText);
  const { ours, theirs } = await interleaved(ROUNDS, {
    ours() {
      const start = performance.now();
      for (const path of paths) extract(path);
      return (performance.now() - start) / 1000;
    },
    theirs: () => sum(jsonLines(python(['liteparse'], 'parse.py', paths)).map((it) => it.seconds)),
  });
  console.log(`  ${paths.length} files: ${ours.toFixed(1)} s, liteparse ${theirs.toFixed(1)} s`);
  return { extract_vs_liteparse: ours / theirs };
}
