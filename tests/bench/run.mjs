// Runs benchmarks for `cargo xtask bench`. Each is a file NAME.bench.mjs whose default export
// prints what it measured and returns its ratios by name. One that also exports `onRequest`, the
// reason as a phrase, runs only when it is named.

import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Skipped } from './support/project.mjs';

const SUFFIX = '.bench.mjs';

const { values, positionals: named } = parseArgs({
  options: { json: { type: 'boolean' } },
  allowPositionals: true,
});
const all = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length))
  .sort();
const unknown = named.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark named ${unknown}. There are: ${all.join(', ')}.`);
  process.exit(2);
}

const ratios = {};
for (const name of named.length > 0 ? named : all) {
  console.log(`\n${name}`);
  try {
    const { default: measure, onRequest } = await import(`./${name}${SUFFIX}`);
    if (onRequest && named.length === 0) throw new Skipped(`${onRequest}, so name it to run it`);
    for (const [key, ratio] of Object.entries(await measure())) {
      ratios[key] = Number(ratio.toPrecision(3));
      console.log(`  ${key} = ${ratios[key]}`);
    }
  } catch (error) {
    if (error instanceof Skipped) {
      console.log(`  skipped: ${error.message}`);
    } else {
      console.error(error);
      process.exitCode = 1;
    }
  }
}
if (values.json) console.log(JSON.stringify(ratios));
