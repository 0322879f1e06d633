// Highlights and notes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exported, imported, unpack } from './support/archives.mjs';
import { audit } from './support/audit.mjs';
import { FILINGS } from './support/filings.mjs';
import { visit } from './support/harness.mjs';
import {
  button,
  choose,
  downloaded,
  eventually,
  highlights,
  isInSight,
  PHONE,
} from './support/interface.mjs';
import { textPdf } from './support/pdfs.mjs';
import { stored, untilStored } from './support/probes.mjs';

const field = (page) => page.getByRole('textbox', { name: 'Note', exact: true });
const entries = (page) => page.locator('fr-notes .place');

/** Closing Find leaves its match selected. */
async function select(page, words) {
  await page.locator('fr-page .text').first().waitFor({ state: 'attached' });
  await page.keyboard.press('Control+f');
  const [box, match] = [
    page.locator('fr-find input:focus'),
    page.locator('fr-page .match.current').first(),
  ];
  await box.fill('');
  await match.waitFor({ state: 'detached' });
  await box.fill(words);
  await match.waitFor();
  await page.keyboard.press('Escape');
  await button(page, 'Highlight').waitFor();
}

async function write(tab, text) {
  await field(tab.page).fill(text);
  await button(tab.page, 'Save').click();
  await tab.until(({ notes }, text) => notes.some((note) => note.text === text), text);
}

async function withNote(t, text = 'Ask about winter', options = {}) {
  const tab = await visit(t, { encoder: false, ...options });
  await tab.add(FILINGS[0]);
  await select(tab.page, 'our barges run all year');
  await button(tab.page, 'Add a note').click();
  await write(tab, text);
  return tab;
}

test('a note survives a restart and a new reading, and leads back to its words', async (t) => {
  const tab = await withNote(t);
  const { page } = tab;
  await tab.reload();
  await choose(page, 'Actions for download (1).pdf', 'Read it again');
  await tab.idle();
  await button(page, 'Notes').click();
  await entries(page).getByText('Ask about winter').click();
  await highlights(page, 2, /^our barges run all year/);
  const [kept, shown] = await Promise.all(
    ['fr-page .kept', 'fr-page mark i'].map((it) => page.locator(it).boundingBox()),
  );
  assert.ok(Math.abs(kept.x - shown.x) + Math.abs(kept.width - shown.width) < 2);

  await button(page, 'Note: Ask about winter').click();
  await write(tab, 'Asked');
  assert.equal((await tab.state()).notes.length, 1);
});

test('a cited passage is kept once, and notes are listed by document and found by search', async (t) => {
  const tab = await withNote(t);
  const { page } = tab;
  await tab.add(FILINGS[1]);
  await tab.ask('Who is the warehouse keeper of Corran?');
  await page.locator('[part=citation]').first().click();
  for (const text of ['First thought', 'Met at the café']) {
    await button(page, 'Keep this passage').click();
    await write(tab, text);
  }
  await button(page, 'Notes').click();
  await page.getByText('2 notes in 2 documents').waitFor();
  await page.getByLabel('Search the notes').fill('CAFE keeper');
  await page.getByText('1 note in 1 document').waitFor();
  assert.match(
    await page.locator('fr-notes section').innerText(),
    /^Corran Bakers.*Keeper Two.*café/s,
  );

  await button(page, 'Search').click();
  await page.getByLabel('Words to find in the library').fill('winter');
  await page.locator('fr-search').getByText('Ask about winter').waitFor();
});

test('notes download as Markdown with their references, and their text stays text', async (t) => {
  const { page } = await withNote(t, '![x](http://a.test/x) <b>\n- 2. later');
  await button(page, 'Notes').click();
  const { text } = await downloaded(page, () => button(page, 'Download as Markdown').click());
  assert.deepEqual(text.trim().split('\n\n').slice(1), [
    '## Tarrow Mills Inc. 2019 annual report (10-K)',
    'Tarrow Mills Inc. (2019-12-31). *Tarrow Mills Inc. 2019 annual report (10-K)*. download (1).pdf',
    '> “our barges run all year” (page 2)',
    String.raw`!\[x\](http://a.test/x) \<b\>`,
    String.raw`\- 2. later`,
  ]);
});

test('notes go with an export, follow in another tab, and are counted before their document is deleted', async (t) => {
  const tab = await withNote(t);
  const { page } = tab;
  const [other, elsewhere] = [await tab.newTab(), await visit(t, { encoder: false })];
  const archive = await exported(tab);
  assert.equal(await imported(elsewhere, archive), 'Imported 1 document and 1 note.');
  assert.match(await imported(elsewhere, archive), /nothing new/);
  assert.deepEqual((await elsewhere.state()).notes, (await tab.state()).notes);

  await select(page, 'warehouse keeper');
  await button(page, 'Highlight').click();
  await other.until(({ notes }) => notes.length === 2);
  await choose(page, 'Actions for download (1).pdf', 'Delete');
  await page.getByText('Your 2 notes on it will be deleted too.').waitFor();
  assert.match(
    (await downloaded(page, () => button(page, 'Download them first').click())).text,
    /winter/,
  );
  await button(page, 'Delete').click();
  await untilStored(tab, ({ notes }) => Object.keys(notes).length === 0);
  await other.until(({ notes }) => notes.length === 0);
});

test('a protected file’s note is stored without its words, which come back with the password', async (t) => {
  const tab = await visit(t, { encoder: false });
  const [{ id }] = await tab.add(
    await textPdf('vault.pdf', ['The word is zanzibar today'], { userPassword: 'a' }),
  );
  const unlock = (remember) =>
    tab.reader((reader, given) => reader.unlock(...given), [id, 'a', remember]);
  await unlock(false);
  await select(tab.page, 'is zanzibar');
  await button(tab.page, 'Add a note').click();
  await write(tab, 'Change it');
  await tab.saved();
  const kept =
    JSON.stringify(await stored(tab)) + (await unpack(await exported(tab)))['library.json'];
  assert.match(kept, /Change it/);
  assert.doesNotMatch(kept, /zanzibar/);

  await tab.reload();
  await tab.read();
  await unlock(true);
  await tab.until(({ notes }) => notes[0].quote === 'is zanzibar');
  await tab.reader((reader) => reader.work.notes.write(reader.state.notes[0].id, 'Changed'));
  await tab.idle();
  await tab.reader((reader, id) => reader.forgetPassword(id), id);
  const { notes } = await untilStored(tab, (tables) => !/zanzibar/.test(JSON.stringify(tables)));
  assert.equal(JSON.parse(Object.values(notes)[0]).text, 'Changed');
});

test('a note is made, opened and deleted by keyboard alone', async (t) => {
  const tab = await visit(t, { encoder: false });
  const { page } = tab;
  const { keyboard } = page;
  const isFocused = (locator) => locator.and(page.locator(':focus')).waitFor();
  await tab.add(FILINGS[0]);
  await select(page, 'along the river');
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await keyboard.press(key);
  await isFocused(field(page));
  await keyboard.type('Which river?');
  await keyboard.press('Control+Enter');
  await tab.until(({ notes }) => notes[0]?.text === 'Which river?');

  await button(page, 'Notes').press('Enter');
  await isFocused(entries(page));
  await keyboard.press('Enter');
  await highlights(page, 2, /^along the river/);
  await audit(page, 'the notes');
  for (const key of ['Tab', 'Enter']) await keyboard.press(key);
  await isFocused(page.getByRole('menuitem').first());
  for (const key of ['End', 'Enter']) await keyboard.press(key);
  await button(page.getByRole('dialog'), 'Delete').press('Enter');
  await page.getByText('Select words on a page').waitFor();
  await isFocused(button(page, 'Close the notes'));
});

test('on a phone, a cited passage is kept and found again', async (t) => {
  const tab = await visit(t, { encoder: false, ...PHONE });
  const { page } = tab;
  await tab.add(FILINGS[0]);
  await tab.ask('Who is the warehouse keeper?');
  await page.locator('[part=citation]').first().tap();
  await button(page, 'Keep this passage').tap();
  await field(page).waitFor();
  assert.ok(await isInSight(button(page, 'Save')));
  await audit(page, 'a phone’s note');
  await write(tab, 'Ring them');
  await eventually(async () => assert.ok(await isInSight(button(page, 'Note: Ring them'))));

  await button(page, 'Library').tap();
  await button(page, 'Notes').tap();
  await entries(page).tap();
  await highlights(page, 2, /Keeper One/);
});
