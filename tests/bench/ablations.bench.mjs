// What each stage and selector is worth with the reader, and each signal without it, as two
// Markdown tables.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, run, scratch, shared } from './support/project.mjs';

export const onRequest = 'it asks every question of five sets many times';

const tuned = (tuning) => ['--tuning', JSON.stringify(tuning)];
const zeroed = (names) => Object.fromEntries(names.split(' ').map((name) => [name, 0]));
const without = (names) => tuned({ score: { weights: zeroed(names) } });

const STAGES = {
  Defaults: [],
  '`--selector topk`': ['--selector', 'topk'],
  '`--selector cds`': ['--selector', 'cds'],
  'No links': tuned({ score: { links: { beam: [0, 0, 0] } } }),
  'Chains of two at most': tuned({ score: { links: { beam: [8, 0, 0] } } }),
  'No replicator': tuned({ select: { generations: 0 } }),
  'No System 2': tuned({ select: { second_pass: false } }),
  'No evolution': tuned({ evolution: { rounds: 0 } }),
  'No propagation (h = r)': tuned({ score: { propagation: [0, 0] } }),
  '`--reader none`': ['--reader', 'none'],
};

const SIGNALS = {
  'All signals': [],
  '`--encoder none`': ['--encoder', 'none'],
  'No BM25 of passage or page': without('words page_words'),
  'No coverage, titles, phrases or labels': without(
    'coverage title page_title phrases page_phrases labels page_labels',
  ),
  'No meaning': without('meaning page_meaning part_meaning'),
  'No named places': without('named'),
  'No tables': without('table page_table'),
  'No figures, opening, apparatus or next door': without('figure opening apparatus next_door'),
};

function score(set, scorer, args) {
  const [questions, answers] = [shared(`bench/${set}.jsonl`), join(scratch('runs'), 'run.jsonl')];
  writeFileSync(answers, run(CLI, ['ask', '--batch', questions, '--json', ...args]));
  const printed = run('python3', ['-B', shared(`bench/${scorer}.py`), questions, answers]);
  return JSON.parse(printed.trim().split('\n').at(-1));
}

function table(rows, cellsOf) {
  for (const [name, args] of Object.entries(rows)) {
    const cells = cellsOf(args).map((cell) => cell.toFixed(1));
    console.log(`| ${name} | ${cells.join(' | ')} |`);
  }
}

export default function measure() {
  const recalls = (sets, args) => sets.map((set) => score(set, 'score', args)['recall@5']);
  table(STAGES, (args) => {
    const [hops, everyday] = ['hops', 'everyday'].map((set) => score(set, 'replies', args));
    const replies = [hops.all['whole@5'], hops.all.glance, everyday.all.held, everyday.bridge.held];
    return [
      ...replies,
      everyday.all.glance,
      ...recalls(['mmlongbench', 'financebench', 'library'], args),
    ];
  });
  table(SIGNALS, (args) => recalls(['mmlongbench', 'financebench'], ['--reader', 'none', ...args]));
  return {};
}
