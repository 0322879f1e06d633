// Our own model-labelled questions about the public PDFs, and the command line's replies to them.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, jsonLines, run, scratch, shared } from './project.mjs';

export function ownLines(name) {
  return jsonLines(readFileSync(new URL(`../quotes/${name}.jsonl`, import.meta.url), 'utf8'));
}

/** The same questions in other languages, about the same English files. */
export function translatedLines(name) {
  const originals = new Map(ownLines(name).map((line) => [line.id, line]));
  return ownLines(`translations-${name}`).map(({ of, language, question }) => ({
    ...originals.get(of),
    id: `${language}:${of}`,
    question,
  }));
}

/** Asks questions whose files are among the public data. Gives the batch's path and the replies. */
export function askAll(name, questions, flags = []) {
  const batch = join(scratch('quotes'), `${name}.jsonl`);
  const placed = questions
    .map((it) => ({ ...it, files: it.files.map((file) => shared(`bench/${file}`)) }))
    .sort((a, b) => a.files[0].localeCompare(b.files[0]));
  writeFileSync(batch, placed.map((line) => `${JSON.stringify(line)}\n`).join(''));
  return { batch, replies: run(CLI, ['ask', '--batch', batch, '--json', ...flags]) };
}
