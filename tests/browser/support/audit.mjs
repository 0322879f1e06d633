// axe, on whatever a page shows.

import assert from 'node:assert/strict';
import axe from 'axe-core';
import { painted } from './browsers.mjs';

export async function audit(page, view) {
  await page.evaluate(painted);
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  // Preloading would fetch the style sheet again, and only for rules that do not apply here.
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, resultTypes: ['violations'] }),
  );
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(faults, [], `${view}:\n${faults.join('\n')}`);
}
