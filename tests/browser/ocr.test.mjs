import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from './support/harness.mjs';
import { orchard, scannedPdf } from './support/pdfs.mjs';
import { callsOf, damage, pageText, recordCalls, stored } from './support/probes.mjs';

const WORDS = ['amber', 'birch', 'cedar', 'delta', 'ember', 'fjord'];
const letter = await scannedPdf('letter.pdf', [
  'Dear Captain,\nThe cargo of walnuts left on Tuesday.\nThe ship is called Marigold.',
]);

const modelsFetched = ({ site }) =>
  [...new Set(site.requests.filter((path) => path.startsWith('ocr/')))].sort();
const pagesRecognised = async (tab) => (await callsOf(tab, 'ocr', 'recognise')).length;

test('a scan is read by itself, and its citation marks the right line', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(orchard);
  await tab.idle();
  assert.deepEqual(modelsFetched(tab), []);

  await tab.add(letter);
  const [, { id, unread_pages, warnings }] = await tab.idle();
  assert.deepEqual([unread_pages, warnings], [0, []]);
  assert.deepEqual(modelsFetched(tab), ['ocr/models.bin']);
  const { answer } = await tab.ask('When did the cargo of walnuts leave?');
  assert.match(answer.body.citations[0].quote, /Tuesday/);
  // The second line stands on y = 108, and is about 18 points high.
  const covers = ({ y0, y1 }) => y0 < 102 && y1 > 102 && y1 - y0 < 30;
  assert.ok(answer.body.citations[0].rects.some(covers));
  const marks = async (reader, id) => reader.marks(id, (await reader.find(id, 'walnuts')).at(0));
  const [found] = await tab.reader(marks, id);
  assert.ok(covers(found.lines[0]));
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
  const restore = tab.site.withhold(/^ocr\//);
  await tab.add(letter);
  const [{ id, unread_pages, warnings }] = await tab.idle();
  assert.equal(unread_pages, 1);
  assert.match(warnings.at(-1).message, /Text recognition could not be loaded/);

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

test('Japanese needs no setting, and Korean is fetched when it is chosen', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(
    await scannedPdf('memo.pdf', ['会議は東京の本社で開かれます。\n資料を持ってきてください。']),
    await scannedPdf(
      'notice.pdf',
      ['회의는 서울 본사에서 열립니다.\nLaptop 을 가져오십시오.'],
      'KR',
    ),
  );
  const documents = await tab.idle();
  const [memo, notice] = ['memo.pdf', 'notice.pdf'].map(
    (name) => documents.find((document) => document.name === name).id,
  );
  assert.match(await pageText(tab, memo, 1), /東京の本社/);
  assert.doesNotMatch(await pageText(tab, notice, 1), /서울/);

  await tab.reader((reader) => reader.configure({ ocr_language: 'kor' }));
  await tab.reader((reader, id) => reader.reread(id), notice);
  await tab.idle();
  assert.match(await pageText(tab, notice, 1), /회의는 서울 본사에서 열립니다.*Laptop/s);
  assert.deepEqual(modelsFetched(tab), ['ocr/kor.traineddata', 'ocr/models.bin']);
});

test('the page that a question names is read before those ahead of it', async (t) => {
  const tab = await visit(t, { encoder: false });
  const pages = Array.from({ length: 24 }, (_, at) => `The crate holds ${100 + at} walnuts.`);
  await tab.add(await scannedPdf('crates.pdf', pages));
  const { documents } = await tab.until(({ documents: [scan] }) => scan?.status === 'ready');
  await tab.ask('What is on page 24?');
  const unreadOnceItIs = (reader, id) =>
    new Promise((resolve) => {
      const check = async ({ documents: [{ unread_pages }] }) => {
        if ((await reader.page(id, 24)).source === 'ocr') resolve(unread_pages);
      };
      reader.subscribe(check);
    });
  assert.ok((await tab.reader(unreadOnceItIs, documents[0].id)) >= 8);
});

test('what an earlier release read is read again, and its citations still light up', async (t) => {
  const tab = await visit(t, { encoder: false, serviceWorkers: 'block' });
  await tab.add(letter);
  const [{ id }] = await tab.idle();
  await tab.ask('When did the cargo of walnuts leave?');
  await tab.saved();
  await damage(tab, 'derived', `${id}/index`, (bytes) => bytes.with(4, bytes[4] - 1));
  await damage(
    tab,
    'derived',
    `${id}/ocr/1`,
    () => '5\t1\t1\t1\t1\t1\t9\t9\t50\t12\t96\tMangold\n',
  );

  // The citation does not wait for the new reading.
  const restore = tab.site.withhold(/^ocr\//);
  await tab.reload();
  await tab.page.locator('[part~=citation]').first().click();
  await tab.page.locator('[part~=highlight]').first().waitFor();
  restore();
  await tab.reload();
  assert.equal((await tab.idle())[0].unread_pages, 0);
  assert.match(await pageText(tab, id, 1), /Marigold/);
});
