// In Chromium with the reader loaded: the time from a question to its finished reply, over the time
// that the same tab takes to encode 5,000 tokens, for a library of 50 pages and one of 5,000.
// Embedding 5,000 pages takes a quarter of an hour on two cores, so unless REAL_VECTORS is set
// their passages get the vectors of the 50 pages in rotation, which cost as much to search.

import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { tabMemory, withApp } from './support/app.mjs';
import { passages } from './support/driver.mjs';
import { longPdf } from './support/long-pdf.mjs';
import { median } from './support/measure.mjs';
import { scratch } from './support/project.mjs';

const TOKENS = 5000;
const PATIENCE_MS = 3600_000;
/** Longer than the encoder gives way to a question. */
const REST_MS = 600;
const QUESTIONS = [
  'What did the harbour division spend on repairs in the third quarter?',
  'Why did the ferry division lose money on fuel?',
  'How much did the quarry division borrow for training?',
  'Which division saved on insurance because of audits?',
  'Near which depot did floods raise the dairy division’s wages?',
  'When did the railway division invest in research?',
  'What did the orchard division reserve for storage?',
];

/** Runs first in a page, and stands between it and the library's worker. */
function interpose() {
  const OURS = -1;
  const made = [];
  const count = ({ skill, pairs = [] }) => {
    for (const { question, text } of pairs) window.read[skill] += question.length + text.length;
  };
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      if (String(url).endsWith('library-worker.js')) window.library = this;
      this.addEventListener('message', ({ data }) => count(data.input ?? {}));
      this.addEventListener('message', (event) => this.#lend(event));
    }

    postMessage(message, transfer) {
      if (message.id === OURS) return this.encoded(message);
      if (message.output?.encoder && !window.lendsVectors) made.push(message.output);
      super.postMessage(message, transfer);
    }

    /** Has the page encode texts, as this worker does for a document. */
    async encode(texts) {
      const call = { kind: 'call', id: OURS, method: 'encodePassages', input: { id: '', texts } };
      const { error } = await new Promise((encoded) => {
        Object.assign(this, { encoded }).onmessage({ data: call });
      });
      if (error) throw new Error(error.message);
    }

    #lend(event) {
      const { id, method, input } = event.data;
      if (method !== 'encodePassages' || !window.lendsVectors) return;
      event.stopImmediatePropagation();
      const all = made.flatMap(({ values }) => [...values]);
      const length = input.texts.length * made[0].dimensions;
      const values = Int8Array.from({ length }, (_, at) => all[at % all.length]);
      super.postMessage({ kind: 'result', id, output: { ...made[0], values } });
    }
  };
}

/** Runs in the page. Milliseconds to the passages and the reply, and each model's characters. */
async function timeQuestion(reader, question) {
  reader.openConversation(null);
  window.read = { judge: 0, point: 0 };
  const [start, times] = [performance.now(), {}];
  const turn = ({ conversations, conversation_id }) =>
    conversations.find(({ id }) => id === conversation_id)?.turns[0];
  const unsubscribe = reader.subscribe((state) => {
    if (turn(state)?.evidence) times.passages ??= performance.now() - start;
    if (turn(state)?.answer) times.reply ??= performance.now() - start;
  });
  await reader.ask(question);
  unsubscribe();
  const { answer, error } = turn(reader.state);
  if (!answer || answer.lacked.length > 0) throw new Error(error ?? `It lacked ${answer.lacked}.`);
  return { ...times, ...window.read };
}

async function timeEncoding(texts) {
  const start = performance.now();
  await window.library.encode(texts);
  return performance.now() - start;
}

export default function () {
  const { texts, total } = passages(Math.round(TOKENS / 128));
  return withApp(async ({ context, newTab }) => {
    await context.addInitScript(interpose);
    const [tab, memory] = [await newTab(), await tabMemory(context)];
    const measure = async (pages) => {
      const path = join(scratch('reply'), `${pages}.pdf`);
      await longPdf(path, pages);
      await tab.pick(path);
      await tab.until(({ documents }) => documents.length > 0);
      const [{ id }] = await tab.idle(PATIENCE_MS);
      await tab.until(({ reader }) => reader?.phase === 'ready');
      await tab.page.evaluate('window.lendsVectors = false');
      // This starts the workers that had gone idle.
      await tab.page.evaluate(timeEncoding, texts);

      const rounds = [];
      for (const question of QUESTIONS) {
        const times = await tab.reader(timeQuestion, question);
        await pause(REST_MS);
        const encoding = ((await tab.page.evaluate(timeEncoding, texts)) * TOKENS) / total;
        rounds.push({ ...times, encoding });
      }
      const names = ['passages', 'reply', 'encoding', 'judge', 'point'];
      const [found, reply, encoding, judge, point] = names.map((name) =>
        median(rounds.map((round) => round[name])),
      );
      console.log(
        `  ${pages} pages: passages in ${found.toFixed()} ms, the reply in ${reply.toFixed()} ms,`,
        `${TOKENS} tokens encoded in ${encoding.toFixed()} ms; the tab has ${await memory()} MB`,
      );
      console.log(`    the judge read ${judge} characters, and the pointer ${point}`);
      await tab.reader((reader, id) => reader.remove(id), id);
      return { found: found / encoding, reply: reply / encoding };
    };

    const small = await measure(50);
    if (!process.env.REAL_VECTORS) await tab.page.evaluate('window.lendsVectors = true');
    const large = await measure(5000);
    return {
      reply_vs_encode: small.reply,
      reply_vs_encode_5000_pages: large.reply,
      reply_5000_vs_50_pages: large.reply / small.reply,
      passages_vs_encode: small.found,
      passages_vs_encode_5000_pages: large.found,
    };
  });
}
