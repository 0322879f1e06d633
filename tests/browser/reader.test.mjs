// The reader's models in the app: their download, their workers, and answers that lacked them.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { visit } from './support/harness.mjs';
import { button, eventually } from './support/interface.mjs';
import { scannedPdf, textPdf } from './support/pdfs.mjs';
import { callsOf, recordCalls } from './support/probes.mjs';
import { DIST } from './support/site.mjs';

const { judge, point } = JSON.parse(readFileSync(join(DIST, 'reader/reader.json')));
const PIECES = [...point, ...judge].map(({ file }) => `reader/${file}`);
const QUESTION = 'How many eels were counted at the mill?';
const survey = await textPdf('survey.pdf', [
  'The harbour was dredged in spring, and the pilots moved to a new quay.',
  'Volunteers counted 412 eels at the mill during the autumn survey.',
  'The ferry carried fewer passengers, since the bridge had reopened.',
]);

const reaches = (tab, phase) => tab.until(({ reader }, phase) => reader?.phase === phase, phase);
const downloads = ({ site }) => site.requests.filter((path) => PIECES.includes(path));
const offer = ({ page }) => button(page, 'Answer again');

async function answerAgain(tab, { id }) {
  await offer(tab).first().click();
  return eventually(async () => {
    const turns = await tab.turns();
    assert.ok(turns.every((turn) => turn.id !== id && turn.status === 'done'));
    return turns.at(-1);
  });
}

test('no published file is larger than 25 MiB', () => {
  const paths = readdirSync(DIST, { recursive: true });
  assert.deepEqual(
    paths.filter((path) => statSync(join(DIST, path)).size > 25 * 2 ** 20),
    [],
  );
});

test('a question waits for no download, and its answer changes only when asked to', async (t) => {
  const tab = await visit(t, { reader: true });
  const release = tab.site.stall(RegExp(PIECES[2]));
  await tab.add(survey);
  await tab.page.getByText(/Quote models [1-9]\d%/).waitFor();
  const { requests } = tab.site;
  assert.ok(
    requests.findIndex((path) => /^encoder.*bin$/.test(path)) < requests.indexOf(PIECES[0]),
  );
  await tab.idle();

  const early = await tab.ask(QUESTION);
  assert.deepEqual(early.answer.lacked, ['reader']);
  await tab.page.getByText(/better quotes are on their way/).waitFor();
  assert.equal(await offer(tab).count(), 0);

  release();
  await offer(tab).waitFor();
  assert.deepEqual(await tab.turns(), [early]);
  const { answer } = await answerAgain(tab, early);
  assert.deepEqual([answer.lacked, answer.sure], [[], true]);
  assert.match(await tab.page.locator('[part=short]').innerText(), /^412/);
  assert.equal(await offer(tab).count(), 0);

  await t.test('the next visit has them from its first question, without a network', async () => {
    await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    tab.site.down = true;
    await tab.reload();
    await tab.reader((reader) => reader.openConversation(null));
    assert.deepEqual((await tab.ask(QUESTION)).answer.body, answer.body);
    assert.deepEqual(downloads(tab), PIECES);
  });
});

test('a damaged piece is refused, and the download goes on from it', async (t) => {
  const tab = await visit(t, { reader: true });
  const damaged = readFileSync(join(DIST, PIECES[1]));
  damaged[1000] ^= 1;
  tab.site.routes.push([RegExp(PIECES[1]), (_, response) => response.end(damaged)]);
  await tab.add(survey);
  await tab.notice(/choose the quote arrived damaged/);

  tab.site.routes.length = 0;
  assert.match((await tab.ask(QUESTION)).answer.body.text, /412/);
  await reaches(tab, 'ready');
  assert.deepEqual(downloads(tab), PIECES.toSpliced(1, 0, PIECES[1]));
});

test('a browser that saves data downloads them only when the user agrees', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(survey);
  await tab.ask(QUESTION);
  await reaches(tab, 'withheld');
  assert.deepEqual(downloads(tab), []);
  await button(tab.page, /^Download them \(\d+ MB\)$/).click();
  await offer(tab).waitFor();

  await tab.reader((reader) => reader.configure({ reader: 'never' }));
  await reaches(tab, 'off');
  await eventually(() => assert.ok(!tab.page.workers().some((it) => /model-/.test(it.url()))));
  assert.ok((await tab.ask(QUESTION)).answer.lacked.includes('reader'));
});

test('workers share the reading, two of them point, and no vectors are needed', async (t) => {
  const device = () => {
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: 4 });
    Object.defineProperty(navigator, 'deviceMemory', { value: 8 });
  };
  const before = ({ context }) =>
    Promise.all([context.addInitScript(device), recordCalls(context)]);
  const tab = await visit(t, { reader: true, encoder: false, before });
  await tab.add(survey);
  await reaches(tab, 'ready');
  const { answer } = await tab.ask(QUESTION);
  assert.deepEqual([answer.lacked, answer.sure], [['vectors'], true]);
  const workersOf = async (method, skill) => {
    const calls = (await callsOf(tab, 'model', method)).filter((call) => call.skill === skill);
    return new Set(calls.map(({ worker }) => worker)).size;
  };
  assert.deepEqual(
    [await workersOf('read', 'judge'), await workersOf('loadReader', 'point')],
    [3, 2],
  );
});

test('an earlier answer is offered again once vectors and scans are there', async (t) => {
  const tab = await visit(t, { serviceWorkers: 'block' });
  const release = tab.site.stall(/^encoder\/.*\.bin$|^ocr\//);
  await tab.add(survey, await scannedPdf('ship.pdf', ['The ship is called Marigold.']));
  const early = await tab.ask('What is the ship called?');
  assert.deepEqual(early.answer.lacked.slice(-2), ['vectors', 'ocr']);
  release();
  await tab.idle();
  await tab.ask(QUESTION);

  await tab.reload();
  await tab.page.getByText('search by meaning is ready and the scans have been read').waitFor();
  assert.match((await answerAgain(tab, early)).answer.body.text, /Marigold/);
  assert.equal((await tab.turns()).length, 2);
});

/** Runs first in a page. A reading waits for the chunk in hand, and any chunk after it is noted. */
function watchTurns() {
  const [chunks, readings] = [new Set(), new Set()];
  window.interrupted = 0;
  window.Worker = class extends Worker {
    async postMessage(message, transfer) {
      const isChunk = message.input?.role === 'passage';
      const running = message.input?.pairs ? readings : isChunk && chunks;
      if (running) {
        const done = new Promise((resolve) => {
          this.addEventListener('message', ({ data }) => data.id === message.id && resolve());
        });
        running.add(done);
        done.then(() => running.delete(done));
      }
      if (isChunk && readings.size > 0) window.interrupted++;
      if (running === readings) await Promise.all(chunks);
      super.postMessage(message, transfer);
    }
  };
}

test('no passage is embedded while a question is read', async (t) => {
  const before = ({ context }) => context.addInitScript(watchTurns);
  const tab = await visit(t, { reader: true, before });
  await tab.add(survey);
  await reaches(tab, 'ready');
  const page = (_, at) => `Tide ${at}. ${'The ferry carried fewer passengers. '.repeat(20)}`;
  await tab.add(await textPdf('tides.pdf', Array.from({ length: 600 }, page)));
  await tab.until(({ documents }) => documents[1].progress?.stage === 'vectors');
  const { answer } = await tab.ask(QUESTION);
  assert.deepEqual([answer.lacked, answer.sure], [['vectors'], true]);
  assert.equal(await tab.page.evaluate(() => window.interrupted), 0);
});
