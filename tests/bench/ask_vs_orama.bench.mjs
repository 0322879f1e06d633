// CPU time in Chromium from a question's vector to its evidence, over Orama's hybrid search of the
// same passages and vectors, and the recall of both. Our time also has any second pass, and the
// quoted answer. The ratio is to the quickest of Orama's settings.

import { readFileSync, rmSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { inProjectPage } from '../browser/support/project-page.mjs';
import { driver } from './support/driver.mjs';
import { median, sum, threadTimer } from './support/measure.mjs';
import { jsonLines, ROOT, scratch, shared } from './support/project.mjs';

/** The least cosine that Orama counts. Few passages reach its default, 0.8, with this encoder. */
const SIMILARITIES = [0.8, 0.6, 0.4];
const RECALL_PAGES = 5;

/** Defines `search(question, similarity)`, which is ours if there is no similarity. */
async function setUp({ documents, folder }) {
  const encoder = await window.loadEncoder('flowreader', 'cpu');
  const { id, english_only, dimensions } = await window.encoderManifest();
  const { Shelf } = await import('./pkg/flowreader.js');
  const peer = (path) => import(`./tests/bench/node_modules/@orama/${path}`);
  const orama = await peer('orama/dist/browser/index.js');
  const { stopwords } = await peer('stopwords/dist/en.js');

  const shelf = new Shelf();
  const database = orama.create({
    // Questions name their company, and so do the files' names, which we search too.
    schema: { title: 'string', text: 'string', vector: `vector[${dimensions}]` },
    components: { tokenizer: { stemming: true, stopWords: stopwords } },
  });
  for (const { id, name } of documents) {
    const file = (extension) => fetch(`${folder}/${id}.${extension}`);
    shelf.load(id, name, await (await file('index')).bytes());
    const title = name.replace(/_|\.pdf$/g, ' ');
    const values = new Int8Array(await (await file('vectors')).arrayBuffer());
    for (const [row, { text, page }] of (await (await file('json')).json()).entries()) {
      const vector = Array.from(values.subarray(row * dimensions, (row + 1) * dimensions));
      orama.insert(database, { title, text, vector, file: name, page });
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
    read: async () => undefined,
    report() {},
  };
  const ours = async (text) =>
    (await shelf.ask({ text }, {}, asker, new Promise(() => {}))).selection.evidence;
  const theirs = async (term, similarity) => {
    const vector = { value: Array.from(await vectors([term])), property: 'vector' };
    const query = { mode: 'hybrid', term, vector, similarity, limit: 20 };
    return (await orama.search(database, query)).hits.map(({ document }) => document);
  };
  window.search = async (question, similarity) => {
    const passages = await (similarity ? theirs(question, similarity) : ours(question));
    return passages.map(({ file, page }) => `${file} ${page}`);
  };
  return orama.count(database);
}

const search = ([question, similarity]) => window.search(question, similarity);

/** The share of a question's evidence pages among the first pages that were found. */
function recall({ gold_file, gold_pages }, found) {
  const first = [...new Set(found)].slice(0, RECALL_PAGES);
  return (
    gold_pages.filter((page) => first.includes(`${gold_file} ${page}`)).length / gold_pages.length
  );
}

function summary({ name, times, recalls }) {
  const mean = (values) => sum(values) / values.length;
  const [average, middle, most] = [mean(times), median(times), Math.max(...times)].map((seconds) =>
    (1000 * seconds).toFixed(1),
  );
  const found = `recall@${RECALL_PAGES} ${(100 * mean(recalls)).toFixed(1)}`;
  return `${name}: ${found}; mean ${average} ms, median ${middle}, most ${most}`;
}

export default function () {
  const questions = jsonLines(readFileSync(shared('bench/library.jsonl'), 'utf8'));
  rmSync(scratch('library'), { recursive: true });
  const folder = relative(ROOT, scratch('library'));
  const exported = driver(['library', shared('bench/financebench'), folder]);
  const documents = exported.map((document) => ({ ...document, name: basename(document.name) }));
  const contenders = [null, ...SIMILARITIES].map((similarity) => {
    const name = similarity ? `Orama, similarity ${similarity}` : 'ours';
    return { name, similarity, times: [], recalls: [] };
  });

  return inProjectPage(async (page) => {
    const passages = await page.evaluate(setUp, { documents, folder });
    // The round that gives the recall also warms every contender up on every question.
    for (const asked of questions) {
      for (const { similarity, recalls } of contenders) {
        recalls.push(recall(asked, await page.evaluate(search, [asked.question, similarity])));
      }
    }
    const timed = await threadTimer(page);
    for (const { question } of questions) {
      for (const { similarity, times } of contenders) {
        times.push(await timed(search, [question, similarity]));
      }
    }

    const pages = sum(documents.map(({ pages }) => pages));
    console.log(`  ${questions.length} questions, ${pages} pages, ${passages} passages`);
    for (const contender of contenders) console.log(`  ${summary(contender)}`);
    const [ours, ...theirs] = contenders.map(({ times }) => sum(times));
    return { ask_vs_orama: ours / Math.min(...theirs) };
  });
}
