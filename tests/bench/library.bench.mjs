// A shelf of filings in one tab: the page's longest task and the tab's memory while they are
// indexed and scrolled, and the time to reopen them beside the time to index them.

import { pdfsIn, tabMemory, withApp } from './support/app.mjs';
import { shared } from './support/project.mjs';

export const onRequest = 'it embeds 38 filings, which takes a quarter of an hour on two cores';

const PATIENCE_MS = 3 * 3600_000;
const SAMPLE_MS = 1000;

/** Browsers report only the tasks that pass 50 ms. */
function watchTasks() {
  window.tasks = [];
  new PerformanceObserver((list) => {
    window.tasks.push(...list.getEntries().map(({ duration }) => Math.round(duration)));
  }).observe({ type: 'longtask', buffered: true });
}

/** Scrolls through the open document, first at reading pace and then in leaps. */
async function scroll({ page }) {
  await page.locator('fr-scroller .view').hover();
  for (let step = 0; step < 80; step++) {
    await page.mouse.wheel(0, step < 50 ? 400 : 4000);
    await page.waitForTimeout(100);
  }
}

export default async function () {
  const paths = await pdfsIn(shared('bench/financebench'));
  const areReady = ({ documents }, count) =>
    documents.filter(({ status }) => status === 'ready').length === count;
  return withApp(async ({ site, context, newTab }) => {
    // For a quick look at everything but the vectors.
    if (process.env.NO_ENCODER) site.withhold(/^encoder\/.*\.bin$/);
    await context.addInitScript(watchTasks);
    let tab = await newTab();
    const memory = await tabMemory(context);
    const sizes = [];
    const sampler = setInterval(async () => sizes.push(await memory()), SAMPLE_MS);
    const phases = {};
    const phase = async (name, work) => {
      const start = performance.now();
      await work();
      const seconds = (performance.now() - start) / 1000;
      const tasks = await tab.page.evaluate(() => window.tasks.splice(0));
      const megabytes = Math.max(await memory(), ...sizes.splice(0));
      phases[name] = { seconds, task: Math.max(0, ...tasks), megabytes };
      const long = `tasks over 50 ms: ${
        tasks
          .sort((a, b) => b - a)
          .slice(0, 9)
          .join(', ') || 'none'
      }`;
      console.log(`  ${name}: ${seconds.toFixed(1)} s, at most ${megabytes} MB; ${long}`);
    };

    try {
      await phase('reading', async () => {
        await tab.pick(...paths);
        await tab.until(areReady, paths.length, PATIENCE_MS);
      });
      await phase('scrolling while embedding', () => scroll(tab));
      await phase('embedding and OCR', () => tab.idle(PATIENCE_MS));
      const { documents, storage } = await tab.state();
      const longest = documents.reduce((a, b) => (b.page_count > a.page_count ? b : a));
      await tab.reader((reader, id) => reader.open(id), longest.id);
      await phase('scrolling', () => scroll(tab));
      await phase('asking', () => tab.ask('What was the capital expenditure of 3M in 2018?'));
      const pages = documents.reduce((count, { page_count }) => count + page_count, 0);
      console.log(`  ${pages} pages take ${Math.round(storage.usage / 1e6)} MB of storage`);
      await tab.page.close();
      await phase('reopening', async () => {
        tab = await newTab();
        await tab.until(areReady, paths.length);
      });
    } finally {
      clearInterval(sampler);
    }
    const most = (figure) => Math.max(...Object.values(phases).map((each) => each[figure]));
    const indexing = Object.values(phases).slice(0, 3);
    return {
      library_task_vs_100_ms: most('task') / 100,
      library_memory_vs_1_gb: most('megabytes') / 1000,
      reopen_vs_reading: phases.reopening.seconds / phases.reading.seconds,
      reopen_vs_indexing: phases.reopening.seconds / indexing.reduce((s, p) => s + p.seconds, 0),
    };
  });
}
