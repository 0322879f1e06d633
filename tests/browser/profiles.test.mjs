// Documents that know what they are, and the search of a whole library.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exported, imported } from './support/archives.mjs';
import { audit } from './support/audit.mjs';
import { FILINGS } from './support/filings.mjs';
import { visit } from './support/harness.mjs';
import { button, choose, downloaded, eventually, highlights } from './support/interface.mjs';
import { textPdf } from './support/pdfs.mjs';

const listed = (page, expected) =>
  eventually(async () => {
    const names = await page.locator('fr-library .documents .entry > :first-child').allInnerTexts();
    assert.deepEqual(
      names.map((name) => name.split(' ')[0]),
      expected,
    );
  });

async function withFilings(t, ...more) {
  const tab = await visit(t, { encoder: false });
  await tab.add(...FILINGS, ...more);
  return tab;
}

test('a file that nobody named goes by its title in the library, citations and exports', async (t) => {
  const tab = await withFilings(t);
  const { page } = tab;
  await listed(page, ['Tarrow', 'Corran', 'Sedge']);
  const { answer } = await tab.ask('What was the rent in the 2020 report?');
  assert.match(answer.body.text, /^\$40 million/);
  assert.match(await page.locator('[part=citation]').first().innerText(), /^Sedge Hives/);
  const save = () => choose(page, 'More for this conversation', 'Download as Markdown');
  assert.match(
    (await downloaded(page, save)).text,
    /- Sedge Hives Inc\. \(2020-12-31\)\. \*.*\*\. download \(3\)\.pdf/,
  );

  await tab.reader((reader) => reader.rename(reader.state.documents[2].id, 'Bees'));
  await listed(page, ['Tarrow', 'Corran', 'Bees']);
});

test('corrections are kept, exported, asked for and undone', async (t) => {
  const tab = await withFilings(t);
  const { page } = tab;
  await choose(page, 'Actions for download (1).pdf', 'Details');
  await page.getByLabel('Title').fill('Quay accounts');
  await page.getByLabel('Organisation').fill('Quayside');
  await page.getByLabel('Date').fill('last year');
  await button(page, 'Save').click();
  await audit(page, 'the details');
  await page.getByLabel('Date').fill('2015');
  await button(page, 'Save').click();
  await listed(page, ['Quay', 'Corran', 'Sedge']);

  await tab.reload();
  await choose(page, 'Actions for download (1).pdf', 'Read it again');
  await tab.idle();
  assert.match((await tab.ask("What was Quayside's rent?")).answer.body.text, /^\$900 thousand/);
  const elsewhere = await visit(t, { encoder: false });
  await imported(elsewhere, await exported(tab));
  await listed(elsewhere.page, ['Quay', 'Corran', 'Sedge']);

  await choose(page, 'Actions for download (1).pdf', 'Details');
  await button(page, 'Undo my corrections').click();
  await listed(page, ['Tarrow', 'Corran', 'Sedge']);
  await page.locator('[part=citation]', { hasText: 'Tarrow' }).first().waitFor();
});

test('the library is sorted and filtered by what documents are, and the matches ticked at once', async (t) => {
  const others = ['a', 'b', 'c', 'd', 'e'];
  const tab = await withFilings(
    t,
    ...(await Promise.all(others.map((name) => textPdf(`${name}.pdf`, [name])))),
  );
  const { page } = tab;
  await choose(page, 'Sort the documents', 'Date, newest first');
  await listed(page, ['Corran', 'Sedge', 'Tarrow', ...others]);
  await page.getByLabel('Filter the library').fill('annual 202');
  await listed(page, ['Corran', 'Sedge']);
  await button(page, 'Tick only these 2').click();
  await tab.until(
    ({ documents }) => documents.map(({ selected }) => +selected).join('') === '01100000',
  );
});

test('exact words are found in every document, ticked or not, and grouped by it', async (t) => {
  const tab = await withFilings(
    t,
    await textPdf('log.pdf', Array(5).fill('A Warehouse  keeper came by.')),
  );
  const { page } = tab;
  await page.getByLabel('Ask about download (2).pdf').uncheck();
  await page.keyboard.press('Control+Shift+F');
  await page.locator('fr-search input:focus').pressSequentially('warehouse keeper');
  await page.getByText('7 places in 3 of 4 documents.').waitFor();
  const group = (name) => page.locator('fr-search section', { hasText: name });
  await group('Corran').getByRole('button').click();
  await highlights(page, 2, /^warehouse keeper$/);
  assert.equal(await group('log').locator('mark').count(), 3);
  await button(page, 'Show more of its 5').click();
  await group('log').locator('mark').nth(4).waitFor();
  await audit(page, 'the search');

  await page.getByLabel('Words to find in the library').fill('keeper warehouse');
  await page.getByText('No document has these words.').waitFor();
});
