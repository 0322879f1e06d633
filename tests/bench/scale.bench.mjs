// How the command line's CPU time and peak memory grow with the pages of one PDF.

import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { longPdf } from './support/long-pdf.mjs';
import { usage } from './support/measure.mjs';
import { CLI, run, scratch } from './support/project.mjs';

export const onRequest = 'it takes several minutes';

const QUESTION = 'What did the harbour division spend on repairs in the third quarter?';

async function measure(pages, cache) {
  const pdf = join(cache, `${pages}.pdf`);
  await longPdf(pdf, pages);
  const ask = () => {
    const args = ['ask', '--backend', 'cpu', '--reader', 'none', pdf, QUESTION];
    return usage(CLI, args, { env: { FLOWREADER_CACHE: cache } });
  };
  const [first, again] = [ask(), ask()];
  const show = ({ cpuSeconds, peakBytes }) =>
    `${cpuSeconds.toFixed(2)} s and ${(peakBytes / 1e6).toFixed()} MB`;
  console.log(`  ${pages} pages: first question ${show(first)}, from the cache ${show(again)}`);
  return first;
}

export default async function () {
  const cache = mkdtempSync(join(scratch('scale'), 'cache-'));
  try {
    // The encoder's download is no part of any size.
    run(CLI, ['embed'], { input: 'a', env: { FLOWREADER_CACHE: cache } });
    await measure(50, cache);
    const [small, large] = [await measure(500, cache), await measure(5000, cache)];
    return {
      time_5000_vs_500_pages: large.cpuSeconds / small.cpuSeconds,
      memory_5000_vs_500_pages: large.peakBytes / small.peakBytes,
    };
  } finally {
    rmSync(cache, { recursive: true });
  }
}
