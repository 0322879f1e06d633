// CPU time in Chromium from a question's vector to its evidence, over Orama's hybrid search of the
// same passages and vectors. Our time also has any second pass, and the quoted answer.

import { readFileSync, rmSync } from 'node:fs';
import { relative } from 'node:path';
import { inProjectPage } from '../browser/support/project-page.mjs';
import { driver } from './support/driver.mjs';
import { median, sum, threadTimer } from './support/measure.mjs';
import { jsonLines, ROOT, scratch, shared } from './support/project.mjs';

async function setUp({ documents, folder }) {
  const encoder = await window.loadEncoder('flowreader', 'cpu');
  const { id, english_only, dimensions } = await window.encoderManifest();
  const { Shelf } = await import('./pkg/flowreader.js');
  const orama = await import('./tests/bench/node_modules/@orama/orama/dist/browser/index.js');

  const shelf = new Shelf();
  const database = orama.create({ schema: { text: 'string', vector: `vector[${dimensions}]` } });
  for (const { id, name } of documents) {
    const file = (extension) => fetch(`${folder}/${id}.${extension}`);
    shelf.load(id, name, await (await file('index')).bytes());
    const values = new Int8Array(await (await file('vectors')).arrayBuffer());
    for (const [row, text] of (await (await file('json')).json()).entries()) {
      const vector = Array.from(values.subarray(row * dimensions, (row + 1) * dimensions));
      orama.insert(database, { text, vector });
    }
  }

  // A question's first, untimed asking leaves its vectors here.
  const known = new Map();
  const vectors = (texts) => {
    const key = JSON.stringify(texts);
    if (!known.has(key)) known.set(key, encoder.encode(texts, 'query'));
    return known.get(key);
  };
  const asker = {
    encode: async (texts) => ({
      encoder: id,
      english_only,
      dimensions,
      values: await vectors(texts),
    }),
    report() {},
    stopped: () => new Promise(() => {}),
  };
  window.ours = async (text) => {
    await vectors([text]);
    const { selection } = await shelf.ask({ text }, {}, asker);
    if (selection.evidence.length === 0) throw new Error(`No evidence for: ${text}`);
  };
  window.theirs = async (term) => {
    const vector = { value: Array.from(await vectors([term])), property: 'vector' };
    const { hits } = await orama.search(database, { mode: 'hybrid', term, vector, limit: 20 });
    if (hits.length === 0) throw new Error(`No hits for: ${term}`);
  };
  return orama.count(database);
}

export default function () {
  const questions = jsonLines(readFileSync(shared('bench/library.jsonl'), 'utf8'));
  rmSync(scratch('library'), { recursive: true });
  const folder = relative(ROOT, scratch('library'));
  const documents = driver(['library', shared('bench/financebench'), folder]);

  return inProjectPage(async (page) => {
    const passages = await page.evaluate(setUp, { documents, folder });
    for (const { question } of questions)
      await page.evaluate((text) => window.ours(text), question);
    await page.evaluate((text) => window.theirs(text), questions[0].question);

    const timed = await threadTimer(page);
    const [ours, theirs] = [[], []];
    for (const { question } of questions) {
      ours.push(1000 * (await timed((text) => window.ours(text), question)));
      theirs.push(1000 * (await timed((text) => window.theirs(text), question)));
    }
    const summary = (times) =>
      `mean ${(sum(times) / times.length).toFixed(1)} ms, median ${median(times).toFixed(1)}, ` +
      `most ${Math.max(...times).toFixed(1)}`;
    const pages = sum(documents.map(({ pages }) => pages));
    console.log(`  ${questions.length} questions, ${pages} pages, ${passages} passages`);
    console.log(`  ours: ${summary(ours)}\n  Orama: ${summary(theirs)}`);
    return { ask_vs_orama: sum(ours) / sum(theirs) };
  });
}
