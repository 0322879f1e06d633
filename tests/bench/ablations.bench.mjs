// What each signal, stage and selector is worth to retrieval, as a Markdown table.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, run, scratch, shared } from './support/project.mjs';

export const onRequest = 'it asks every question of two sets twenty times';

const tuned = (tuning) => ['--tuning', JSON.stringify(tuning)];
const zeroed = (names) => Object.fromEntries(names.split(' ').map((name) => [name, 0]));
const without = (names) => tuned({ score: { weights: zeroed(names) } });

const STRUCTURE = `page_words coverage title page_title phrases page_phrases labels page_labels
  page_meaning part_meaning named table page_table figure opening apparatus next_door`;
const PAPER = tuned({
  score: {
    weights: { ...zeroed(STRUCTURE.replace(/\s+/g, ' ')), words: 4, meaning: 4 },
    propagation: [0.3, 0.2],
    part_share: 0,
  },
  select: { sinks: 8, repeat_cost: 0, part_floor: 0, chain_bonus: 1, page_decay: 1 },
});

const ROWS = {
  Defaults: [],
  '`--selector topk`': ['--selector', 'topk'],
  '`--selector cds`': ['--selector', 'cds'],
  '`--encoder none`': ['--encoder', 'none'],
  'No BM25 of passage or page': without('words page_words'),
  'No coverage': without('coverage'),
  'No titles': without('title page_title'),
  'No phrases': without('phrases page_phrases'),
  'No labels': without('labels page_labels'),
  'No meaning': without('meaning page_meaning part_meaning'),
  'No named places': without('named'),
  'No tables': without('table page_table'),
  'No figures': without('figure'),
  'No opening': without('opening'),
  'No apparatus': without('apparatus'),
  'No next door': without('next_door'),
  'No propagation (h = r)': tuned({ score: { propagation: [0, 0] } }),
  'No evolution': tuned({ evolution: { rounds: 0 } }),
  "The paper's signals and constants": PAPER,
};

function score(set, args) {
  const [questions, answers] = [shared(`bench/${set}.jsonl`), join(scratch('runs'), 'run.jsonl')];
  writeFileSync(
    answers,
    run(CLI, ['ask', '--batch', questions, '--json', '--reader', 'none', ...args]),
  );
  return JSON.parse(run('python3', [shared('bench/score.py'), questions, answers]));
}

export default function measure() {
  for (const [name, args] of Object.entries(ROWS)) {
    const [mixed, filings] = [score('mmlongbench', args), score('financebench', args)];
    const { 'recall@5': five, 'multi_page@5': multi, recall_in_budget: all } = mixed;
    const cells = [five, multi, all, filings['recall@5'], filings.recall_in_budget];
    console.log(`| ${name} | ${cells.map((cell) => cell.toFixed(1)).join(' | ')} |`);
  }
  return {};
}
