// What happens can be seen, and what is said of it is true.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from './support/harness.mjs';
import {
  button,
  CLIPBOARD,
  choose,
  connect,
  copied,
  downloaded,
  eventually,
  isInSight,
  OVERRUN,
  withSample,
} from './support/interface.mjs';
import { harbour, orchard, textPdf } from './support/pdfs.mjs';

const comesIntoSight = (locator) => eventually(async () => assert.ok(await isInSight(locator)));
const hasFocus = (locator) => locator.and(locator.page().locator(':focus')).waitFor();
const exported = async (page) =>
  (await downloaded(page, () => choose(page, 'More for this conversation', /Download/))).text;

test('the map opens in sight, and all its routes fit its width', async (t) => {
  const tab = await withSample(t, { viewport: { width: 1280, height: 800 } });
  const { page } = tab;
  await tab.ask('What did removing Corran Weir cost, and where did water quality get worse?');
  const endsAreInSight = async (chart) => {
    for (const end of ['.question', '.answer']) await comesIntoSight(chart.locator(end));
  };
  await button(page, 'Why this answer').click();
  await endsAreInSight(page.locator('.chart'));

  const all = button(page, /Show all \d+ routes/);
  const count = Number((await all.innerText()).match(/\d+/)[0]);
  await all.click();
  await endsAreInSight(page.locator('.chart').nth(1));
  assert.equal(await page.locator('.chart ol').count(), count);
  const { x, width } = await page.locator('fr-map').boundingBox();
  for (const stop of await page.locator('.chart li button').all()) {
    const box = await stop.boundingBox();
    assert.ok(box.x >= x && box.x + box.width <= x + width);
  }
});

test('the zoom buttons stay beside the library', async (t) => {
  const { page } = await withSample(t, { viewport: { width: 1180, height: 800 } });
  for (const name of ['Add PDFs', 'Zoom out', 'Zoom in', 'More for this document']) {
    assert.ok(await isInSight(button(page, name)), name);
  }
});

test('many wrong files make one notice, which names each', async (t) => {
  const tab = await withSample(t);
  const wrong = (_, at) => ({ name: `${at}.pdf`, buffer: Buffer.from(`Note ${at}`) });
  await tab.pick(...Array.from({ length: 16 }, wrong));
  await tab.page.getByText('16 files could not be added').click();
  const alert = tab.page.getByRole('alert');
  assert.equal(await alert.locator('li', { hasText: /\d\.pdf: .*not a PDF/ }).count(), 16);
  assert.ok(await isInSight(alert));
  await alert.getByRole('button', { name: 'Dismiss' }).click();
  await alert.waitFor({ state: 'detached' });
});

test('earlier answers take a document’s new name, and keep it once it is deleted', async (t) => {
  const tab = await visit(t, { encoder: false });
  const { page } = tab;
  const [{ id }] = await tab.add(harbour, orchard);
  await tab.ask('Summarise each document');
  const answer = page.locator('[part=answer]');
  await answer.getByRole('heading', { name: 'harbour.pdf' }).waitFor();

  await tab.reader((reader, id) => reader.rename(id, 'Quay'), id);
  await answer.getByRole('heading', { name: 'Quay' }).waitFor();
  await answer.locator('[part=citation]', { hasText: 'Quay' }).first().waitFor();
  await tab.reader((reader, id) => reader.remove(id), id);
  await tab.reload();
  const markdown = await exported(page);
  assert.match(markdown, /^### Quay$.*^- \[\d\] Quay, page/ms);
  assert.doesNotMatch(markdown, /harbour\.pdf/);
});

test('each quote of an export has a number of its own', async (t) => {
  const tab = await visit(t, { encoder: false, ...CLIPBOARD });
  const [otters, voles, herons] = [
    'Otters hold 5 holts.',
    'Voles dig 40 burrows.',
    'Herons keep 9 nests.',
  ];
  await tab.add(await textPdf('river.pdf', [[otters, voles, herons].join(' ')]));
  const replies = [
    [otters, voles],
    [herons, otters],
  ];
  const server = await connect(t, tab);
  for (const claims of replies) {
    server.script = () => claims.map((claim) => claim.replace('.', ' [1].')).join(' ');
    await tab.ask('What do otters, voles and herons have?');
  }
  const numbered = (markdown) => markdown.match(/(?<=^- )\[\d\]|(?<=“)\w+|\w+ \[\d\]/gm).join(' ');
  assert.equal(
    numbered(await exported(tab.page)),
    'holts [1] burrows [2] [1] Otters [2] Voles nests [3] holts [1] [3] Herons [1] Otters',
  );
  assert.equal(numbered(await copied(tab.page)), 'nests [1] holts [2] [1] Herons [2] Otters');
});

test('a note shows no TeX', async (t) => {
  const tab = await withSample(t);
  const reply = String.raw`It is $r^2 = 0.937$, $x_1 = 55.51$, $1{,}234.5$ or $ 45.57 \times 7.31 $ [1].`;
  await connect(t, tab, () => reply);
  await tab.ask(OVERRUN);
  assert.equal(
    await tab.page.locator('.notes .doubtful').innerText(),
    'Not found in the source: a formula',
  );
});

test('the CSV of a deleted document says that it was deleted', async (t) => {
  const tab = await withSample(t);
  await connect(t, tab, ({ cite }) => `It was 12.6 ${cite('12.6')}.`);
  await tab.ask('What was the nitrate at Dyers Brook in 2024?');
  await tab.reader((reader) => reader.remove(reader.state.documents[0].id));
  await choose(tab.page, /Download a cited table/, /Table on page/);
  await tab.page.getByText('sample.pdf was deleted. Add it again').waitFor();
});

test('the library and the question box count alike, and a file that is added shows', async (t) => {
  const tab = await visit(t, { encoder: false });
  const { page } = tab;
  const note = (_, at) => textPdf(`note${at}.pdf`, [`Note number ${at}.`]);
  const locked = await textPdf('locked.pdf', ['Sealed.'], { userPassword: 'sesame' });
  const cut = { name: 'cut.pdf', buffer: orchard.buffer.subarray(0, 200) };
  await tab.add(harbour, locked, cut, ...(await Promise.all(Array.from({ length: 5 }, note))));
  const count = async (tally) => {
    for (const place of ['fr-library .heading', 'fr-composer']) {
      await page.locator(place).getByText(tally, { exact: true }).waitFor();
    }
  };
  const filter = page.getByRole('searchbox', { name: 'Filter the library' });
  const tick = (name) => page.getByRole('checkbox', { name: `Ask about ${name}.pdf` });
  await count('6 of 8');
  await tick('harbour').uncheck();
  await filter.fill('note');
  await count('5 of 8');

  await tab.pick(harbour);
  await count('6 of 8');
  assert.ok(await tick('harbour').isChecked());
  await filter.fill('zeppelin');
  await page.getByRole('status').getByText('No document matches zeppelin').waitFor();
  await tab.add(orchard);
  await comesIntoSight(tick('orchard'));
});

test('after a deletion by keyboard, the focus is on what is left', async (t) => {
  const tab = await visit(t, { encoder: false });
  const { page } = tab;
  await tab.add(harbour, orchard);
  await tab.ask('What was the keeper paid?');
  const remove = async (menu) => {
    await button(page, menu).press('Enter');
    await page.getByRole('menuitem', { name: 'Delete' }).press('Enter');
    await button(page, 'Delete').press('Enter');
  };
  await remove('Actions for harbour.pdf');
  await hasFocus(button(page, /^orchard/));
  await remove('More for this conversation');
  await hasFocus(page.locator('[part=question]'));
  await remove('Actions for orchard.pdf');
  await hasFocus(page.locator('fr-landing').getByRole('button', { name: 'Open PDFs' }));
});
