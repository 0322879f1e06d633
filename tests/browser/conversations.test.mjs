// What becomes of answers: none is lost, and nothing lingers of a secret or deleted document.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exported, imported, unpack } from './support/archives.mjs';
import { visit } from './support/harness.mjs';
import { button, choose, connect, downloaded, eventually } from './support/interface.mjs';
import { harbour, orchard, textPdf } from './support/pdfs.mjs';
import { stored, untilStored } from './support/probes.mjs';
import { withResolvers } from './support/promises.mjs';

const KEEPER = 'What was the keeper paid?';
const PEARS = 'How many kinds of pear grow?';
const VAULT = 'Who knows the vault combination?';
const SECRET = /zanzibar|Quill/i;
const NOT_STORED = /will not be stored/;

const vault = await textPdf(
  'vault.pdf',
  ['Only Ada Quill knows the vault combination, zanzibar. No keeper was told.'],
  { userPassword: 'sesame' },
);

async function withFiles(t, ...files) {
  const tab = await visit(t, { encoder: false });
  await tab.add(...files);
  return tab;
}

async function unlock(tab, remember) {
  const { id } = (await tab.read()).find(({ status }) => status === 'locked');
  await tab.reader((reader, given) => reader.unlock(...given), [id, 'sesame', remember]);
  await tab.idle();
  return id;
}

/** Another tab, with the same conversation open. */
async function beside(tab) {
  await tab.saved();
  return tab.newTab();
}

/** Waits until the finished answers on screen match these patterns, one each. */
function shows({ page }, ...patterns) {
  return eventually(async () => {
    const texts = await page.locator('[part=answer][aria-busy=false]').allInnerTexts();
    assert.equal(texts.length, patterns.length, texts.join('\n--\n'));
    for (const [at, pattern] of patterns.entries()) assert.match(texts[at], pattern);
  });
}

const streams = ({ page }, hasText) =>
  page.locator('[part=answer][aria-busy=true]', { hasText }).waitFor();

/** All the text of storage and of an export. */
async function kept(tab) {
  const { 'library.json': manifest } = await unpack(await exported(tab));
  return JSON.stringify((await stored(tab)).turns) + manifest;
}

async function deleteDocument({ page }, name, { withAnswers = false } = {}) {
  await choose(page, `Actions for ${name}`, 'Delete');
  if (withAnswers) await page.getByLabel('Also delete the answer that quotes it').check();
  await button(page, 'Delete').click();
  await button(page, `Actions for ${name}`).waitFor({ state: 'detached' });
}

test('an answer stays until asking again has given another', async (t) => {
  const tab = await withFiles(t, harbour);
  await tab.ask(KEEPER);
  const server = await connect(t, tab, () => ({ error: 'bad_key' }));
  await button(tab.page, 'Ask again').click();
  await shows(tab, /forty crowns/, /key/);

  server.script = () => ({ text: 'He was paid in', fault: 'hang' });
  await button(tab.page, 'Ask again').click();
  await streams(tab, 'paid in');
  await button(tab.page, 'Stop').click();
  await shows(tab, /forty crowns/, /paid in[\s\S]*Stopped/);
  await imported(tab, await exported(tab));
  await tab.reload();
  await shows(tab, /forty crowns/, /paid in[\s\S]*Stopped/);

  server.script = ({ cite }) => `He got coal ${cite('coal')}.`;
  await button(tab.page, 'Ask again').click();
  await shows(tab, /He got coal/);
  await tab.reload();
  await shows(tab, /He got coal/);
});

test('a restart in mid-stream keeps the text and the evidence', async (t) => {
  const tab = await withFiles(t, harbour);
  await connect(t, tab, () => ({ text: 'He was paid in', fault: 'hang' }));
  await tab.reader((reader, question) => void reader.ask(question), KEEPER);
  await untilStored(tab, ({ turns }) => /paid in/.test(Object.values(turns)));
  await tab.reload();
  await shows(tab, /paid in[\s\S]*Stopped/);
  await button(tab.page, /passages? on/).click();
  await tab.page.locator('fr-evidence li', { hasText: 'forty crowns' }).waitFor();
});

test('two tabs that answer one question both keep their answers', async (t) => {
  const one = await withFiles(t, harbour);
  const { promise: pause, resolve: finish } = withResolvers();
  await connect(t, one, ({ index, cite }) =>
    index === 0 ? { text: `First, coal ${cite('coal')}.`, pause } : `Then coal ${cite('coal')}.`,
  );
  const asked = one.ask(KEEPER);
  await streams(one, 'First');
  const two = await beside(one);
  await button(two.page, 'Ask again').click();
  await shows(two, /Then/);
  finish();
  await asked;
  await one.reload();
  for (const tab of [one, two]) await shows(tab, /First/, /Then/);
});

test('beside a protected file, only the answers that draw on it are withheld, and say so', async (t) => {
  const tab = await withFiles(t, harbour, vault);
  await unlock(tab, false);
  await tab.ask(VAULT);
  await tab.ask('What was she paid?');
  await tab.ask('When was the harbour wall rebuilt?');
  await tab.ask('What ration of coal did the lighthouse keeper get?');
  await button(tab.page, /passages on .* 2 documents/)
    .last()
    .waitFor();
  const answers = await tab.page.locator('[part=answer]').allInnerTexts();
  assert.doesNotMatch(await kept(tab), SECRET);
  await tab.reload();
  await shows(tab, /not stored/, /not stored/, /1953/, /ration of coal/);
  assert.deepEqual(
    answers.map((text) => NOT_STORED.test(text)),
    [true, true, false, false],
  );
});

test('a model’s answer is withheld only if the model may have read the protected file', async (t) => {
  const tab = await withFiles(t, harbour, vault);
  const id = await unlock(tab, false);
  const server = await connect(t, tab, ({ cite }) => `Zanzibar, and coal ${cite('coal')}.`);
  await tab.ask(KEEPER);
  await tab.reader((reader, id) => reader.select([id], false), id);
  server.script = ({ cite }) => `Granite ${cite('granite')}.`;
  await tab.ask('And the wall?');
  assert.doesNotMatch(server.calls.at(-1).text, SECRET);
  assert.doesNotMatch(await kept(tab), SECRET);
  await tab.reload();
  await shows(tab, /not stored/, /Granite/);
});

test('once a protected file is added again and remembered, its answers are stored', async (t) => {
  const tab = await withFiles(t, vault);
  const id = await unlock(tab, false);
  await tab.ask(VAULT);
  await tab.reader((reader, id) => reader.remove(id), id);
  await tab.add(vault);
  await unlock(tab, true);
  await tab.ask('What is the combination of the vault?');
  await tab.reload();
  await shows(tab, /not stored/, /zanzibar/);
});

test('the Markdown download leaves out a withheld answer', async (t) => {
  const tab = await withFiles(t, vault);
  await unlock(tab, false);
  await tab.ask(VAULT);
  await shows(tab, SECRET);
  const { text } = await downloaded(tab.page, () =>
    choose(tab.page, 'More for this conversation', 'Download as Markdown'),
  );
  assert.doesNotMatch(text, SECRET);
  assert.match(text, /## Who knows[\s\S]*password-protected/);
});

test('deleting a document removes its evidence, and keeps the answers that quote it', async (t) => {
  const tab = await withFiles(t, harbour, orchard);
  await tab.ask(KEEPER);
  assert.match(await kept(tab), /granite/);
  await deleteDocument(tab, 'harbour.pdf');
  await eventually(async () => assert.doesNotMatch(await kept(tab), /granite/));
  await tab.reload();
  await shows(tab, /forty crowns[\s\S]*harbour p\. 2/);
});

test('deleting a document with its answers leaves none of its words, in any tab', async (t) => {
  const one = await withFiles(t, harbour, orchard);
  await one.ask(KEEPER);
  await one.ask(PEARS);
  const two = await beside(one);
  await deleteDocument(one, 'harbour.pdf', { withAnswers: true });
  for (const tab of [one, two]) {
    await shows(tab, /deleted/, /nineteen/);
    await eventually(async () => assert.doesNotMatch(await kept(tab), /granite|crowns/));
  }
});

test('a question that is running does not bring back a deleted document', async (t) => {
  const one = await withFiles(t, harbour, orchard);
  const two = await beside(one);
  const { promise: pause, resolve: finish } = withResolvers();
  await connect(t, two, ({ cite }) => ({ text: `Forty crowns ${cite('crowns')}. And`, pause }));
  const asked = two.ask(KEEPER);
  await streams(two, 'crowns');
  await deleteDocument(one, 'harbour.pdf');
  await two.until(({ documents }) => documents.length === 1);
  finish();
  await asked;
  await shows(two, /deleted/);
  await eventually(async () => assert.doesNotMatch(await kept(two), /granite|crowns/));
});

test('a merge counts the turns that it added or completed', async (t) => {
  const tab = await withFiles(t, harbour);
  await tab.ask(KEEPER);
  const counts = await tab.reader(async ({ conversations }) => {
    const [whole] = conversations.storable();
    const turns = whole.turns.map((turn) => ({ ...turn, status: 'stopped', answer: null }));
    await conversations.remove(whole.id);
    const counts = [];
    for (const each of [{ ...whole, turns }, whole, whole, { ...whole, turns }]) {
      counts.push(await conversations.merge(each));
    }
    return counts;
  });
  assert.deepEqual(counts, [1, 1, 0, 0]);
  assert.match(await kept(tab), /"answer":.*forty crowns/);
});
