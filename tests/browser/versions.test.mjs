// What a release stored must open, whole, in every later one. The fixtures never change.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { exported, imported, unpack } from './support/archives.mjs';
import { visit } from './support/harness.mjs';
import { button, choose, downloaded, highlights } from './support/interface.mjs';

const fixture = (name) => readFile(new URL(`fixtures/library-${name}.zip`, import.meta.url));
const archive = await fixture('v1');
const files = await unpack(archive);
const { documents, conversations } = JSON.parse(files['library.json']);

/** A later release may add to a value, but not take from it. */
function assertHolds(actual, expected, path = '') {
  if (!(expected instanceof Object)) return assert.equal(actual ?? null, expected, path);
  for (const [key, value] of Object.entries(expected)) {
    assertHolds(actual?.[key], value, `${path}/${key}`);
  }
}

/** What the user saw of a turn of version 1, under the names that it has now. */
function seen({
  events,
  answer: { body, model, abstained, selection, second_pass, usage },
  ...turn
}) {
  const citations = body.citations.map(({ unverified, ...citation }) => citation);
  const passages = selection.evidence.map(({ document, file, page, label, summary, rect }) => {
    return { document, file, page, label, summary, rect };
  });
  const chains = selection.chains.map(({ flow, steps }) => ({
    weight: flow,
    steps: steps.map(({ evidence, via = null }) => ({ number: evidence + 1, via })),
  }));
  const cost = { calls: usage.calls, tokens: usage.input_tokens + usage.output_tokens };
  return {
    ...turn,
    answer: { body: { ...body, citations }, model: model ?? null, abstained, usage: cost },
    evidence: { passages, chains, second_look: { reason: second_pass.reason } },
  };
}

async function assertWhole(tab) {
  assertHolds(await tab.idle(), documents);
  assertHolds(
    (await tab.state()).conversations,
    conversations.map((each) => ({ ...each, turns: each.turns.map(seen) })),
  );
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

// Both hold one conversation: a quoted table, a model's answer, a stopped follow-up and a failure.
for (const name of ['v1-tables', 'v2']) {
  test(`the export ${name} shows what it showed`, async (t) => {
    const tab = await visit(t, { encoder: false });
    const { page } = tab;
    assert.match(await imported(tab, await fixture(name)), /^Imported/);
    await tab.idle();
    await tab.reload();
    const [table, written, stopped, failed] = await page.locator('fr-turn').all();
    const textOf = (turn) => turn.locator('article').innerText();
    assert.match(await textOf(table), /Refund\s+40\s+920.*Cash book.*locked\.pdf was left out/s);
    assert.match(await textOf(written), /Not found in the source: 77.*730 tokens · scripted/s);
    assert.match(await textOf(stopped), /is of granite.*Stopped.*were not checked/s);
    assert.match(await textOf(failed), /needs a key/);

    await button(failed, /3 passages on 3 pages/).click();
    await failed.locator('li', { hasText: 'storm of 1953' }).waitFor();
    await button(written, 'Why this answer').click();
    await written
      .locator('.chart button.cited[aria-description*="forty crowns"]')
      .first()
      .waitFor();
    assert.match(await written.locator('.second').innerText(), /let routes start and end at more/);

    await stopped.locator('[part=citation]').click();
    await highlights(page, 1, /granite/);
    await table.locator('[part=citation]').first().click();
    await highlights(page, 1, /Refund/);
    const csv = await downloaded(page, () => choose(page, /Download a cited/, /Table on page/));
    assert.match(csv.text, /Entry \(in thousands of euros\),Paid out.*Diesel,75,,845$/s);
    const all = await downloaded(page, () =>
      choose(page, 'More for this conversation', /Download/),
    );
    assert.match(all.text, /\| Refund \|.*920.*^- \[1\] .*77 \(unverified\).*is of granite/ms);
  });
}

/** The app, opened where an earlier release left a database with these entries. */
function withDatabase(t, nameAt, version, stores) {
  const create = ([name, version, stores]) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const [table, entries] of Object.entries(stores)) {
        const store = request.result.createObjectStore(table);
        for (const [key, value] of entries) {
          store.put(table === 'files' ? new Blob([Uint8Array.from(value)]) : value, key);
        }
      }
    };
    return new Promise((resolve) => {
      request.onsuccess = () => resolve(request.result.close());
    });
  };
  return visit(t, {
    encoder: false,
    async before({ context, site }) {
      const page = await context.newPage();
      await page.goto(`${site.url}icon.svg`);
      await page.evaluate(create, [nameAt(site), version, stores]);
    },
  });
}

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
  const tab = await withDatabase(t, () => 'flowreader', 1, stores);
  assertHolds((await tab.state()).settings, settings);
  await assertWhole(tab);
});

test('an export of version 3 is imported whole, with its grids, notes and corrections', async (t) => {
  const archive = await fixture('v3');
  const { documents, conversations, grids, notes } = JSON.parse(
    (await unpack(archive))['library.json'],
  );
  const tab = await visit(t, { encoder: false });
  await imported(tab, archive);
  await tab.idle();
  await tab.reload();
  const again = JSON.parse((await unpack(await exported(tab)))['library.json']);
  const byPlace = (a, b) => (a.document + a.column).localeCompare(b.document + b.column);
  for (const { cells } of [...grids, ...again.grids]) cells.sort(byPlace);
  const own = documents.map(({ id, name, corrections = null }) => ({ id, name, corrections }));
  const shares = (all) => all[0].turns[0].answer.each.map(({ cell }) => cell);
  assertHolds(again, { documents: own, grids, notes });
  assertHolds(shares(again.conversations), shares(conversations));
});

test('a database of version 2 keeps what it has, and gains the stores that it lacked', async (t) => {
  const files = await unpack(await fixture('v2'));
  const [record] = JSON.parse(files['library.json']).documents;
  const empty = ['derived', 'conversations', 'turns', 'settings', 'imports'];
  const tab = await withDatabase(t, (site) => `flowreader ${new URL(site.url).pathname}`, 2, {
    ...Object.fromEntries(empty.map((table) => [table, []])),
    documents: [[record.id, record]],
    files: [[record.id, [...files[`files/${record.id}.pdf`]]]],
  });
  await button(tab.page, 'New grid').click();
  await tab.reload();
  await tab.page.getByRole('rowheader').waitFor();
  assertHolds(await tab.read(), [{ name: record.name, status: 'ready' }]);
});
