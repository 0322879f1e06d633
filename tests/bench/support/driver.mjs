// The program in stages/, and the inputs that several benchmarks share.

import { join } from 'node:path';
import { jsonLines, ROOT, run } from './project.mjs';

/** What one of the driver's commands prints. */
export function driver(args, input) {
  return jsonLines(run(join(ROOT, 'target/release/examples/bench-driver'), args, { input }));
}

/** The `texts` and `tokens` of passages of 128 tokens, and the `total` of those. */
export function passages(count) {
  const all = driver(['passages', count]);
  const tokens = all.map(({ tokens }) => tokens);
  return { texts: all.map(({ text }) => text), tokens, total: tokens.flat().length };
}
