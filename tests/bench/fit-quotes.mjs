// Fits src/answer/quote/weights.rs. Run `node tests/bench/fit-quotes.mjs [NAME…]` after a release
// build, with the names of the constants to fit or with none for all.
//
// A question's units and "no answer" compete in one softmax, and the weights maximise the chance of
// the units whose reply is right, or of no answer where none is. The data are our fitted questions
// and half of the public ones.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dot, fields, fitted, fittedLines } from './support/fitting.mjs';
import { jsonLines, ROOT } from './support/project.mjs';
import { askAll, ownLines, translatedLines } from './support/quotes.mjs';

const OF_THE_POINTER = ['pointed', 'sharpness'];
const OF_THE_READER = ['passage_judged', 'judged', 'best_judged', ...OF_THE_POINTER];
/** Beside the reader's cues these add nothing. */
const OF_WORDS_ALONE = ['words', 'nearby', 'fragment', 'header'];
/** As the scorer counts words: five Thai letters make one, and two Chinese or Japanese signs. */
const UNSPACED = '\\u0e00-\\u0e7f\\u3040-\\u30ff\\u3400-\\u9fff';
const WORD = new RegExp(`[\\u0e00-\\u0e7f]{1,5}|[${UNSPACED}]{1,2}|[^\\s|${UNSPACED}]+`, 'g');
const TOKEN = new RegExp(`[${UNSPACED}]|[[\\p{L}\\p{N}]--[${UNSPACED}]]+`, 'gv');

function plain(text) {
  return ` ${(text.normalize('NFKC').toLowerCase().match(TOKEN) ?? []).join(' ')} `;
}

function isRight({ needs, set }, { short, reply }, isPart) {
  const words = reply.replaceAll(/\[\d+\]/g, ' ').match(WORD) ?? [];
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
    const isPart = parts.length > 1;
    // Where a question of another kind was taken apart, no part has a label.
    return parts
      .filter(() => !isPart || question.kind === 'parts')
      .map((part) =>
        trials
          .filter((trial) => trial.part === part)
          .map((trial) => ({
            ...trial,
            right: isRight(question, trial, isPart),
            weight: question.weight ?? 1,
          })),
      );
  });
}

function fit(all, unused) {
  const row = ({ cues }) =>
    Object.entries(cues).map(([name, cue]) => (unused.includes(name) ? 0 : cue));
  const data = all.map((units) => units.map((unit) => ({ ...unit, cues: row(unit) })));
  return fitted(Object.keys(all[0][0].cues), { steps: 1500, penalty: 0.15 }, (weights, slope) => {
    for (const units of data) {
      const odds = units.map(({ cues, offset }) => Math.exp(dot(cues, weights, offset)));
      const total = odds.reduce((sum, own) => sum + own, 1);
      const wanted = odds.reduce((sum, own, at) => sum + (units[at].right ? own : 0), 0);
      for (const [at, { cues, right, weight }] of units.entries()) {
        const error = odds[at] / total - (right ? odds[at] / wanted : 0);
        for (const [which, cue] of cues.entries()) slope[which] += weight * error * cue;
      }
    }
  });
}

const ofSeveralSteps = [...ownLines('chains-fitted'), ...fittedLines('hops')];
const questions = [
  ...ownLines('fitted'),
  ...['everyday', 'cells'].flatMap(fittedLines),
  // They are rarer in use than in these sets.
  ...ofSeveralSteps.filter(({ needs }) => needs.length > 0).map((it) => ({ ...it, weight: 0.3 })),
];
const inOtherLanguages = [
  ...translatedLines('fitted'),
  ...fittedLines('languages').filter(({ kind }) => kind !== 'en'),
];
const FITS = {
  BY_WORDS: () => fit(contests(questions, ['--encoder', 'none']), OF_THE_READER),
  BY_MEANING: () => fit(contests(questions, ['--reader', 'none']), OF_THE_READER),
  BY_READER: () => fit(contests(questions, []), OF_WORDS_ALONE),
  BY_MULTILINGUAL: () =>
    fit(contests(inOtherLanguages, []), [...OF_THE_POINTER, ...OF_WORDS_ALONE]),
};
const path = join(ROOT, 'src/answer/quote/weights.rs');
const names = process.argv.slice(2);
for (const name of names.length > 0 ? names : Object.keys(FITS)) {
  const constant = `${name}: Cues = Cues {\n${fields(FITS[name]())}}`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(new RegExp(`${name}:[^}]*}`), constant));
  console.log(constant);
}
