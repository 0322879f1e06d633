// What the scripts that fit weights share: the data that they may see, and the optimiser.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { jsonLines, shared } from './project.mjs';

const RATE = 0.05;

/**
 * The public questions on files whose name has an even first MD5 byte. All of `hops` are on three
 * files, so there the question's id decides. In `languages` its number does, which its translations
 * share.
 */
export function fittedLines(set) {
  const lines = jsonLines(readFileSync(shared(`bench/${set}.jsonl`), 'utf8'));
  const key = ({ id, files, gold_file }) =>
    ({ hops: id, languages: id.split('-').at(-1) })[set] ?? gold_file ?? basename(files[0]);
  const isEven = (line) => createHash('md5').update(key(line)).digest()[0] % 2 === 0;
  return lines.filter(isEven).map((line) => ({ ...line, id: `${set}:${line.id}`, set }));
}

/**
 * By Adam, from zero, with a `penalty` on the squares. `addSlope(weights, slope)` adds the
 * loss's. Gives the weights by their names.
 */
export function fitted(names, { steps, penalty }, addSlope) {
  const [weights, mean, square] = [0, 0, 0].map(() => names.map(() => 0));
  for (let step = 0; step < steps; step++) {
    const slope = weights.map((weight) => 2 * penalty * weight);
    addSlope(weights, slope);
    for (const [at, own] of slope.entries()) {
      mean[at] = 0.9 * mean[at] + 0.1 * own;
      square[at] = 0.99 * square[at] + 0.01 * own * own;
      weights[at] -= (RATE * (1 - step / steps) * mean[at]) / (Math.sqrt(square[at]) + 1e-9);
    }
  }
  return Object.fromEntries(names.map((name, at) => [name, weights[at]]));
}

/** Some of the weights, as the fields of a Rust struct. */
export function fields(weights, names = Object.keys(weights)) {
  const rounded = (weight) => (Math.round(10 * weight) / 10 + 0).toFixed(1);
  return names.map((name) => `    ${name}: ${rounded(weights[name])},\n`).join('');
}

export function dot(cues, weights, offset = 0) {
  let sum = offset;
  for (let at = 0; at < cues.length; at++) sum += cues[at] * weights[at];
  return sum;
}
