// Getting files in, and managing the library and the settings through their controls.

import assert from 'node:assert/strict';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { visit } from './support/harness.mjs';
import { button, choose, eventually, withSample } from './support/interface.mjs';
import { textPdf } from './support/pdfs.mjs';
import { Site } from './support/site.mjs';

const names = (page) =>
  page.locator('fr-library .documents .entry .clip:first-child').allInnerTexts();
const lists = (page, expected) =>
  eventually(async () => assert.deepEqual(await names(page), expected));

/** Two PDFs at different depths, one of them with no extension, among other files. */
async function folderOfPapers(t) {
  const folder = await mkdtemp(join(tmpdir(), 'flowreader-'));
  t.after(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, 'inner'));
  await writeFile(join(folder, 'one.PDF'), (await textPdf('', ['The first paper.'])).buffer);
  await writeFile(join(folder, 'inner', 'two'), (await textPdf('', ['The second paper.'])).buffer);
  await writeFile(join(folder, 'notes.txt'), 'Not a paper.');
  await writeFile(join(folder, '._one.PDF'), 'A companion file.');
  return folder;
}

test('a dropped folder gives its PDFs and nothing else', async (t) => {
  const tab = await visit(t, { encoder: false });
  const session = await tab.context.newCDPSession(tab.page);
  const data = { items: [], files: [await folderOfPapers(t)], dragOperationsMask: 1 };
  const drag = (type) => session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  await drag('dragEnter');
  // A browser repeats this for as long as a drag lasts.
  await eventually(async () => {
    await drag('dragOver');
    assert.ok(await tab.page.getByText('Drop to add to your library').isVisible());
  });
  await drag('drop');
  await lists(tab.page, ['one', 'two']);
  await tab.idle();
  assert.deepEqual((await tab.state()).notices, []);
});

test('a drag is welcomed as it enters, since it may be dropped before it moves', async (t) => {
  const { page } = await visit(t, { encoder: false });
  const isWelcome = await page.locator('fr-landing').evaluate((landing) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([], 'one.pdf'));
    const options = { dataTransfer, bubbles: true, cancelable: true, composed: true };
    return !landing.dispatchEvent(new DragEvent('dragenter', options));
  });
  assert.ok(isWelcome);
  await page.getByText('Drop to add to your library').waitFor();
});

test('so does a picked folder', async (t) => {
  const { page } = await visit(t, { encoder: false });
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'open a folder').click(),
  ]);
  await chooser.setFiles(await folderOfPapers(t));
  await lists(page, ['one', 'two']);
});

test('a link to another origin is fetched only with consent', async (t) => {
  const other = await Site.start();
  t.after(() => other.close());
  other.routes.push([
    /./,
    (_, response, next) => next(response.setHeader('access-control-allow-origin', '*')),
  ]);
  const query = `?pdf=${encodeURIComponent(`${other.url}sample.pdf`)}`;
  const tab = await visit(t, { encoder: false, query });
  const { page } = tab;
  assert.ok((await page.getByRole('dialog').innerText()).includes(other.origin));
  await button(page, 'Cancel').click();
  await tab.until(({ pending_url }) => pending_url === null);
  assert.deepEqual(other.requests, []);

  await tab.goto(tab.site.url + query);
  await button(page, 'Fetch it').click();
  await lists(page, ['sample']);
  assert.equal(page.url(), tab.site.url);
});

test('a file that is not a PDF gets a message, and the app carries on', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await tab.pick({ name: '<i>notes</i>.pdf', buffer: Buffer.from('Only some notes.') });
  const alert = page.getByRole('alert').filter({ hasText: /notes<.i>\.pdf: .*not a PDF/ });
  await alert.getByRole('button', { name: 'Dismiss' }).click();
  await alert.waitFor({ state: 'detached' });
  await lists(page, ['sample']);
  await page.locator('fr-page .text').first().waitFor();
});

test('a protected file asks for its password until it is right', async (t) => {
  const tab = await visit(t, { encoder: false });
  const { page } = tab;
  await tab.add(
    await textPdf('locked.pdf', ['The vault holds marmalade.'], { userPassword: 'sesame' }),
  );
  const field = page.getByLabel('Password', { exact: true });
  // So Chromium announces a password that it fills in.
  await field.evaluate((input) =>
    input.dispatchEvent(new Event('keydown', { bubbles: true, composed: true })),
  );
  await field.fill('barley');
  await field.press('Enter');
  assert.match(await page.getByRole('alert').innerText(), /password/);
  await field.fill('sesame');
  await field.press('Enter');
  await page.locator('fr-page', { hasText: 'marmalade' }).waitFor();
});

test('documents can be left out of a question, renamed and deleted', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await tab.add(await textPdf('fish.pdf', ['The salmon of the pond number twelve.']));
  await page.getByRole('checkbox', { name: 'Ask about sample.pdf' }).uncheck();
  const { evidence } = await tab.ask('How many salmon are there?');
  assert.deepEqual([...new Set(evidence.passages.map(({ file }) => file))], ['fish.pdf']);

  await choose(page, 'Actions for fish.pdf', 'Rename');
  await page.getByRole('textbox', { name: 'Name' }).fill('Pond <b>census</b>');
  await page.getByRole('textbox', { name: 'Name' }).press('Enter');
  await lists(page, ['sample', 'Pond <b>census</b>']);

  await choose(page, /Actions for Pond/, 'Delete');
  await button(page, 'Cancel').click();
  await choose(page, /Actions for Pond/, 'Delete');
  await button(page, 'Delete').click();
  await lists(page, ['sample']);
  await page.locator('[part=citation]').first().click();
  await tab.notice(/^That document is no longer in the library/);
});

test('earlier conversations can be reopened and deleted', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await tab.ask('How many otters are there?');
  await button(page, 'New conversation').click();
  await tab.ask('How many trees were planted?');
  await button(page, 'How many otters are there?').click();
  await page.locator('[part=answer]', { hasText: 'territories' }).waitFor();

  await choose(page, 'More for this conversation', 'Delete');
  await button(page, 'Delete').click();
  await page.locator('.welcome').waitFor();
  assert.deepEqual(await page.locator('.conversations .entry').allInnerTexts(), [
    'How many trees were planted?',
  ]);
});

test('settings take effect and last', async (t) => {
  const tab = await visit(t, { encoder: false, colorScheme: 'light' });
  const { page } = tab;
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await button(page, 'Settings').click();
  await page.getByRole('tab', { name: 'General' }).click();
  await page.getByLabel('Theme').selectOption('Dark');
  await page.getByLabel('Language of scans').selectOption('Those, and Korean');
  await page.getByLabel('Run the search model on').selectOption('The processor');

  await tab.reload();
  assert.notEqual(await background(), light);
  const { ocr_language, backend } = (await tab.state()).settings;
  assert.deepEqual([ocr_language, backend], ['kor', 'cpu']);
});

test('the library goes out and comes in through the settings', async (t) => {
  const first = await withSample(t);
  await button(first.page, /used$/).click();
  const [download] = await Promise.all([
    first.page.waitForEvent('download'),
    button(first.page, 'Export the library').click(),
  ]);

  const { page } = await visit(t, { encoder: false });
  await button(page, 'import a library').click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Import a library').click(),
  ]);
  await chooser.setFiles(await download.path());
  await lists(page, ['sample']);
});

test('opened from disk, the page says how to serve it', async (t) => {
  const { page } = await visit(t);
  await page.goto(new URL('../../index.html', import.meta.url).href);
  await page.getByText('cargo xtask serve').waitFor();
});
