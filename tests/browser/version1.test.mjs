// What the first release stored must open, whole, in every later one. The fixture never changes.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { imported, unpack } from './support/archives.mjs';
import { visit } from './support/harness.mjs';

const archive = await readFile(new URL('fixtures/library-v1.zip', import.meta.url));
const files = await unpack(archive);
const { documents, conversations } = JSON.parse(files['library.json']);

/** A later release may add to a value, but not take from it. */
function assertHolds(actual, expected, path = '') {
  if (!(expected instanceof Object)) return assert.equal(actual ?? null, expected, path);
  for (const [key, value] of Object.entries(expected)) {
    assertHolds(actual?.[key], value, `${path}/${key}`);
  }
}

async function assertWhole(tab) {
  assertHolds(await tab.idle(), documents);
  assertHolds((await tab.state()).conversations, conversations);
  for (const { id, turns } of conversations) {
    await tab.reader((reader, id) => reader.openConversation(id), id);
    for (const { question } of turns) {
      await tab.page.locator('fr-turn').getByText(question, { exact: true }).first().waitFor();
    }
  }
  await tab.page.locator('[part~=citation]').first().click();
  await tab.page.locator('[part~=highlight]').first().waitFor();
  assert.match((await tab.ask('What was the keeper paid?')).answer.body.text, /forty crowns/);
}

test('an export of version 1 is imported whole', async (t) => {
  const tab = await visit(t, { encoder: false });
  assert.match(await imported(tab, archive), /^Imported/);
  await assertWhole(tab);
});

test('a database of version 1 opens whole', async (t) => {
  const settings = { config: {}, remember_keys: false, ocr_language: 'deu', backend: 'cpu' };
  const stores = {
    documents: documents.map((record) => [record.id, record]),
    files: documents.map(({ id }) => [id, [...files[`files/${id}.pdf`]]]),
    derived: [],
    conversations: conversations.map(({ id, title }) => [id, { id, title }]),
    turns: conversations.flatMap(({ id, turns }) => turns.map((t) => [`${id}/${t.id}`, t])),
    settings: [['settings', settings]],
  };
  const create = (stores) => {
    const request = indexedDB.open('flowreader', 1);
    request.onupgradeneeded = () => {
      for (const [name, entries] of Object.entries(stores)) {
        const store = request.result.createObjectStore(name);
        for (const [key, value] of entries) {
          store.put(name === 'files' ? new Blob([Uint8Array.from(value)]) : value, key);
        }
      }
    };
    return new Promise((resolve) => {
      request.onsuccess = () => resolve(request.result.close());
    });
  };
  const tab = await visit(t, {
    encoder: false,
    async before({ context, site }) {
      const page = await context.newPage();
      await page.goto(`${site.url}icon.svg`);
      await page.evaluate(create, stores);
    },
  });
  assertHolds((await tab.state()).settings, settings);
  await assertWhole(tab);
});
