// How often the number check misjudges model-labelled claims about real documents, and how often
// it passes a random number. Its rules were fitted on one set of claims, and never on the other.

import { readFileSync } from 'node:fs';
import { driver } from './support/driver.mjs';
import { jsonLines, shared } from './support/project.mjs';

const DRAWS = 20;
/** A random number lies within this factor of the right one, as an invented one would. */
const SPREAD = 2;

function judge(claims) {
  const sorted = claims.toSorted((a, b) => a.file.localeCompare(b.file));
  const input = sorted.map((claim) => JSON.stringify(claim)).join('\n');
  const verdicts = driver(['claims', shared('bench')], input);
  return sorted.map((claim, at) => ({ ...claim, ...verdicts[at] }));
}

function share(claims, holds) {
  const count = claims.filter(holds).length;
  return `${count} of ${claims.length} (${((100 * count) / claims.length).toFixed(1)}%)`;
}

/** Copies of a claim in which one number, of this status, is replaced by others as precise. */
function randomised(claim, status) {
  const isPlain = ({ text }) => /^\D*\d[\d,]*(\.\d+)?\D*$/.test(text) && !/^\d{4}$/.test(text);
  const isOnce = ({ text }) => claim.answer.split(text).length === 2;
  const { text } =
    claim.checks
      .filter(isPlain)
      .filter(isOnce)
      .findLast(({ check }) => check.status === status) ?? {};
  if (!text) return [];
  const [digits, decimals = ''] = text.match(/\d[\d,]*(?:\.(\d+))?/);
  const [right, places] = [Number(digits.replaceAll(',', '')), decimals.length];
  // Evenly spread draws need no seed.
  const draws = Array.from({ length: DRAWS }, (_, at) => SPREAD ** ((2 * at + 1) / DRAWS - 1));
  const spelt = draws.map((factor) =>
    (right * factor).toLocaleString('en', {
      minimumFractionDigits: places,
      maximumFractionDigits: places,
    }),
  );
  return [...new Set(spelt)]
    .filter((number) => number !== digits)
    .map((number) => ({
      ...claim,
      answer: claim.answer.replace(text, () => text.replace(digits, number)),
    }));
}

export default function measure() {
  for (const name of ['held-out', 'fitted']) {
    const file = new URL(`claims/${name}.jsonl`, import.meta.url);
    const judged = judge(jsonLines(readFileSync(file, 'utf8')));
    const [right, wrong] = [true, false].map((is) => judged.filter((claim) => claim.true === is));
    console.log(`  ${name}: true and flagged ${share(right, (claim) => claim.flagged)}`);
    console.log(`  ${name}: false and passed ${share(wrong, (claim) => !claim.flagged)}`);

    const passing = right.filter((claim) => !claim.flagged && claim.kind !== 'separators');
    const unworked = passing.filter((claim) => claim.kind === 'unworked');
    for (const [what, claims, status] of [
      ['a quoted number', passing, 'quoted'],
      ['a result without its working', unworked, 'derived'],
    ]) {
      const random = judge(claims.flatMap((claim) => randomised(claim, status)));
      const passed = share(random, (claim) => !claim.flagged);
      console.log(`  ${name}: random, in place of ${what}, and passed ${passed}`);
    }
  }
  return {};
}
