// Protected files: what is stored of them, and what is not.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exported, unpack } from './support/archives.mjs';
import { visit } from './support/harness.mjs';
import { button, choose } from './support/interface.mjs';
import { textPdf } from './support/pdfs.mjs';
import { stored, untilStored } from './support/probes.mjs';

const SECRET = 'The vault combination is zanzibar.';
const vault = await textPdf('vault.pdf', [SECRET], {
  userPassword: 'sésame',
  pdfVersion: '1.7ext3',
  info: { Title: 'Operation zanzibar' },
});

async function unlock(tab, password, remember) {
  const [{ id }] = await tab.read();
  await tab.reader((reader, given) => reader.unlock(...given), [id, password, remember]);
  return (await tab.idle())[0];
}

test('a protected file asks for its password, and by default none of its text is stored', async (t) => {
  const tab = await visit(t);
  const [locked] = await tab.add(vault);
  assert.deepEqual([locked.status, locked.error.code], ['locked', 'password_needed']);
  assert.equal((await unlock(tab, 'sesame', true)).error.code, 'wrong_password');
  assert.equal((await unlock(tab, 'sésame', false)).status, 'ready');
  assert.match((await tab.ask('What is the vault combination?')).answer.body.text, /zanzibar/);

  const tables = await untilStored(tab, ({ turns }) => /not stored/.test(Object.values(turns)));
  assert.deepEqual(tables.derived, {});
  assert.doesNotMatch(JSON.stringify(tables), /zanzibar|s.same/);
  const manifest = String((await unpack(await exported(tab)))['library.json']);
  assert.match(manifest, /vault combination\?/);
  assert.doesNotMatch(manifest, /zanzibar|s.same/);
  await tab.reload();
  assert.equal((await tab.read())[0].status, 'locked');
  assert.equal((await tab.turns())[0].question, 'What is the vault combination?');
});

test('a protected file stays open if the user agrees', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(vault);
  const { id } = await unlock(tab, 'sésame', true);
  await tab.reload();
  assert.match((await tab.ask('What is the vault combination?')).answer.body.text, /zanzibar/);
  const width = await tab.reader(async (r, id) => (await r.render(id, 1, { scale: 1 })).width, id);
  assert.equal(width, 612);
});

test('a mistyped password leaves “Keep it unlocked” ticked', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(vault);
  const password = tab.page.getByLabel('Password', { exact: true });
  const keep = tab.page.getByLabel('Keep it unlocked');
  await keep.check();
  await password.fill('sesame');
  await password.press('Enter');
  await tab.page.locator('[type=password][aria-invalid=true]').waitFor();
  assert.equal(await keep.isChecked(), true);
  await password.fill('sésame');
  await password.press('Enter');
  await untilStored(tab, ({ derived }) => Object.values(derived).includes('sésame'));
});

test('forgetting a password removes all that was read with it, in every tab', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(vault);
  await unlock(tab, 'sésame', true);
  assert.match(JSON.stringify((await stored(tab)).documents), /zanzibar/);
  await tab.ask('What is the vault combination?');
  const other = await tab.newTab();
  await other.idle();

  await choose(other.page, 'Actions for vault.pdf', 'Forget the password');
  await other.page.getByLabel(/Also delete the\s+answer/).check();
  await button(other.page, 'Forget').click();
  for (const each of [other, tab]) {
    await each.page.getByText('vault.pdf needs a password').waitFor();
    assert.doesNotMatch(JSON.stringify(await each.idle()), /zanzibar/);
  }
  const tables = await stored(tab);
  assert.deepEqual(tables.derived, {});
  assert.doesNotMatch(JSON.stringify(tables), /zanzibar|s.same/);
  assert.equal((await unlock(tab, 'sésame', false)).status, 'ready');
  assert.deepEqual((await stored(tab)).derived, {});
});

test('answers may stay when a password is forgotten, but not the passages behind them', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(vault);
  const { id } = await unlock(tab, 'sésame', true);
  await tab.ask('What is the vault combination?');
  const storedTurn = async () => JSON.parse(Object.values((await stored(tab)).turns));
  assert.match(JSON.stringify((await storedTurn()).evidence), RegExp(id));
  await tab.reader((reader, id) => reader.forgetPassword(id), id);
  const { answer, evidence } = await storedTurn();
  assert.match(answer.body.text, /zanzibar/);
  assert.doesNotMatch(JSON.stringify(evidence), RegExp(`${id}|zanzibar`));
});
