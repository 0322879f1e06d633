import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { test } from 'node:test';
import { exported, unpack } from './support/archives.mjs';
import { visit } from './support/harness.mjs';
import { choose, downloaded } from './support/interface.mjs';
import { harbour, orchard, textPdf } from './support/pdfs.mjs';
import { callsOf, ink, recordCalls, stored } from './support/probes.mjs';

const names = (documents) => documents.map(({ name }) => name);

const warnsOnClosing = ({ page }) =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

async function bulky(name, text, bytes) {
  const { buffer } = await textPdf(name, [text]);
  const comment = `%${randomBytes(bytes / 2).toString('hex')}\n`;
  const end = buffer.lastIndexOf('startxref');
  const parts = [buffer.subarray(0, end), Buffer.from(comment), buffer.subarray(end)];
  return { name, buffer: Buffer.concat(parts) };
}

test('a full disk loses nothing, says so, and saves the rest when there is room', async (t) => {
  const tab = await visit(t, {
    encoder: false,
    serviceWorkers: 'block',
    async before({ context, site }) {
      const session = await context.newCDPSession(await context.newPage());
      await session.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize: 3e6 });
    },
  });
  const [first] = await tab.add(await bulky('first.pdf', 'The first file is about owls.', 2e6));
  await tab.idle();
  // Whatever has drawn or exported a file must let go of it, or its room never comes back.
  assert.ok((await ink(tab, first.id, 1)) > 0);
  await tab.add(await bulky('second.pdf', 'The second file is about herons.', 2e6));
  await tab.notice(/storage is full/);
  const { documents, storage } = await tab.state();
  assert.deepEqual([storage.health, ...documents.map(({ saved }) => saved)], ['full', true, false]);
  assert.match((await tab.ask('Which file is about herons?')).answer.body.text, /second file/);
  assert.ok((await tab.reader(async (reader) => (await reader.exportLibrary()).size)) > 4e6);

  assert.equal(await warnsOnClosing(tab), true);

  await tab.reader((reader, id) => reader.remove(id), first.id);
  await tab.notice(/room again/);
  assert.equal(await warnsOnClosing(tab), false);
  await tab.reload();
  assert.deepEqual(names(await tab.read()), ['second.pdf']);
  assert.equal((await tab.turns()).length, 1);
});

test('with storage blocked, the app says so and works for as long as the tab', async (t) => {
  const tab = await visit(t, {
    encoder: false,
    before: ({ context }) =>
      context.addInitScript(() => {
        const get = () => {
          throw new DOMException('Access is denied for this document.', 'SecurityError');
        };
        for (const name of ['indexedDB', 'caches', 'localStorage', 'sessionStorage']) {
          Object.defineProperty(window, name, { get });
        }
        Object.defineProperty(navigator, 'serviceWorker', { get });
        navigator.locks.request = async () => get();
      }),
  });
  await tab.notice(/blocks storage/);
  const [{ status, saved }] = await tab.add(harbour);
  assert.deepEqual([status, saved], ['ready', false]);
  assert.match((await tab.ask('What was the keeper paid?')).answer.body.text, /forty crowns/);
  assert.ok(
    (await tab.reader(async (r) => (await r.exportLibrary()).size)) > harbour.buffer.length,
  );
});

test('two tabs share the library, its work and a conversation', async (t) => {
  const one = await visit(t, { encoder: false, before: ({ context }) => recordCalls(context) });
  const two = await one.newTab();
  await two.notice(/open in another tab/);
  const [{ id }] = await one.add(harbour);
  await two.until(({ documents }) => documents[0]?.status === 'ready');
  const reads = await Promise.all([one, two].map((tab) => callsOf(tab, 'pdf', 'read')));
  assert.equal(reads.flat().length, 1);

  await one.ask('What was the keeper paid?');
  const { conversations } = await two.until(({ conversations }) => conversations.length === 1);
  await two.reader((reader, id) => reader.openConversation(id), conversations[0].id);
  await Promise.all([
    one.reader((reader) => reader.ask('When was the storm?')),
    two.reader((reader) => reader.ask('What is the wall made of?')),
  ]);
  for (const tab of [one, two]) {
    await tab.until(({ conversations: [{ turns }] }) => turns.filter((t) => t.answer).length === 3);
  }

  await two.reader((reader, id) => reader.rename(id, 'Port'), id);
  await one.until(({ documents }) => documents[0].name === 'Port');
  await one.reader((reader, id) => reader.remove(id), id);
  await two.until(({ documents }) => documents.length === 0);
  assert.deepEqual((await stored(two)).derived, {});
});

test('a library that a newer release has taken over is left alone', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(harbour);
  await tab.idle();
  await tab.page.evaluate(async () => {
    const [{ name }] = await indexedDB.databases();
    indexedDB.open(name, 1000).onsuccess = ({ target }) => target.result.close();
  });
  await tab.notice(/newer FlowReader/);
  const before = await stored(tab);

  await tab.reload();
  await tab.notice(/newer FlowReader/);
  assert.deepEqual(names(await tab.add(orchard)), ['orchard.pdf']);
  assert.deepEqual(await stored(tab), before);
});

test('the page takes no handle to a stored file until it is downloaded', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.page.evaluate(() => {
    window.handles = 0;
    const get = IDBObjectStore.prototype.get;
    IDBObjectStore.prototype.get = function (key) {
      window.handles += this.name === 'files';
      return get.call(this, key);
    };
  });
  await tab.add(harbour);
  const [{ id }] = await tab.idle();
  assert.ok((await ink(tab, id, 1)) > 0);
  assert.deepEqual((await unpack(await exported(tab)))[`files/${id}.pdf`], harbour.buffer);
  assert.equal(await tab.page.evaluate(() => window.handles), 0);

  const { text } = await downloaded(tab.page, () =>
    choose(tab.page, 'Actions for harbour.pdf', 'Download the PDF'),
  );
  assert.equal(text, String(harbour.buffer));
  assert.equal(await tab.page.evaluate(() => window.handles), 1);
});
