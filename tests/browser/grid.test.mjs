// The grid: documents by questions.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exported, imported, unpack } from './support/archives.mjs';
import { audit } from './support/audit.mjs';
import { FILINGS } from './support/filings.mjs';
import { visit } from './support/harness.mjs';
import {
  button,
  choose,
  connect,
  downloaded,
  eventually,
  highlights,
  isInSight,
  PHONE,
} from './support/interface.mjs';
import { textPdf } from './support/pdfs.mjs';
import { stored, untilStored } from './support/probes.mjs';

const RENT = 'What was the rent?';
const KEEPER = 'Who is the warehouse keeper?';
const RENTS = ['$900 thousand', '$2 billion', '$40 million'];

const box = (page) => page.getByRole('textbox', { name: 'A question for every document' });
const cell = (page, text) => page.getByRole('gridcell').getByRole('button', { name: text });
const texts = (page, column) =>
  page
    .locator(`fr-grid-table tbody td:nth-of-type(${column}) button > :first-child`)
    .allInnerTexts();
const shows = (page, column, expected) =>
  eventually(async () => assert.deepEqual(await texts(page, column), expected));
const filled = (tab, count) =>
  tab.until(({ grids: [grid] }, count) => grid?.cells.size === count && !grid.filling, count);

/** Runs first in a page. It counts the cells that are asked for. */
function countCells() {
  window.asked = 0;
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    window.asked += Number(message?.method === 'cell');
    return postMessage.call(this, message, ...rest);
  };
}

async function withFilings(t, options = {}) {
  const before = ({ context }) => context.addInitScript(countCells);
  const tab = await visit(t, { encoder: false, before, ...options });
  await tab.add(...FILINGS);
  return tab;
}

async function addQuestion(page, question) {
  await box(page).fill(question);
  await box(page).press('Enter');
}

async function withGrid(t, options) {
  const tab = await withFilings(t, options);
  await button(tab.page, 'New grid').click();
  await addQuestion(tab.page, RENT);
  await filled(tab, 3);
  return tab;
}

test('each cell has its own document’s answer, lights up its source and sorts by value', async (t) => {
  const tab = await withGrid(t);
  const { page } = tab;
  await shows(page, 1, RENTS);
  await addQuestion(page, KEEPER);
  await filled(tab, 6);
  await eventually(async () =>
    assert.match((await texts(page, 2)).join('|'), /Keeper One.*\|.*Keeper Two.*\|Not found$/),
  );

  await cell(page, '$40 million').click();
  await highlights(page, 3, /Rent \$40/);
  await button(page, 'Hide the document').click();

  const header = page.getByRole('columnheader').getByRole('button', { name: RENT, exact: true });
  await header.click();
  await shows(page, 1, ['$2 billion', '$40 million', '$900 thousand']);
  await header.click();
  await shows(page, 1, ['$900 thousand', '$40 million', '$2 billion']);
});

test('a new column or document runs only its own cells, and a restart none', async (t) => {
  const tab = await withGrid(t);
  const { page } = tab;
  const asked = () => page.evaluate(() => window.asked);
  await addQuestion(page, KEEPER);
  await filled(tab, 6);
  assert.equal(await asked(), 6);

  await tab.add(await textPdf('lease.pdf', ['The rent was 12 crowns.']));
  await button(page, 'Add 1 ticked document').click();
  await filled(tab, 8);
  assert.equal(await asked(), 8);

  await choose(page, 'More for this grid', 'Rename');
  await page.getByLabel('Title').fill('Costs');
  await page.keyboard.press('Enter');
  await tab.until(({ grids }) => grids[0].title === 'Costs');
  await tab.reload();
  await page.getByRole('heading', { name: 'Costs' }).waitFor();
  assert.deepEqual((await texts(page, 1)).slice(0, 3), RENTS);
  assert.equal(await asked(), 0);
});

test('with a model it says how many calls it makes, and can be stopped and resumed', async (t) => {
  const tab = await withFilings(t);
  const { page } = tab;
  let open;
  const gate = new Promise((resolve) => {
    open = resolve;
  });
  let calls = 0;
  await connect(t, tab, async ({ cite }) => {
    if (++calls > 1) await gate;
    return `$900 thousand ${cite('Rent')}`;
  });
  await button(page, 'New grid').click();
  await addQuestion(page, RENT);
  await page
    .getByRole('dialog')
    .getByText(/makes 3 calls.*at most 6 calls/s)
    .waitFor();
  await button(page, 'Cancel').click();
  await button(page, 'Fill 3 cells').click();
  assert.equal(calls, 0);
  await button(page, 'Fill').click();

  await tab.until(({ grids }) => grids[0].cells.size === 1);
  await eventually(() => assert.equal(calls, 3));
  await button(page, 'Stop').click();
  await filled(tab, 1);
  open();
  await button(page, 'Fill 2 cells').click();
  await button(page, 'Fill').click();
  await filled(tab, 3);
  assert.equal(calls, 5);
  // The model gave every company the first one's rent.
  await eventually(async () => assert.equal(await cell(page, /Not sure/).count(), 2));
});

test('a provider that fails ends the run, and says why', async (t) => {
  const tab = await withFilings(t);
  const { page } = tab;
  await connect(t, tab, () => ({ error: 'bad_key' }));
  await button(page, 'New grid').click();
  await addQuestion(page, RENT);
  await button(page, 'Fill').click();
  await page.locator('fr-grid').getByRole('alert').getByText(/key/).waitFor();
  await button(page, 'Fill 3 cells').click();
  await page.getByLabel('Quote the documents instead').check();
  await button(page, 'Fill').click();
  await shows(page, 1, RENTS);
});

test('it downloads as CSV with pages, in which text stays text', async (t) => {
  const tab = await withGrid(t);
  const { page } = tab;
  await addQuestion(page, '=1+1, "keeper"');
  await filled(tab, 6);
  const { name, text } = await downloaded(page, () =>
    choose(page, 'More for this grid', 'Download as CSV'),
  );
  const [header, first] = text.split('\r\n');
  assert.equal(name, 'What was the rent.csv');
  assert.ok(
    header.includes(`${RENT} (value),${RENT} (status),${RENT} (page),"'=1+1, ""keeper"""`),
    header,
  );
  assert.match(
    first,
    /^download \(1\)\.pdf,Tarrow Mills Inc\. 2019 annual report .*,\$900 thousand,900000,sure,3,/,
  );
});

test('it follows in another tab, goes with an export, and loses a deleted document’s row', async (t) => {
  const tab = await withGrid(t);
  await tab.saved();
  const [other, elsewhere] = [await tab.newTab(), await visit(t, { encoder: false })];
  const archive = await exported(tab);
  assert.equal(await imported(elsewhere, archive), 'Imported 3 documents and 1 grid.');
  assert.match(await imported(elsewhere, archive), /nothing new/);
  await button(elsewhere.page, RENT).click();
  await shows(elsewhere.page, 1, RENTS);

  await choose(tab.page, 'Actions for download (2).pdf', 'Delete');
  await tab.page.getByText('It leaves 1 grid.').waitFor();
  await button(tab.page, 'Delete').click();
  await shows(other.page, 1, ['$900 thousand', '$40 million']);
  const tables = await untilStored(tab, ({ cells }) => Object.keys(cells).length === 2);
  assert.doesNotMatch(JSON.stringify(tables), /billion|Corran/);
});

test('a protected file’s cells are neither stored, exported nor downloaded', async (t) => {
  const tab = await visit(t, { encoder: false });
  const { page } = tab;
  const [{ id }] = await tab.add(
    await textPdf('vault.pdf', ['The rent is zanzibar.'], { userPassword: 'a' }),
  );
  await tab.reader((reader, id) => reader.unlock(id, 'a'), id);
  await tab.idle();
  await button(page, 'New grid').click();
  await addQuestion(page, RENT);
  await cell(page, /zanzibar/).waitFor();
  await tab.saved();
  const { text } = await downloaded(page, () =>
    choose(page, 'More for this grid', 'Download as CSV'),
  );
  const manifest = (await unpack(await exported(tab)))['library.json'];
  assert.doesNotMatch(JSON.stringify(await stored(tab)) + manifest + text, /zanzibar/);
  await tab.reload();
  await shows(page, 1, ['Needs a password']);
});

test('a question about each document is answered so in the conversation, and opens as a grid', async (t) => {
  const tab = await withFilings(t);
  const { page } = tab;
  await tab.ask('Which of these companies has the highest rent?');
  assert.match(
    await page.locator('[part=short]').innerText(),
    /^Corran Bakers Inc\. 2021 annual report \(10-K\): \$2 billion/,
  );
  await page.locator('fr-turn tr', { hasText: 'Tarrow' }).locator('[part=citation]').click();
  await highlights(page, 3, /Rent \$900/);
  await tab.reload();
  await button(page, 'Open as a grid').click();
  await shows(page, 1, ['$2 billion', '$40 million', '$900 thousand']);
  assert.equal(await page.evaluate(() => window.asked), 0);
});

test('it works by keyboard alone', async (t) => {
  const tab = await withFilings(t);
  const { page } = tab;
  const { keyboard } = page;
  const isFocused = (locator) => locator.and(page.locator(':focus')).waitFor();
  await button(page, 'New grid').press('Enter');
  await isFocused(box(page));
  await keyboard.type(`${RENT}\n`);
  await filled(tab, 3);
  await shows(page, 1, RENTS);
  // Past the button that adds, and the headers with their menu.
  for (let stop = 0; stop < 5; stop++) await keyboard.press('Tab');
  await isFocused(page.getByRole('rowheader').getByRole('button').first());
  for (const key of ['ArrowRight', 'ArrowDown', 'Enter']) await keyboard.press(key);
  await highlights(page, 3, /Rent \$2/);
  await keyboard.press('Escape');
  await page.locator('main.spread').waitFor();
  await isFocused(cell(page, '$2 billion'));
  for (const key of ['End', 'Enter']) await keyboard.press(key);
  await shows(page, 1, ['$900 thousand', '$40 million']);
  await isFocused(page.getByRole('rowheader').getByRole('button').last());
});

test('on a phone it has a tab of its own, and scrolls under its first column', async (t) => {
  const tab = await withFilings(t, PHONE);
  const { page } = tab;
  await button(page, 'Library').tap();
  await button(page, 'New grid').tap();
  for (const question of [KEEPER, 'What were the wages?', RENT]) await addQuestion(page, question);
  await filled(tab, 9);
  const answer = cell(page, '$40 million');
  await answer.scrollIntoViewIfNeeded();
  assert.ok(await isInSight(answer));
  assert.ok(await isInSight(page.getByRole('rowheader').last()));
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );
  await answer.tap();
  await highlights(page, 3, /Rent \$40/);
  await button(page, 'Grid').tap();
  await eventually(async () => assert.ok(await isInSight(answer)));
  await audit(page, 'a phone’s grid');
});

test('it stays in front when the window narrows to a phone’s width', async (t) => {
  const { page } = await withGrid(t);
  await page.setViewportSize(PHONE.viewport);
  await eventually(async () =>
    assert.equal(await button(page, 'Grid').getAttribute('aria-current'), 'true'),
  );
});

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds no fault in a grid, in the ${colorScheme} theme`, async (t) => {
    const tab = await withGrid(t, { colorScheme, reducedMotion: 'reduce' });
    await addQuestion(tab.page, 'Which barges are moored at the warehouse in winter?');
    await filled(tab, 6);
    await audit(tab.page, 'the grid');
    await cell(tab.page, '$2 billion').click();
    await highlights(tab.page, 3, /Rent/);
    await audit(tab.page, 'the grid beside its source');
  });
}
