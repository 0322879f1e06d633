// Nothing is left out in silence: what a turn warns of is on screen, in its copies and in storage.

import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  ask,
  browse,
  folderOf,
  index,
  PAGES,
  ROOT,
  page as sitePage,
  write,
} from '../widget/support/sites.mjs';
import { imported, pack, unpack } from './support/archives.mjs';
import { visit } from './support/harness.mjs';
import { button, CLIPBOARD, choose, connect, copied, downloaded } from './support/interface.mjs';
import { harbour, rawPdf, scannedPdf, stream, textPdf } from './support/pdfs.mjs';

const KEEPER = 'What was the keeper paid?';
const VAULT = 'What does the vault hold?';
const LOCKED = /^locked\.pdf was left out\. This PDF needs a password/;

const locked = await textPdf('locked.pdf', ['The vault holds marmalade.'], {
  userPassword: 'sesame',
});
const cut = { name: 'cut_[1].pdf', buffer: harbour.buffer.subarray(0, 40) };
const scan = await scannedPdf('scan.pdf', [
  'The ship is called Marigold.',
  'She sails on Tuesday.',
]);
const leaf = (content) =>
  `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 300 300] /Contents ${content} 0 R /Resources
    << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>`;
/** Its second page has lost its content. */
const torn = rawPdf('torn.pdf', [
  '<< /Type /Catalog /Pages 2 0 R >>',
  '<< /Type /Pages /Kids [3 0 R 4 0 R] /Count 2 >>',
  leaf(5),
  leaf(6),
  stream('BT /F 12 Tf 50 205 Td (The ferry leaves the quay at noon.) Tj ET'),
  '42',
]);

async function withFiles(t, ...files) {
  const tab = await visit(t, { encoder: false, ...CLIPBOARD });
  tab.site.withhold(/^ocr\//);
  await tab.add(...files);
  await tab.idle();
  return tab;
}

const shown = ({ page }) =>
  page.locator('[part=answer] :is(.doubtful span, .fault)').allInnerTexts();
const unescaped = (markdown) => markdown.replace(/\\(.)/g, '$1');

async function markdownOf({ page }) {
  const download = () => choose(page, 'More for this conversation', 'Download as Markdown');
  return (await downloaded(page, download)).text;
}

/** The only turn has just these warnings, in the export too, and still after a reload. Returns that export. */
async function assertWarns(tab, patterns) {
  const lines = await shown(tab);
  assert.equal(lines.length, patterns.length, lines.join('\n'));
  for (const [at, pattern] of patterns.entries()) assert.match(lines[at], pattern);
  const markdown = await markdownOf(tab);
  for (const line of lines) assert.ok(unescaped(markdown).includes(line), `${line}\n${markdown}`);
  const [{ answer, draft }] = await tab.turns();
  if (answer || draft)
    assert.equal(await copied(tab.page), markdown.slice(markdown.indexOf('## ')));

  await tab.reload();
  assert.deepEqual(await shown(tab), lines);
  assert.equal(await markdownOf(tab), markdown);
  return markdown;
}

test('word of no answer names the files that were not searched, and is signed as no quote', async (t) => {
  const tab = await withFiles(t, harbour, locked, cut);
  assert.ok((await tab.ask(VAULT)).answer.abstained);
  const markdown = await assertWarns(tab, [LOCKED, /^cut_\[1\]\.pdf was left out\. .*damaged/]);
  assert.match(markdown, /No answer/);
  assert.doesNotMatch(markdown, /Quoted from/);
  assert.ok(markdown.includes('**Warning:** cut\\_\\[1\\].pdf'), 'a name stays text');
});

test('an answer names the files whose scans or pages were not read, each once', async (t) => {
  const tab = await withFiles(t, harbour, scan, torn);
  assert.match((await tab.ask(KEEPER)).answer.body.text, /forty crowns/);
  const markdown = await assertWarns(tab, [
    /^scan\.pdf: Pages 1-2 have text in pictures, which OCR has not read/,
    /^torn\.pdf: Page 2 could not be searched\. Its content is damaged/,
  ]);
  assert.match(markdown, /Quoted from the documents/);
});

test('a file that is not ticked, or has been unlocked, gives no warning', async (t) => {
  const tab = await withFiles(t, harbour, locked, cut, scan);
  const [, { id }, ...others] = await tab.idle();
  await tab.reader(
    (reader, ids) => reader.select(ids, false),
    others.map(({ id }) => id),
  );
  await tab.reader((reader, id) => reader.unlock(id, 'sesame', true), id);
  assert.match((await tab.ask(VAULT)).answer.body.text, /marmalade/);
  await assertWarns(tab, []);
});

test('a question that has only a locked file to ask says which', async (t) => {
  const tab = await withFiles(t, locked);
  await tab.ask(VAULT);
  await assertWarns(tab, [/no document to ask/, LOCKED]);
});

test('an answer that an earlier release stored shows what it left out', async (t) => {
  const files = await unpack(
    readFileSync(new URL('fixtures/library-v1-tables.zip', import.meta.url)),
  );
  const library = JSON.parse(files['library.json']);
  const [{ id, turns }] = library.conversations;
  turns.length = 1;
  turns[0].answer.warnings = [];

  const tab = await visit(t, { encoder: false, ...CLIPBOARD });
  await imported(tab, await pack({ ...files, 'library.json': JSON.stringify(library) }));
  await tab.reader((reader, id) => reader.openConversation(id), id);
  await tab.page.locator('[part=answer]').waitFor();
  await assertWarns(tab, [LOCKED]);
});

test('a model’s answer keeps every doubt: a number, a citation and its being cut off', async (t) => {
  const tab = await withFiles(t, harbour, locked);
  await connect(t, tab, ({ cite }) => ({
    text: `The keeper was paid 77 crowns a year ${cite('keeper')}. The wall was [99]`,
    finish: 'length',
  }));
  await tab.ask(KEEPER);
  const markdown = await assertWarns(tab, [
    /^Not found in the source: 77/,
    LOCKED,
    /cut off/,
    /never sent.*99/,
  ]);
  assert.match(markdown, /Written by/);
});

test('a citation that the model did not give is never passed off as its own', async (t) => {
  const tab = await withFiles(t, harbour);
  await connect(t, tab, () => 'The lighthouse keeper was paid a ration of coal.');
  await tab.ask(KEEPER);
  await assertWarns(tab, [/the model cited nothing.*harbour\.pdf, page 2/]);
});

test('an answer that was stopped says so, and that it was not checked', async (t) => {
  const tab = await withFiles(t, harbour, locked);
  await connect(t, tab, () => ({ text: 'The keeper was paid 77 crowns and', fault: 'hang' }));
  const asked = tab.ask(KEEPER);
  await tab.page.locator('[part=answer]', { hasText: '77 crowns' }).waitFor();
  await button(tab.page, 'Stop').click();
  await asked;
  assert.match(
    await assertWarns(tab, [/were not checked/, LOCKED]),
    /Stopped before it was finished/,
  );
});

test('the widget and the API’s reply name a PDF that was not read in full', async (t) => {
  const inline = sitePage('Ferry', '<flow-reader inline pdf="torn.pdf"></flow-reader>');
  const folder = folderOf(t, { ...PAGES, 'inline.html': inline });
  index(folder, '--no-launcher');
  write(folder, { 'torn.pdf': torn.buffer });
  symlinkSync(join(ROOT, 'pkg'), join(folder, 'pkg'));
  const { tab } = await browse(t, folder, 'inline.html');
  const warning = /^torn\.pdf: Page 2 could not be searched\. Its content is damaged/;

  await ask(tab, 'When does the ferry leave?');
  assert.match(await tab.locator('.doubtful').innerText(), warning);
  await tab.reload();
  assert.match(await tab.locator('.doubtful').innerText(), warning);

  const warnings = await tab.evaluate(async () => {
    const { open } = await import('./pkg/lib/index.js');
    const source = await open({ pdf: 'torn.pdf' });
    for await (const { reply } of source.ask('When does the ferry leave?')) return reply.warnings;
  });
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], warning);
});
