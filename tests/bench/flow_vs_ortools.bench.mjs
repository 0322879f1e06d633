// Our time to solve the networks of real questions, over OR-Tools' time, at equal optimal cost.

import assert from 'node:assert/strict';
import { driver } from './support/driver.mjs';
import { interleaved, median, sum } from './support/measure.mjs';
import { python } from './support/peers.mjs';
import { CLI, jsonLines, run, shared } from './support/project.mjs';

/** Each side keeps the quickest of this many solves of a network. */
const REPEATS = 20;

export default async function () {
  const ask = ['ask', '--batch', shared('bench/library.jsonl'), '--json', '--trace'];
  const networks = jsonLines(run(CLI, ask)).map(({ network }) => network);
  const input = networks.map((network) => JSON.stringify(network)).join('\n');

  let optima;
  const secondsEach = (solved) => {
    const found = solved.map(({ value, cost }) => ({ value, cost }));
    optima ??= found;
    assert.deepEqual(found, optima);
    return sum(solved.map(({ seconds }) => seconds)) / networks.length;
  };
  const { ours, theirs } = await interleaved(3, {
    ours: () => secondsEach(driver(['flow', REPEATS], input)),
    theirs: () => secondsEach(jsonLines(python(['ortools'], 'flow.py', [REPEATS], input))),
  });
  const arcs = median(networks.map(({ arcs }) => arcs.length));
  console.log(
    `  ${networks.length} networks of about ${arcs} arcs: ${(ours * 1e6).toFixed()} µs each,`,
    `OR-Tools ${(theirs * 1e6).toFixed()} µs`,
  );
  return { flow_vs_ortools: ours / theirs };
}
