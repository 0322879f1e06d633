// `flowreader-site`, run as a command.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { scannedPdf } from '../browser/support/pdfs.mjs';
import {
  ask,
  browse,
  cited,
  folderOf,
  INDEXER,
  index,
  PAGES,
  page,
  SAMPLE,
} from './support/sites.mjs';

function written(folder) {
  const entries = readdirSync(join(folder, 'flowreader'), { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const hash = (path) => createHash('sha256').update(readFileSync(path)).digest('hex');
  return files.map(({ parentPath, name }) => [name, hash(join(parentPath, name))]).sort();
}

test('the output is the same each time, and the script is small', (t) => {
  const files = { ...PAGES, 'report.pdf': readFileSync(SAMPLE) };
  const [first, second] = [folderOf(t, files), folderOf(t, files)];
  assert.match(index(first), /Indexed 4 files/);
  index(second);
  index(second);
  assert.deepEqual(written(first), written(second));
  assert.ok(written(first).some(([name]) => name.endsWith('.jpg')));
  assert.ok(gzipSync(readFileSync(join(first, 'flowreader/widget.js'))).length <= 10_000);
});

test('a bad file is named, and the others are indexed', (t) => {
  const folder = folderOf(t, { ...PAGES, 'bro\x1b[2Jken.pdf': '%PDF-1.7 nothing' });
  const said = index(folder);
  assert.match(said, /bro.\[2Jken\.pdf was skipped/);
  assert.ok(!said.includes('\x1b'));
  assert.match(said, /Indexed 3 files/);
});

test('a scan is read, unless OCR is turned off, and then it is named', async (t) => {
  const { buffer } = await scannedPdf('scan.pdf', ['The ship is called Marigold.']);
  const folder = folderOf(t, { ...PAGES, 'scan.pdf': buffer });
  const said = index(folder, '--ocr', 'none', '--no-pdf-reader');
  assert.match(said, /scan\.pdf: Page 1 has text in pictures, which OCR has not read/);
  assert.ok(!written(folder).some(([name]) => /ocr\/|^flowreader\.wasm/.test(name)));

  assert.doesNotMatch(index(folder), /warning/);
  const { tab } = await browse(t, folder);
  assert.equal(await cited(await ask(tab, 'What is the ship called?')), 'scan.pdf#page=1');
});

test('options choose the files and their content', async (t) => {
  const folder = folderOf(t, {
    ...PAGES,
    'guide/ads.html': page('Shop', '<p>Mugs are sold here.</p><p class="ad">Buy zeppelins.</p>'),
  });
  assert.match(
    index(folder, '--include', 'guide', '--exclude', '**/cl*', '--ignore', '.ad'),
    /Indexed 2 /,
  );
  const { tab } = await browse(t, folder);
  assert.equal(await cited(await ask(tab, 'Where are mugs sold?')), 'guide/ads.html');
  for (const absent of ['zeppelins', 'limescale', 'marmalade']) {
    assert.match(await (await ask(tab, absent)).innerText(), /No answer/);
  }
});

test('a page in a declared legacy encoding reads like any other', async (t) => {
  const html = page('Café', '<p>La théière est fêlée.</p>').replace('utf-8', 'windows-1252');
  const folder = folderOf(t, { ...PAGES, 'old.html': Buffer.from(html, 'latin1') });
  index(folder);
  const { tab } = await browse(t, folder);
  assert.match(await (await ask(tab, 'théière')).innerText(), /La théière est fêlée/);
});

test('mistakes are refused with their cause, and nothing is overwritten', (t) => {
  const site = folderOf(t, PAGES);
  const taken = folderOf(t, { ...PAGES, 'flowreader/notes.txt': 'mine' });
  for (const [args, cause] of [
    [[join(site, 'nowhere')], /is not a folder/],
    [[folderOf(t)], /no HTML or PDF/],
    [[site, '--content', '[['], /selector/],
    [[site, '--endpoint', 'https://example.org/v1?key=secret'], /every visitor sees it/],
    [[taken], /notes\.txt/],
  ]) {
    const { status, stderr } = spawnSync('node', [INDEXER, ...args], { encoding: 'utf8' });
    assert.equal(status, 1);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /secret/);
  }
  assert.equal(readFileSync(join(taken, 'flowreader/notes.txt'), 'utf8'), 'mine');
});
