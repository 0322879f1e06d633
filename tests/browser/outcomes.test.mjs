// The answer, the closest passages and "not found": how each is shown, stored and exported.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exported, imported, pack, unpack } from './support/archives.mjs';
import { visit } from './support/harness.mjs';
import { CLIPBOARD, copied } from './support/interface.mjs';
import { harbour } from './support/pdfs.mjs';

const text = (text, style = 'plain', check = undefined) => ({ type: 'text', text, style, check });
const CITED = { type: 'citation', index: 0 };
const QUOTE = { type: 'quote', spans: [text('He was paid '), text('forty', 'strong'), CITED] };
const WORKING = { status: 'derived', working: '50 − 40' };
const short = { type: 'short', spans: [text('10 crowns', 'plain', WORKING), CITED] };
const note = { type: 'note', spans: [text('These came closest.')] };

/** Each answer's blocks and fields. The first is as releases without outcomes stored it. */
const ANSWERS = [
  [[QUOTE], {}],
  [[{ type: 'paragraph', spans: [text('No answer.')] }], { sure: false, abstained: true }],
  [[note, QUOTE], { sure: false }],
  [[short, QUOTE], { sure: true }],
];

test('each outcome looks different, and outlasts an export', async (t) => {
  const source = await visit(t, { encoder: false });
  await source.add(harbour);
  const asked = await source.ask('What was the keeper paid?');
  const files = await unpack(await exported(source));
  const library = JSON.parse(files['library.json']);
  library.conversations[0].turns = ANSWERS.map(([blocks, fields], at) => {
    const { sure, lacked, body, ...answer } = asked.answer;
    const turn = { ...asked, id: `${at}`.repeat(32), asked: asked.asked + at };
    return { ...turn, answer: { ...answer, body: { ...body, blocks }, ...fields } };
  });

  const tab = await visit(t, { encoder: false, ...CLIPBOARD });
  await imported(tab, await pack({ ...files, 'library.json': JSON.stringify(library) }));
  await tab.reload();
  const again = JSON.parse((await unpack(await exported(tab)))['library.json']);
  const [{ turns }] = JSON.parse(JSON.stringify(library.conversations));
  assert.deepEqual(again.conversations[0].turns, turns);

  const answers = tab.page.locator('[part=answer]');
  await answers.nth(3).waitFor();
  const outcomes = await answers.evaluateAll((all) => all.map(({ dataset }) => dataset.outcome));
  assert.deepEqual(outcomes, [undefined, 'absent', 'tentative', 'sure']);
  const [old, absent, tentative, sure] = await answers.allInnerTexts();
  assert.match(old, /^Quoted from the document\s+He was paid/);
  assert.match(absent, /^Not found\s+No answer/);
  assert.match(tentative, /^Quoted from the document\s+These came closest/);
  assert.match(sure, /10 crowns\s*p\. \d\s+Calculated from the source: 50 − 40\s+He was paid/);
  const size = (part) => part.evaluate((it) => Number.parseFloat(getComputedStyle(it).fontSize));
  const [large, quote] = ['[part=short]', 'blockquote'].map((it) => answers.last().locator(it));
  assert.ok((await size(large)) > 1.3 * (await size(quote)));
  assert.match(await copied(tab.page), /Calculated from the source: 50 − 40/);
});
