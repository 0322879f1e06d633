// What browsers do to IndexedDB. Safari's ways are imitated in Chromium.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exported, unpack } from './support/archives.mjs';
import { visit } from './support/harness.mjs';
import { button } from './support/interface.mjs';
import { harbour, orchard } from './support/pdfs.mjs';
import { ink, stored } from './support/probes.mjs';

const running = (script) => ({
  encoder: false,
  before: ({ context }) => context.addInitScript(script),
});
const errors = async (tab) => (await tab.notices()).filter(({ message }) => /stor/.test(message));
const names = (documents) => documents.map(({ name }) => name);

/** `drop()` ends the page's connections, and none opens while `isDown` is set. */
function droppable() {
  const connections = [];
  const { open } = IDBFactory.prototype;
  IDBFactory.prototype.open = function (...given) {
    if (window.isDown) throw new DOMException('Connection to server lost.', 'UnknownError');
    const request = open.apply(this, given);
    request.addEventListener('success', () => connections.push(request.result));
    return request;
  };
  window.drop = ({ silently = false } = {}) => {
    for (const connection of connections.splice(0)) {
      connection.close();
      if (!silently) connection.dispatchEvent(new Event('close'));
    }
  };
}

test('a dropped connection is opened again', async (t) => {
  const tab = await visit(t, running(droppable));
  const [{ id }] = await tab.add(harbour);
  await tab.idle();
  await tab.page.evaluate(() => window.drop());
  await tab.reader((reader, id) => reader.remove(id), id);
  assert.deepEqual((await stored(tab)).files, {});

  await tab.page.evaluate(() => window.drop({ silently: true }));
  await tab.add(orchard);
  await tab.idle();

  await tab.reader((reader) => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
      IDBObjectStore.prototype.put = put;
      const request = put.apply(this, given);
      this.transaction.abort();
      window.drop();
      return request;
    };
    return reader.rename(reader.state.documents[0].id, 'Pears');
  });
  assert.deepEqual(await errors(tab), []);
  await tab.reload();
  assert.deepEqual(names(await tab.read()), ['Pears']);
});

test('while storage is down a deletion says that it failed, and work is saved afterwards', async (t) => {
  const tab = await visit(t, running(droppable));
  const [first, second] = await tab.add(harbour, orchard);
  await tab.idle();
  await tab.page.clock.install();
  await tab.page.evaluate(() => {
    window.isDown = true;
    window.drop();
  });
  await tab.reader((reader, id) => reader.remove(id), first.id);
  await tab.notice(/could not remove it/);
  await tab.notice(/does not answer/);
  await tab.reader((reader, id) => reader.rename(id, 'Pears'), second.id);

  await tab.page.evaluate(() => delete window.isDown);
  await tab.page.clock.fastForward('01:00');
  await tab.notice(/Storage works again/);
  await tab.reload();
  assert.deepEqual(names(await tab.read()), ['harbour.pdf', 'Pears']);
});

test('a library that is cleared under an open tab is not taken for saved', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(harbour);
  await tab.ask('What was the keeper paid?');
  await tab.idle();
  const session = await tab.context.newCDPSession(tab.page);
  const cleared = { origin: tab.site.origin, storageTypes: 'indexeddb' };
  await session.send('Storage.clearDataForOrigin', cleared);
  await tab.notice(/has cleared the library/);
  assert.match(String((await unpack(await exported(tab)))['library.json']), /forty crowns/);
  assert.deepEqual(await tab.page.evaluate(() => indexedDB.databases()), []);
});

function refuseBlobs() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    if (!(value instanceof Blob)) return put.call(this, value, key);
    this.transaction.abort();
    throw new DOMException('Error preparing Blob/File data to be stored', 'UnknownError');
  };
}

test('a private tab that refuses blobs works as any other', async (t) => {
  const tab = await visit(t, running(refuseBlobs));
  await tab.add(harbour);
  const [{ id, saved }] = await tab.idle();
  assert.deepEqual([saved, await errors(tab)], [true, []]);
  await tab.reload();
  assert.match((await tab.ask('What was the keeper paid?')).answer.body.text, /forty crowns/);
  assert.ok((await ink(tab, id, 1)) > 0);
  assert.deepEqual((await unpack(await exported(tab)))[`files/${id}.pdf`], harbour.buffer);
});

test('Safari’s user is told of the seven days, unless storage is persistent', async (t) => {
  for (const [vendor, persistent, isTold] of [
    ['Apple Computer, Inc.', false, true],
    ['Apple Computer, Inc.', true, false],
    ['Google Inc.', false, false],
  ]) {
    const tab = await visit(
      t,
      running(`Object.defineProperty(navigator, 'vendor', { value: '${vendor}' });
        navigator.storage.persist = navigator.storage.persisted = async () => ${persistent};`),
    );
    await tab.add(harbour);
    await tab.idle();
    assert.equal(/seven days/.test(JSON.stringify(await tab.notices())), isTold);
    await button(tab.page, /used$/).click();
    const settings = tab.page.locator('fr-storage section').first();
    assert.equal(/seven days/.test(await settings.innerText()), isTold);
  }
});
