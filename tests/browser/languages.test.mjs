// Other languages: which models are fetched and when, and how such questions look and are typed.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { visit } from './support/harness.mjs';
import { button, highlights } from './support/interface.mjs';
import { japanesePdf, textPdf } from './support/pdfs.mjs';
import { DIST } from './support/site.mjs';

const manifest = (folder) => JSON.parse(readFileSync(join(DIST, folder, `${folder}.json`)));
const placed = (folder, pieces) => pieces.map((it) => ({ ...it, file: `${folder}/${it.file}` }));
const PIECES = [
  ...placed('encoder', manifest('encoder').multilingual.pieces),
  ...placed('reader', manifest('reader').multilingual_judge),
];
const FILES = PIECES.map(({ file }) => file);
const SPANISH = '¿Cuántas anguilas se contaron en el molino?';

const survey = await textPdf('survey.pdf', [
  'The harbour was dredged in spring, and the pilots moved to a new quay.',
  'Volunteers counted 412 eels at the mill during the autumn survey.',
  'The ferry carried fewer passengers, since the bridge had reopened.',
]);
const library = await japanesePdf('図書館.pdf', [
  '新しい図書館は来年の春に開館する予定です。',
  '工事の費用は市と県が半分ずつ負担します。',
]);

const downloads = ({ site }) =>
  site.requests.filter((path) => /^(encoder|reader)\/.*bin$/.test(path));
const multilingual = (tab) => downloads(tab).filter((path) => FILES.includes(path));
const ready = (tab) => tab.until(({ reader }) => reader?.phase === 'ready');
const firstCited = ({ answer }) => [answer.body.citations[0].file, answer.body.citations[0].page];

test('all other languages together cost at most 60 MB', () => {
  assert.ok(PIECES.reduce((sum, { bytes }) => sum + bytes, 0) <= 60e6);
});

test('only a question in another language fetches its models, and it waits for them', async (t) => {
  const tab = await visit(t, { reader: true });
  await tab.add(survey);
  await tab.idle();
  await ready(tab);
  const english = await tab.ask('How many eels were counted at the mill?');
  assert.deepEqual(multilingual(tab), []);

  const release = tab.site.stall(RegExp(FILES.at(-1)));
  const asking = tab.ask(SPANISH);
  await tab.page
    .getByText(/Downloading the model that quotes across languages: [1-9]\d%/)
    .waitFor();
  release();
  const { answer } = await asking;
  assert.deepEqual([answer.sure, answer.lacked], [true, []]);
  assert.match(answer.body.text, /412 eels/);

  await t.test('both languages work after a restart without a network', async () => {
    await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    tab.site.down = true;
    await tab.reload();
    for (const turn of [{ question: SPANISH, answer }, english]) {
      await tab.reader((reader) => reader.openConversation(null));
      assert.deepEqual((await tab.ask(turn.question)).answer.body, turn.answer.body);
    }
    assert.deepEqual(multilingual(tab), FILES);
  });
});

test('a Japanese file fetches no English model, and a mixed library is searched as one', async (t) => {
  const tab = await visit(t, { reader: true });
  await tab.add(library);
  await tab.idle();
  await ready(tab);
  assert.deepEqual(firstCited(await tab.ask('建設費は誰が払いますか')), [library.name, 2]);
  await tab.page.locator('[part=citation]').first().click();
  await highlights(tab.page, 2, /負担/);
  assert.deepEqual(downloads(tab), FILES);

  await tab.add(survey);
  for (const [question, cited] of [
    ['水車小屋でうなぎは何匹数えられましたか', [survey.name, 2]],
    ['When is the new library going to open?', [library.name, 1]],
  ]) {
    await tab.reader((reader) => reader.openConversation(null));
    assert.deepEqual(firstCited(await tab.ask(question)), cited);
  }
});

test('a wait can be stopped, and a failed download is tried again', async (t) => {
  const tab = await visit(t);
  await tab.add(survey);
  await tab.idle();
  const release = tab.site.stall(RegExp(FILES[0]));
  const asking = tab.ask(SPANISH);
  await tab.page.getByText(/Downloading the model that searches/).waitFor();
  await button(tab.page, /^Stop/).click();
  assert.equal((await asking).status, 'stopped');

  // A folder without the piece.
  tab.site.publish(join(DIST, 'fonts'));
  release();
  const { answer } = await tab.ask(SPANISH);
  assert.deepEqual([answer.sure, answer.lacked.includes('vectors')], [false, true]);
  await tab.notice(/could not be downloaded/);
  tab.site.publish(DIST);
  assert.deepEqual(firstCited(await tab.ask(SPANISH)), [survey.name, 2]);
});

test('Enter ends a composition without sending, and Arabic runs from the right', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(survey);
  const [box, session] = [
    tab.page.locator('[part~=question]'),
    await tab.context.newCDPSession(tab.page),
  ];
  await box.click();
  await session.send('Input.imeSetComposition', {
    text: 'うなぎ',
    selectionStart: 3,
    selectionEnd: 3,
  });
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter' });
  await session.send('Input.insertText', { text: '鰻' });
  assert.deepEqual([await box.inputValue(), await tab.turns()], ['鰻', []]);

  await tab.ask('كم عدد ثعابين الماء؟');
  const ours = tab.page.locator('[part=asked], [part=answer] .body > :first-child');
  assert.deepEqual(await ours.evaluateAll((all) => all.map((it) => it.matches(':dir(rtl)'))), [
    true,
    true,
  ]);
});
