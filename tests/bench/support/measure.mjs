// Measurements that other load on the machine disturbs little.

import { join } from 'node:path';
import { ROOT, run } from './project.mjs';

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Calls each contender in turn, `rounds` times, and gives the median of each one's results. */
export async function interleaved(rounds, contenders) {
  const entries = Object.entries(contenders).map(([name, measure]) => [name, measure, []]);
  for (let round = 0; round < rounds; round++) {
    for (const [, measure, results] of entries) results.push(await measure());
  }
  return Object.fromEntries(entries.map(([name, , results]) => [name, median(results)]));
}

/** The `cpuSeconds` of a program and its children, and the `peakBytes` of the largest of them. */
export function usage(program, args, options) {
  const script = join(ROOT, 'tests/bench/support/usage.py');
  return JSON.parse(run('python3', [script, program, ...args], options));
}

/** Gives a function like `page.evaluate` that returns the CPU seconds of the page's thread. */
export async function threadTimer(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const now = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime').value;
  };
  return async (action, argument) => {
    const start = await now();
    await page.evaluate(action, argument);
    return (await now()) - start;
  };
}
