// Questions about selected words and dragged regions.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { exported, imported, pack, unpack } from './support/archives.mjs';
import { painted } from './support/browsers.mjs';
import { visit } from './support/harness.mjs';
import {
  button,
  CLIPBOARD,
  choose,
  connect,
  copied,
  downloaded,
  goToPage,
  highlights,
  sheet,
  showsPage,
  withSample,
  word,
} from './support/interface.mjs';
import { textPdf } from './support/pdfs.mjs';
import { untilStored } from './support/probes.mjs';

const about = (page) => page.locator('fr-about').last().locator('div').innerText();

/** Where a word is, once it is in the middle of the view. */
async function shown(page, number, text) {
  await word(page, number, text).evaluate((span) => span.scrollIntoView({ block: 'center' }));
  await page.evaluate(painted);
  return word(page, number, text).boundingBox();
}

/** Drags a box around the row of the sample's table of costs that has this word. */
async function boxRow(page, text) {
  await goToPage(page, '8');
  await showsPage(page, '8');
  const { y, height } = await shown(page, 10, text);
  const { x, width } = await sheet(page, 10).boundingBox();
  await page.keyboard.down('Alt');
  await page.mouse.move(x + 20, y - 3);
  await page.mouse.down();
  await page.mouse.move(x + width - 20, y + height + 3, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.up('Alt');
  await page.locator('fr-composer fr-picture').waitFor();
}

/** Selects from one word to another, each given with its page, and chooses to ask about that. */
async function select(page, first, last) {
  const from = await shown(page, ...first);
  await page.mouse.move(from.x + 1, from.y + from.height / 2);
  await page.mouse.down();
  await page.mouse.move(from.x + from.width - 1, from.y + from.height / 2, { steps: 3 });
  for (let number = first[0]; number < last[0]; number++) {
    await sheet(page, number).evaluate((view) => view.scrollIntoView({ block: 'end' }));
    await sheet(page, number + 1).evaluate((view) => view.scrollIntoView());
  }
  const to = await shown(page, ...last);
  await page.mouse.move(to.x + to.width - 1, to.y + to.height / 2, { steps: 3 });
  await page.mouse.up();
  await button(page, 'Ask about this').click();
}

test('two rows of a table get different answers, and each is highlighted', async (t) => {
  const tab = await withSample(t);
  for (const [name, cost, other] of [
    ['Sedge', /870/, /3,980/],
    ['Wetland', /3,980/, /870/],
  ]) {
    await boxRow(tab.page, name);
    const { answer } = await tab.ask('What was the final cost?');
    assert.match(answer.body.citations[0].quote, cost);
    assert.doesNotMatch(answer.body.citations[0].quote, other);
    assert.match(await about(tab.page), RegExp(`^About page 8\\s.*${name}`));
    await tab.page.locator('fr-turn').last().locator('[part=citation]').first().click();
    assert.doesNotMatch(await highlights(tab.page, 10, cost), other);
  }
});

test('a model is told which row is marked, and shown its crop', async (t) => {
  const tab = await withSample(t);
  const server = await connect(t, tab, () => 'It is a work [1].');
  const crops = [];
  for (const name of ['Sedge', 'Wetland']) {
    await boxRow(tab.page, name);
    await tab.ask('');
    const { text, passages, images } = server.calls.at(-1);
    assert.match(text, /<passage cite="\[1\]"[^\n]* marked="yes"[^\n]* picture=/);
    assert.match(text, /The user marked \[1\] .*\nQuestion: Explain this\.$/);
    assert.match(passages[0].text, RegExp(`£ thousands.*Budget.*\n[^\n]*${name}[^\n]*$`, 's'));
    assert.doesNotMatch(passages[0].text, /Corran/);
    crops.push(images);
  }
  assert.notDeepEqual(...crops);
});

test('a selection runs over pages, further than those that are drawn', async (t) => {
  const tab = await visit(t, { encoder: false, ...CLIPBOARD });
  const { page } = tab;
  const pages = ['Otters swim. Herons wait', 'for eels,', 'for frogs', 'and fish. Voles dig.'];
  await tab.add(await textPdf('river.pdf', pages));
  await select(page, [1, 'Herons'], [4, 'fish']);
  const chip = await page.locator('fr-composer .subject').innerText();
  assert.match(chip, /Pages 1–4: Herons wait for eels, for frogs and fish\.\s*$/);

  const { evidence, answer } = await tab.ask('');
  assert.deepEqual(
    evidence.passages.filter(({ marked }) => marked).map(({ summary }) => summary),
    ['Herons wait', 'for eels,', 'for frogs', 'and fish.'],
  );
  assert.doesNotMatch(answer.body.text, /Otters|Voles/);
  assert.match(
    await copied(page),
    /^## Explain this\.\n\n> About river\.pdf, page 1: “Herons wait”\n.*page 4: “and fish\.”/s,
  );
  await button(page, /About page 1/).click();
  await highlights(page, 1, /^Herons wait$/);
});

test('marks carry into a follow-up, across a restart, and into the export', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await boxRow(page, 'Sedge');
  await tab.ask('What was the final cost?');
  await tab.reload();
  await tab.read();
  assert.match((await tab.ask('And its budget?')).answer.body.text, /900/);
  assert.match(await about(page), /^Still about page 8\s.*Sedge Mill/);
  const { evidence } = await tab.ask('How many salmon were counted in 2024?');
  assert.ok(!evidence.passages.some(({ marked }) => marked));

  const menu = 'More for this conversation';
  const { text } = await downloaded(page, () => choose(page, menu, /Download/));
  const lines = text.match(/^> .*Sedge Mill/gm).map((line) => line.split(' sample.pdf')[0]);
  assert.deepEqual(lines, ['> About', '> Still about']);

  const elsewhere = await visit(t, { encoder: false });
  assert.match(await imported(elsewhere, await exported(tab)), /^Imported/);
  const asJson = async (each) => JSON.parse(JSON.stringify(await each.turns()));
  const { conversation_id } = await tab.state();
  await elsewhere.reader((reader, id) => reader.openConversation(id), conversation_id);
  const marksOf = ({ focus, evidence }) => ({ focus, passages: evidence.passages });
  assert.deepEqual((await asJson(elsewhere)).map(marksOf), (await asJson(tab)).map(marksOf));
});

test('the marked words of a protected file are not stored', async (t) => {
  const tab = await visit(t, { encoder: false });
  const options = { userPassword: 'sesame', pdfVersion: '1.7ext3' };
  const [{ id }] = await tab.add(await textPdf('vault.pdf', ['The code is zanzibar.'], options));
  await tab.reader((reader, id) => reader.unlock(id, 'sesame', false), id);
  await select(tab.page, [1, 'code'], [1, 'zanzibar']);
  await tab.ask('');
  assert.match(await about(tab.page), /zanzibar/);
  const tables = await untilStored(tab, ({ turns }) => /not stored/.test(Object.values(turns)));
  assert.doesNotMatch(JSON.stringify(tables), /zanzibar/);
});

for (const version of ['v1', 'v2']) {
  test(`a turn of ${version} that has only a page and a box opens, and can be asked again`, async (t) => {
    const fixture = new URL(`fixtures/library-${version}.zip`, import.meta.url);
    const files = await unpack(await readFile(fixture));
    const library = JSON.parse(files['library.json']);
    const [{ id, turns }] = library.conversations;
    const { document, page, rects } = turns[0].answer.body.citations[0];
    const focus = { document, page, rect: rects[0] };
    turns.at(-1).focus = focus;

    const tab = await visit(t, { encoder: false });
    const archive = await pack({ ...files, 'library.json': JSON.stringify(library) });
    assert.match(await imported(tab, archive), /^Imported/);
    await tab.idle();
    await tab.reload();
    await tab.reader((reader, id) => reader.openConversation(id), id);
    assert.deepEqual((await tab.turns()).at(-1).focus, focus);
    await button(tab.page, 'About a part of the document').click();
    await highlights(tab.page, page, /\w/);
    await button(tab.page, 'Ask again').click();
    await button(tab.page, /^About page/).waitFor();
  });
}
