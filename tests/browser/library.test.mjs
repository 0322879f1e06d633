import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SAMPLE, visit } from './support/harness.mjs';
import { harbour, orchard, textPdf } from './support/pdfs.mjs';
import { callsOf, damage, recordCalls, stored, untilStored } from './support/probes.mjs';

const recording = ({ context }) => recordCalls(context);
const filesOf = ({ evidence }) => [...new Set(evidence.passages.map(({ file }) => file))];
const textsEncoded = async (tab) =>
  (await callsOf(tab, 'model', 'encode')).reduce((sum, { texts }) => sum + texts, 0);

test('documents, indexes and conversations outlast the tab, and no work is repeated', async (t) => {
  const tab = await visit(t, { before: recording });
  await tab.add(SAMPLE);
  const [document] = await tab.idle();
  assert.ok((await textsEncoded(tab)) > 0);
  const turn = await tab.ask('Why did the removal of Corran Weir run over budget?');
  await untilStored(tab, ({ turns }) => /chromium/.test(Object.values(turns)));

  await tab.reload();
  // The first visit's text changed once, when OCR had read its figure.
  assert.deepEqual(await tab.idle(), [{ ...document, revision: 1 }]);
  assert.deepEqual(await tab.turns(), [turn]);
  assert.deepEqual(await callsOf(tab, 'pdf', 'read'), []);
  assert.equal(await textsEncoded(tab), 0);

  await tab.ask('What polluted the sediment behind the weir?');
  const answer = await tab.engineAnswer();
  assert.equal(typeof answer.selection.evidence[0].why.scores.cosine, 'number');
  await tab.until(({ storage }, size) => storage.usage > size, document.size);
});

test('interrupted embedding resumes where it was', async (t) => {
  const page = (n) => `Entry ${n} of the ledger records ${n * 7} barrels and ${n + 3} ropes.`;
  const ledger = await textPdf(
    'ledger.pdf',
    Array.from({ length: 100 }, (_, n) => page(n + 1)),
  );
  const tab = await visit(t, {
    async before({ context }) {
      await recordCalls(context);
      // On the first visit, the library's worker hears of only one batch of vectors.
      await context.addInitScript(() => {
        if (sessionStorage.getItem('visited')) return;
        sessionStorage.setItem('visited', 'yes');
        const post = Worker.prototype.postMessage;
        let batches = 0;
        Worker.prototype.postMessage = function (message, transfer) {
          if (!message.output?.encoder || ++batches === 1) post.call(this, message, transfer);
        };
      });
    },
  });
  const [{ id }] = await tab.add(ledger);
  const { documents } = await tab.until(
    ({ documents }) => documents[0].progress?.stage === 'vectors',
  );
  await untilStored(tab, ({ derived }) => derived[`${id}/vectors`]);

  await tab.reload();
  await tab.idle();
  assert.equal(await textsEncoded(tab), documents[0].progress.total - 64);
});

test('a question covers only the selected documents, under their present names', async (t) => {
  const tab = await visit(t, { encoder: false });
  const [first, second] = await tab.add(harbour, orchard);
  const question = 'What was the harbour wall rebuilt in, and how many kinds of pear grow?';
  assert.deepEqual(filesOf(await tab.ask(question)).sort(), ['harbour.pdf', 'orchard.pdf']);

  await tab.reader((reader, id) => reader.select([id], false), first.id);
  await tab.reader((reader, id) => reader.rename(id, 'Fruit'), second.id);
  assert.deepEqual(filesOf(await tab.ask(question)), ['Fruit']);
  await tab.reload();
  assert.deepEqual(filesOf(await tab.ask(question)), ['Fruit']);
});

test('the same file twice is one document', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.pick(harbour, { ...harbour, name: 'copy.pdf' });
  const { message } = await tab.notice(/already in the library/);
  assert.match(message, /^copy\.pdf .* as harbour\.pdf/);
  assert.equal((await tab.read()).length, 1);
});

test('removing a document removes all that was derived from it, and nothing else', async (t) => {
  const tab = await visit(t);
  await tab.add(harbour, orchard);
  const [gone, kept] = await tab.idle();
  const keys = async () => Object.values(await stored(tab)).flatMap(Object.keys);
  const before = await keys();
  assert.ok(before.includes(`${gone.id}/vectors`));

  await tab.reader((reader, id) => reader.remove(id), gone.id);
  assert.deepEqual(
    await keys(),
    before.filter((key) => key.startsWith(kept.id)),
  );
  assert.deepEqual(filesOf(await tab.ask('Pears and the harbour wall')), ['orchard.pdf']);
});

test('a document that is removed while it is being read leaves nothing behind', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.reader((reader) => {
    const unsubscribe = reader.subscribe(({ documents: [document] }) => {
      if (document?.status !== 'reading') return;
      unsubscribe();
      window.removal = reader.remove(document.id).then(() => reader.notify('Removed'));
    });
  });
  await tab.pick(SAMPLE);
  await tab.notice(/Removed/);
  const [{ id, status }] = await tab.add(orchard);
  assert.equal(status, 'ready');
  const keys = Object.values(await stored(tab)).flatMap(Object.keys);
  assert.deepEqual(new Set(keys.map((key) => key.split('/')[0])), new Set([id]));
});

for (const [fault, change] of Object.entries({
  'has a changed byte': (bytes) => bytes.map((byte, at) => (at === 40 ? ~byte : byte)),
  'is cut short': (bytes) => bytes.slice(0, 30),
  'is from another release': (bytes) => bytes.fill(255, 4, 5),
})) {
  test(`an index that ${fault} is rebuilt`, async (t) => {
    const tab = await visit(t, { encoder: false, before: recording });
    await tab.add(harbour);
    const [{ id }] = await tab.idle();
    await damage(tab, 'derived', `${id}/index`, change);
    await tab.reload();
    assert.match((await tab.ask('What was the keeper paid?')).answer.body.text, /forty crowns/);
    assert.equal((await callsOf(tab, 'pdf', 'read')).length, 1);
  });
}

test('closing the tab at any point of adding a file leaves the library whole', async (t) => {
  let tab = await visit(t, { encoder: false });
  await tab.add(orchard);
  await tab.idle();
  // Adding makes these writes: the file with its record, the index, the record again.
  for (const fatalPut of [1, 2, 3, 4]) {
    const file = await textPdf(`${fatalPut}.pdf`, [`Note number ${fatalPut}.`]);
    const { page } = tab;
    const reached = page.waitForEvent('console', (message) => message.text() === 'writing');
    await page.evaluate((left) => {
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...parts) {
        // Requests without end keep the transaction from committing.
        const hold = () => this.count().addEventListener('success', hold);
        const request = put.apply(this, parts);
        if (--left === 0) {
          hold();
          console.log('writing');
        }
        return request;
      };
    }, fatalPut);
    await tab.pick(file);
    await reached;
    await page.close();

    tab = await tab.newTab();
    const documents = await tab.idle();
    assert.deepEqual(new Set(documents.map(({ status }) => status)), new Set(['ready']));
    assert.equal(documents.length, fatalPut <= 2 ? 1 : fatalPut - 1);
    assert.equal(Object.keys((await stored(tab)).files).length, documents.length);
  }
});
