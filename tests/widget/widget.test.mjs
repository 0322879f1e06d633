// The widget in a plain site.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import axe from 'axe-core';
import { textPdf } from '../browser/support/pdfs.mjs';
import {
  ask,
  browse,
  cited,
  folderOf,
  index,
  model,
  PAGES,
  page,
  SAMPLE,
  write,
} from './support/sites.mjs';

function indexed(t, files = {}, ...options) {
  const folder = folderOf(t, { ...PAGES, ...files });
  index(folder, ...options);
  return folder;
}

test('a citation leads to its passage, and the conversation follows', async (t) => {
  const { tab, site } = await browse(t, indexed(t));
  await tab.locator('[part=launcher]').waitFor();
  const ours = () => site.requests.filter((path) => path.startsWith('flowreader/'));
  assert.deepEqual(ours(), ['flowreader/widget.js']);

  const answer = await ask(tab, 'How hot should the water be for green tea?');
  assert.match(await answer.locator('[part=highlight]').first().innerText(), /^Green tea needs/);
  assert.ok(!ours().some((path) => /\/(ask|flowreader)\.wasm$|\/(encoder|reader)\//.test(path)));
  const link = answer.locator('[part=citation]').first();
  assert.match(await link.getAttribute('href'), /brewing\.html#water:~:text=Green%20tea/);
  await link.click();
  await tab.waitForURL(/guide\/brewing\.html#water/);
  assert.match(await tab.locator('[part=answer]').innerText(), /80 degrees/);
});

test('identifiers are found whole and by their parts, and tables stay tables', async (t) => {
  const { tab } = await browse(t, indexed(t));
  for (const question of ['kettle.timer.start_countdown', 'start_countdown', 'countdown']) {
    assert.equal(await cited(await ask(tab, question)), 'guide/brewing.html#timers');
  }
  const answer = await ask(tab, 'How many grams of oolong?');
  assert.deepEqual(await answer.locator('th').allInnerTexts(), ['Tea', 'Grams']);
});

test('a PDF of the site is cited by its page', async (t) => {
  const { tab } = await browse(t, indexed(t, { 'report.pdf': readFileSync(SAMPLE) }));
  const answer = await ask(tab, 'Why did the removal of Corran Weir run over budget?');
  assert.equal(await cited(answer), 'report.pdf#page=11');
});

test('inline, it reads a PDF that nobody indexed', async (t) => {
  const inline = page('Report', '<flow-reader inline pdf="report.pdf"></flow-reader>');
  const folder = indexed(t, { 'inline.html': inline }, '--no-launcher');
  write(folder, { 'report.pdf': readFileSync(SAMPLE) });
  const { tab } = await browse(t, folder, 'inline.html', { reader: true });
  await tab.locator('[part=question]').waitFor();
  const answer = await ask(tab, 'Why did the removal of Corran Weir run over budget?');
  assert.equal(await cited(answer), 'report.pdf#page=11');
  assert.equal(await tab.locator('flow-reader').count(), 1);

  await t.test('and shows each outcome', async () => {
    const shown = async (question) => {
      const answer = await ask(tab, question);
      const text = await answer.innerText();
      const outcome = await answer.getAttribute('data-outcome');
      await tab.getByRole('button', { name: 'New conversation' }).click();
      return `${outcome}: ${text}`;
    };
    await tab.getByRole('button', { name: 'New conversation' }).click();
    const change = await shown('How much did nitrate change at Dyers Brook from 2020 to 2024?');
    assert.match(change, /^sure: \+1\.3.*\s+Calculated from the source: 12\.6 − 11\.3.*Dyers/s);
    const parts = await shown(
      'What did removing Corran Weir cost, and why did it run over budget?',
    );
    assert.match(parts, /cost\?\s+£?3,450.*over budget\?.*chromium/s);
    assert.match(await shown('What do farmers think of the scheme?'), /^tentative: Not sure/);
    assert.match(await shown('What is the capital of Peru?'), /^absent: No answer/);
  });
});

test('a protected PDF asks for its password, and leaves no turn in storage', async (t) => {
  const inline = page('Vault', '<flow-reader inline pdf="vault.pdf"></flow-reader>');
  const folder = indexed(t, { 'inline.html': inline }, '--no-launcher');
  const vault = await textPdf('vault.pdf', ['The vault holds marmalade.'], {
    userPassword: 'sesame',
  });
  write(folder, { 'vault.pdf': vault.buffer });
  const { tab } = await browse(t, folder, 'inline.html');
  const [box, field] = [tab.locator('[part=question]'), tab.locator('[part=password]:focus')];
  const kept = () => tab.evaluate(() => JSON.stringify({ ...sessionStorage, ...localStorage }));
  await box.fill('What does the vault hold?');
  await box.press('Enter');
  await field.fill('barley');
  await field.press('Enter');
  await field.waitFor();
  assert.equal(await field.inputValue(), '');
  assert.doesNotMatch(await kept(), /barley|vault hold/);

  await field.fill('sesame');
  await field.press('Enter');
  await tab.locator('[part=answer][aria-busy=false]', { hasText: 'marmalade' }).waitFor();
  assert.doesNotMatch(await kept(), /sesame|vault hold/);
});

test('two inline readers on one page both open', async (t) => {
  const twice = page('Twice', '<flow-reader inline></flow-reader>'.repeat(2));
  const { tab } = await browse(t, indexed(t, { 'twice.html': twice }), 'twice.html');
  for (const at of [0, 1]) await tab.locator('[part=question]').nth(at).waitFor();
});

test('a page that outlives a deployment gets the new answer', async (t) => {
  const folder = indexed(t);
  const { tab } = await browse(t, folder);
  await ask(tab, 'green tea');
  write(folder, { 'guide/cleaning.html': page('Cleaning', '<p>Vinegar removes limescale.</p>') });
  index(folder);
  assert.match(await (await ask(tab, 'What removes limescale?')).innerText(), /Vinegar/);
});

test('a lost connection is explained, and the next question works', async (t) => {
  const { tab, site } = await browse(t, indexed(t));
  const mend = site.withhold(/^flowreader\/index\//);
  assert.match(await (await ask(tab, 'limescale')).innerText(), /could not be fetched/);
  mend();
  assert.match(await (await ask(tab, 'limescale')).innerText(), /citric acid/);
});

test('it works by keyboard, keeps its keys, follows the theme and passes axe', async (t) => {
  const { tab } = await browse(t, indexed(t));
  await tab.locator('[part=launcher]').press('Enter');
  await tab.locator('[part=question]:focus').waitFor();
  await tab.evaluate(() => {
    window.keys = 0;
    document.addEventListener('keydown', () => window.keys++);
  });
  await ask(tab, 'fresh water');
  assert.equal(await tab.evaluate(() => window.keys), 0);

  await tab.evaluate(axe.source);
  const panel = tab.locator('[part=panel]');
  const style = (name) => panel.evaluate((panel, name) => getComputedStyle(panel)[name], name);
  for (const scheme of ['light', 'dark']) {
    await tab.evaluate((scheme) => {
      Object.assign(document.documentElement.style, { colorScheme: scheme, fontSize: '30px' });
    }, scheme);
    assert.deepEqual([await style('colorScheme'), await style('fontSize')], [scheme, '14px']);
    const { violations } = await tab.evaluate(() => window.axe.run('flow-reader'));
    assert.deepEqual(violations, []);
  }
  await tab.evaluate(() => document.body.style.setProperty('--flowreader-background', '#010203'));
  assert.equal(await style('backgroundColor'), 'rgb(1, 2, 3)');
  await tab.keyboard.press('Escape');
  await tab.locator('[part=launcher]:focus').waitFor();
});

test("the owner's endpoint writes the answer, and markup in it stays text", async (t) => {
  const reply = 'Use 80 degrees [1]. <img src=x> ![a](http://127.0.0.1/a) [b](javascript:x()) [77]';
  const { server, policy } = await model(t, () => reply);
  const hostile = page('&lt;img src=x&gt;', '<p>Green tea &lt;script&gt;x()&lt;/script&gt;</p>');
  const folder = indexed(t, { 'hostile.html': hostile }, '--endpoint', server.url);
  const { tab } = await browse(t, folder, '', { policy });
  const answer = await ask(tab, 'How hot should the water be for green tea?');
  assert.match(await answer.innerText(), /^Use 80 degrees/);
  assert.equal(await cited(answer), 'guide/brewing.html#water');
  assert.equal(await answer.locator('img, script, a:not([href*="brewing"])').count(), 0);
  assert.equal(server.calls[0].headers.authorization, undefined);
});

test('the passages stay when the model fails', async (t) => {
  const { server, policy } = await model(t, () => ({ status: 400, body: '{}' }));
  const { tab } = await browse(t, indexed(t, {}, '--endpoint', server.url), '', { policy });
  const answer = await ask(tab, 'limescale');
  assert.equal(await answer.getByRole('alert').count(), 1);
  assert.equal(await cited(answer), 'guide/cleaning.html#scale');
});

test('a visitor may bring a key, which ends with the tab', async (t) => {
  const { server, policy } = await model(t, () => 'With citric acid [1].');
  server.key = 'visitor-secret';
  const { tab } = await browse(t, indexed(t, {}, '--visitor-keys'), '', { policy });
  await tab.locator('[part=launcher]').click();
  await tab.getByRole('button', { name: 'Use your own model' }).click();
  await tab.locator('[name=provider]').selectOption('compatible');
  await tab.locator('[name=address]').fill(server.url);
  await tab.locator('[name=key]').fill(server.key);
  await tab.getByText('Your question stays in this browser.').waitFor();
  await tab.locator('[name=model]').fill(server.provider.model);
  await tab.locator('[part=question]').click();
  await tab.getByText('A model writes the answers.').waitFor();
  assert.match(await (await ask(tab, 'limescale')).innerText(), /^With citric acid/);
  assert.equal(await tab.evaluate(() => localStorage.length), 0);
});
