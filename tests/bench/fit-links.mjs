// Fits src/score/link/weights.rs. Run `node tests/bench/fit-links.mjs` after a release build.
//
// A page's odds are nearly those of the likeliest chain that ends on it, and the weights maximise
// the chance that each evidence page beats all the pages that are none.

import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { dot, fields, fitted, fittedLines } from './support/fitting.mjs';
import { jsonLines, ROOT } from './support/project.mjs';
import { askAll, ownLines } from './support/quotes.mjs';

/** The power to which the odds of a page's chains are raised, so that the best of them counts. */
const SHARPNESS = 3;
/** A page whose chance is below this is out of reach, and pulls at the weights less and less. */
const HOPELESS = 0.01;

/** For each question, the chains that end on each page. */
function contests(questions, weight = 1) {
  const tuning = JSON.stringify({ score: { links: { trials: true } } });
  const asked = questions.filter(({ gold_pages }) => gold_pages.length > 0);
  const { replies } = askAll('links', asked, ['--reader', 'none', '--tuning', tuning]);
  return jsonLines(replies).map(({ id, link_trials = [] }) => {
    const { gold_file, gold_pages } = asked.find((it) => it.id === id);
    const pages = new Map();
    for (const { file, page, offset, link, entry } of link_trials) {
      const key = `${file} ${page}`;
      const isEvidence = basename(file) === gold_file && gold_pages.includes(page);
      if (!pages.has(key)) pages.set(key, { isEvidence, chains: [] });
      pages.get(key).chains.push({ offset, link, entry });
    }
    return { pages: [...pages.values()], weight: weight / Math.sqrt(gold_pages.length) };
  });
}

function addSlope({ pages, weight }, weights, slope) {
  for (const page of pages) {
    page.total = 1e-200;
    for (const chain of page.chains) {
      chain.chance = chain.cues ? 1 / (1 + Math.exp(-dot(chain.cues, weights))) : 1;
      chain.power = Math.exp(SHARPNESS * (Math.log(chain.chance) - chain.offset));
      page.total += chain.power;
    }
    page.odds = page.total ** (1 / SHARPNESS);
  }
  const others = pages.reduce((sum, { isEvidence, odds }) => sum + (isEvidence ? 0 : odds), 1e-9);
  const pull = ({ isEvidence, odds }) => {
    const chance = odds / (odds + others);
    return isEvidence ? (weight * chance * (1 - chance)) / (chance + HOPELESS) : 0;
  };
  const pulls = pages.reduce((sum, page) => sum + pull(page), 0);
  for (const page of pages) {
    const error = page.isEvidence ? -pull(page) : (pulls * page.odds) / others;
    for (const { cues, chance, power } of page.chains) {
      const own = (error * power * (1 - chance)) / page.total;
      if (Math.abs(own) > 1e-5)
        for (let at = 0; at < cues.length; at++) slope[at] += own * cues[at];
    }
  }
}

const all = [
  ...contests(fittedLines('hops'), 2),
  ...['everyday', 'mmlongbench'].flatMap((set) => contests(fittedLines(set))),
  ...['financebench', 'library'].flatMap((set) => contests(fittedLines(set), 0.5)),
  ...contests(ownLines('fitted'), 0.5),
  ...contests(ownLines('chains-fitted')),
];
const chains = all.flatMap(({ pages }) => pages).flatMap(({ chains }) => chains);
const [ofLinks, ofEntries] = ['link', 'entry'].map((kind) =>
  Object.keys(chains.find((it) => it[kind])[kind]),
);
const names = [...ofLinks, ...ofEntries];
for (const chain of chains) {
  const own = chain.link ?? chain.entry;
  chain.cues = own && Float64Array.from(names, (name) => own[name] ?? 0);
}
const weights = fitted(names, { steps: 500, penalty: 0.1 }, (weights, slope) => {
  for (const contest of all) addSlope(contest, weights, slope);
});
const source = `//! What each cue is worth, as \`tests/bench/fit-links.mjs\` writes it.

use super::{Cues, EntryCues};

pub const LINK: Cues = Cues {
${fields(weights, ofLinks)}};

pub const ENTRY: EntryCues = EntryCues {
${fields(weights, ofEntries)}};
`;
writeFileSync(join(ROOT, 'src/score/link/weights.rs'), source);
console.log(source);
