import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from './support/harness.mjs';
import { orchard, scannedPdf } from './support/pdfs.mjs';
import { callsOf, pageText, recordCalls, stored } from './support/probes.mjs';

const WORDS = ['amber', 'birch', 'cedar', 'delta', 'ember', 'fjord'];
const letter = await scannedPdf('letter.pdf', [
  'Dear Captain,\nThe cargo of walnuts left on Tuesday.\nThe ship is called Marigold.',
]);

const languagesFetched = ({ site }) =>
  [...new Set(site.requests.flatMap((path) => path.match(/\w+(?=\.traineddata)/) ?? []))].sort();
const pagesRecognised = async (tab) => (await callsOf(tab, 'ocr', 'recognise')).length;

test('a scan is read by itself, and its citation marks the right line', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(orchard);
  await tab.idle();
  assert.ok(!tab.site.requests.some((path) => path.startsWith('ocr/')));

  await tab.add(letter);
  const [, { id, unread_pages, warnings }] = await tab.idle();
  assert.deepEqual([unread_pages, warnings], [0, []]);
  assert.deepEqual(languagesFetched(tab), ['eng']);
  const { answer } = await tab.ask('When did the cargo of walnuts leave?');
  assert.match(answer.body.citations[0].quote, /Tuesday/);
  // The second line stands on y = 108, and is about 18 points high.
  const covers = ({ y0, y1 }) => y0 < 102 && y1 > 102 && y1 - y0 < 30;
  assert.ok(answer.body.citations[0].rects.some(covers));
  const [found] = await tab.reader((reader, id) => reader.find(id, 'walnuts'), id);
  assert.ok(covers(found.rects[0]));
});

test('OCR can be stopped, stays stopped, and resumes without reading a page twice', async (t) => {
  const tab = await visit(t, { encoder: false, before: ({ context }) => recordCalls(context) });
  await tab.reader((reader) => {
    const unsubscribe = reader.subscribe(({ documents: [document] }) => {
      if (document?.progress?.stage !== 'ocr' || document.progress.done === 0) return;
      unsubscribe();
      reader.stopOcr(document.id).then(() => reader.notify('Stopped'));
    });
  });
  const pages = WORDS.map((word) => `The password of this page is ${word} today.`);
  await tab.add(await scannedPdf('pages.pdf', pages));
  await tab.notice(/Stopped/);
  await tab.idle();

  await tab.reload();
  const [{ id, unread_pages }] = await tab.idle();
  assert.ok(unread_pages > 0 && unread_pages < WORDS.length);
  assert.equal(await pagesRecognised(tab), 0);
  await tab.ask('What is the password of this page?');
  const answer = await tab.engineAnswer();
  assert.equal(answer.selection.unread_pages, unread_pages);

  await tab.reader((reader, id) => reader.resumeOcr(id), id);
  assert.equal((await tab.idle())[0].unread_pages, 0);
  assert.equal(await pagesRecognised(tab), unread_pages);
  for (const [index, word] of WORDS.entries()) {
    assert.match(await pageText(tab, id, index + 1), RegExp(word));
  }
  await tab.reader((reader, id) => reader.remove(id), id);
  assert.deepEqual((await stored(tab)).derived, {});
});

test('OCR that could not load says so, and the next visit takes it up', async (t) => {
  const tab = await visit(t, { encoder: false });
  const restore = tab.site.withhold(/traineddata/);
  await tab.add(letter);
  const [{ id, unread_pages, warnings }] = await tab.idle();
  assert.equal(unread_pages, 1);
  assert.match(warnings.at(-1).message, /Text recognition for English could not be loaded/);

  restore();
  await tab.reload();
  await tab.idle();
  assert.match(await pageText(tab, id, 1), /Marigold/);
});

test('reading a scan again keeps its text while OCR cannot be had', async (t) => {
  const tab = await visit(t, { encoder: false, serviceWorkers: 'block' });
  await tab.add(letter);
  const [{ id }] = await tab.idle();
  tab.site.withhold(/^ocr\//);
  await tab.reload();
  await tab.idle();

  await tab.reader((reader, id) => reader.reread(id), id);
  const [{ unread_pages, warnings }] = await tab.idle();
  assert.match(warnings[0].message, /could not be loaded/);
  assert.equal(unread_pages, 0);
  await tab.reload();
  await tab.idle();
  assert.match(await pageText(tab, id, 1), /Marigold/);
});

test('another language is fetched when it is chosen, and reads a scan again', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(
    await scannedPdf('memo.pdf', ['会議は東京の本社で開かれます。\n資料を持ってきてください。']),
  );
  const [{ id }] = await tab.idle();
  assert.doesNotMatch(await pageText(tab, id, 1), /東京/);

  await tab.reader((reader) => reader.configure({ ocr_language: 'jpn' }));
  await tab.reader((reader, id) => reader.reread(id), id);
  await tab.idle();
  assert.match(await pageText(tab, id, 1), /東京の本社/);
  assert.deepEqual(languagesFetched(tab), ['eng', 'jpn']);
});
