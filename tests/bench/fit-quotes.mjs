// Fits src/answer/quote/weights.rs. Run `node tests/bench/fit-quotes.mjs` after a release build.
//
// A question's units and "no answer" compete in one softmax, and the weights maximise the chance of
// the units whose reply is right, or of no answer where none is. The data are our fitted questions
// and the public ones on files whose name has an even first MD5 byte.

import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { jsonLines, ROOT, shared } from './support/project.mjs';
import { askAll, ownLines } from './support/quotes.mjs';

const [STEPS, RATE, PENALTY] = [1500, 0.05, 0.15];
const OF_THE_READER = ['passage_judged', 'judged', 'best_judged', 'pointed', 'sharpness'];
/** Beside the reader's cues these add nothing. */
const OF_WORDS_ALONE = ['words', 'nearby', 'fragment', 'header'];

function publicLines(set) {
  const lines = jsonLines(readFileSync(shared(`bench/${set}.jsonl`), 'utf8'));
  const isEven = (file) => createHash('md5').update(basename(file)).digest()[0] % 2 === 0;
  return lines.filter(({ files }) => isEven(files[0])).map((line) => ({ ...line, set }));
}

function plain(text) {
  const words =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return ` ${words.join(' ')} `;
}

function isRight({ needs, set }, { short, reply }, isPart) {
  const words = reply.replaceAll(/\[\d+\]/g, ' ').split(/[\s|]+/);
  const opening = words.slice(0, needs.length === 1 || isPart ? 40 : 120).join(' ');
  const shown = plain(set === 'cells' ? (short ?? '') : opening);
  const has = (piece) => piece.some((spelling) => shown.includes(plain(spelling)));
  return isPart ? needs.some(has) : needs.length > 0 && needs.every(has);
}

/** The competing units of each question, or of each of its parts. */
function contests(questions, flags) {
  const tuning = JSON.stringify({ quote: { trials: true } });
  const { replies } = askAll('fitted', questions, ['--tuning', tuning, ...flags]);
  return jsonLines(replies).flatMap(({ id, trials = [] }) => {
    const question = questions.find((it) => it.id === id);
    const parts = [...new Set(trials.map(({ part }) => part))];
    const isPart = question.kind === 'parts' && parts.length > 1;
    // Of a chain, only the last link is labelled.
    return (isPart ? parts : parts.slice(-1)).map((part) =>
      trials
        .filter((trial) => trial.part === part)
        .map((trial) => ({ ...trial, right: isRight(question, trial, isPart) })),
    );
  });
}

/** By Adam, from zero. */
function fit(all, unused) {
  const names = Object.keys(all[0][0].cues);
  const row = ({ cues }) => names.map((name) => (unused.includes(name) ? 0 : cues[name]));
  const data = all.map((units) => units.map((unit) => ({ ...unit, cues: row(unit) })));
  const [weights, mean, square] = [0, 0, 0].map(() => names.map(() => 0));
  for (let step = 0; step < STEPS; step++) {
    const slope = weights.map((weight) => 2 * PENALTY * weight);
    for (const units of data) {
      const odds = units.map(({ cues, offset }) =>
        Math.exp(cues.reduce((sum, cue, at) => sum + cue * weights[at], offset)),
      );
      const total = odds.reduce((sum, own) => sum + own, 1);
      const wanted = odds.reduce((sum, own, at) => sum + (units[at].right ? own : 0), 0);
      for (const [at, { cues, right }] of units.entries()) {
        const error = odds[at] / total - (right ? odds[at] / wanted : 0);
        for (const [which, cue] of cues.entries()) slope[which] += error * cue;
      }
    }
    for (const [at, own] of slope.entries()) {
      mean[at] = 0.9 * mean[at] + 0.1 * own;
      square[at] = 0.99 * square[at] + 0.01 * own * own;
      weights[at] -= (RATE * (1 - step / STEPS) * mean[at]) / (Math.sqrt(square[at]) + 1e-9);
    }
  }
  const rounded = (weight) => (Math.round(10 * weight) / 10 + 0).toFixed(1);
  return names.map((name, at) => `    ${name}: ${rounded(weights[at])},\n`).join('');
}

const questions = [...ownLines('fitted'), ...publicLines('everyday'), ...publicLines('cells')];
const source = `//! What each cue is worth, as \`tests/bench/fit-quotes.mjs\` writes it.

use super::Cues;

pub const BY_WORDS: Cues = Cues {
${fit(contests(questions, ['--encoder', 'none']), OF_THE_READER)}};

pub const BY_MEANING: Cues = Cues {
${fit(contests(questions, ['--reader', 'none']), OF_THE_READER)}};

pub const BY_READER: Cues = Cues {
${fit(contests(questions, []), OF_WORDS_ALONE)}};
`;
writeFileSync(join(ROOT, 'src/answer/quote/weights.rs'), source);
console.log(source);
