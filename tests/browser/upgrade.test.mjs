// The upgrade from version 1: where it does not go smoothly, and which copy of the app inherits.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { unpack } from './support/archives.mjs';
import { visit } from './support/harness.mjs';
import { stored, untilStored } from './support/probes.mjs';
import { OTHER_BASE } from './support/site.mjs';

const files = await unpack(await readFile(new URL('fixtures/library-v1.zip', import.meta.url)));
const { conversations, documents } = JSON.parse(files['library.json']);
const TURNS = conversations.flatMap(({ id, turns }) => turns.map((t) => [`${id}/${t.id}`, t]));

/** Runs in a page. */
function createVersion1(stores) {
  const request = indexedDB.open('flowreader', 1);
  request.onupgradeneeded = () => {
    for (const [name, entries] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name);
      for (const [key, value] of entries) store.put(value, key);
    }
  };
  return new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result.close());
  });
}

/** The app, opened where version 1 left the fixture's conversations and its list of documents. */
function afterVersion1(t, { turns = TURNS, prepare } = {}) {
  const records = conversations.map(({ id, title }) => [id, { id, title }]);
  const listed = documents.map((record) => [record.id, record]);
  const others = { documents: listed, files: [], derived: [], settings: [] };
  return visit(t, {
    encoder: false,
    async before({ context, site }) {
      const page = await context.newPage();
      await page.goto(`${site.url}icon.svg`);
      await page.evaluate(createVersion1, { ...others, conversations: records, turns });
      await prepare?.({ context, page, site });
    },
  });
}

const turnsOf = async (tab) => (await tab.state()).conversations.flatMap(({ turns }) => turns);

test('a malformed turn neither blocks the upgrade nor is dropped', async (t) => {
  const [[key, first], [otherKey], ...rest] = TURNS;
  const malformed = { ...first, events: 'lost' };
  const tab = await afterVersion1(t, { turns: [[key, malformed], [otherKey, 7], ...rest] });
  const turns = await turnsOf(tab);
  assert.equal(turns.length, TURNS.length);
  assert.equal(turns.filter(({ error }) => /damaged in storage/.test(error)).length, 2);
  assert.equal(turns.find(({ id }) => id === first.id).question, first.question);
  assert.deepEqual(JSON.parse((await stored(tab)).turns[key]).damaged, malformed);
  await tab.reader((reader, id) => reader.openConversation(id), key.split('/')[0]);
  await tab.page.getByText('damaged in storage').first().waitFor();

  const { document } = first.answer.selection.evidence[0];
  await tab.reader((reader, id) => reader.remove(id), document);
  await untilStored(tab, ({ turns }) => !turns[key].includes(document));
});

test('an interrupted upgrade changes nothing, says so, and is made on the next visit', async (t) => {
  const failOnce = () => {
    if (sessionStorage.getItem('failed')) return;
    const { update } = IDBCursor.prototype;
    let updates = 0;
    IDBCursor.prototype.update = function (value) {
      if (++updates < 2) return update.call(this, { ...value, question: 'Half done' });
      sessionStorage.setItem('failed', 'yes');
      throw new DOMException('The disk is full.', 'QuotaExceededError');
    };
  };
  const tab = await afterVersion1(t, { prepare: ({ context }) => context.addInitScript(failOnce) });
  await tab.notice(/could not be updated/);
  const left = Object.entries((await stored(tab)).turns).map(([k, turn]) => [k, JSON.parse(turn)]);
  assert.deepEqual(Object.fromEntries(left), Object.fromEntries(TURNS));

  await tab.reload();
  const questions = (turns) => turns.map(({ question }) => question).sort();
  assert.deepEqual(questions(await turnsOf(tab)), questions(TURNS.map(([, turn]) => turn)));
  assert.deepEqual(await tab.page.evaluate(() => indexedDB.databases()), [
    { name: 'flowreader', version: 3 },
  ]);
});

test('the first copy of the app to open inherits the library and the keys', async (t) => {
  const keys = JSON.stringify({ version: 1, keys: { 'openai ': 'sk-remembered' } });
  const prepare = ({ page }) =>
    page.evaluate((keys) => localStorage.setItem('flowreader.keys', keys), keys);
  const tab = await afterVersion1(t, { prepare });
  for (const [url, turns, key] of [
    [tab.site.origin + OTHER_BASE, 0, ''],
    [tab.site.url, TURNS.length, 'sk-remembered'],
  ]) {
    await tab.goto(url);
    assert.equal((await turnsOf(tab)).length, turns);
    await tab.reader((reader) => reader.configure({ config: { provider: { kind: 'openai' } } }));
    await tab.page.getByRole('button', { name: 'Settings', exact: true }).click();
    assert.equal(await tab.page.locator('[name=key]').inputValue(), key);
  }
});
