// The reader's place: the way back from a jump, the outline's mark, the keys, and touch.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { painted } from './support/browsers.mjs';
import { visit } from './support/harness.mjs';
import {
  button,
  CLIPBOARD,
  eventually,
  goToPage,
  highlights,
  isInSight,
  OVERRUN,
  PHONE,
  pageBox,
  sheet,
  showsPage,
  withSample,
  word,
} from './support/interface.mjs';
import { almanac, drawnPdf, harbour, rawPdf, stream } from './support/pdfs.mjs';

const view = (page) => page.getByRole('document', { name: 'Pages' });
const scrollBy = (page, pixels) => view(page).evaluate((it, by) => it.scrollBy(0, by), pixels);
const scrollTop = (page) => view(page).evaluate((it) => it.scrollTop);
const isAt = (page, top) => eventually(async () => assert.equal(await scrollTop(page), top));

async function withAlmanac(t, options) {
  const tab = await visit(t, { encoder: false, ...options });
  await tab.add(await almanac(30));
  await word(tab.page, 1, 'Dawn1').waitFor({ state: 'attached' });
  return tab;
}

test('a jump from the map or a citation has a way back, to another document too', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await tab.ask(OVERRUN);
  await goToPage(page, '2');
  await scrollBy(page, 90);
  const top = await scrollTop(page);
  await button(page, 'Why this answer').click();
  await page.locator('fr-map button[aria-description*=chromium]').first().click();
  await highlights(page, 11, /chromium/);
  await button(page, 'Back to page 2').click();
  await isAt(page, top);

  await tab.add(harbour);
  await page.getByRole('heading', { name: 'harbour', exact: true }).waitFor();
  await goToPage(page, '2');
  await showsPage(page, '2');
  await page.locator('[part=citation][aria-description*=chromium]').first().click();
  await highlights(page, 11, /chromium/);
  await button(page, 'Back to page 2 of harbour').click();
  await word(page, 2, 'lighthouse').waitFor();
  await showsPage(page, '2');
});

test('so has a search, and a highlight can be cleared', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await page.keyboard.press('Control+f');
  await page.getByRole('searchbox', { name: /Find/ }).fill('tannery');
  await showsPage(page, '2');
  await page.keyboard.press('F3');
  await showsPage(page, '9');
  await button(page, 'Back to page i').click();
  await isAt(page, 0);
  await button(page, 'Close find').click();

  await tab.ask(OVERRUN);
  for (const clear of [
    () => page.keyboard.press('Escape'),
    () => button(page, 'Clear highlight').click(),
    () => view(page).click({ position: { x: 30, y: 30 } }),
  ]) {
    await page.locator('[part=citation][aria-description*=chromium]').first().click();
    await highlights(page, 11, /chromium/);
    await clear();
    await page.locator('[part=highlight]').waitFor({ state: 'detached' });
  }
});

test('typing the number of the page in view goes to its top', async (t) => {
  const { page } = await withAlmanac(t);
  await goToPage(page, '7');
  await showsPage(page, '7');
  const top = await scrollTop(page);
  for (const type of [() => goToPage(page, '7'), () => pageBox(page).press('Enter')]) {
    await scrollBy(page, 200);
    await isAt(page, top + 200);
    await type();
    await isAt(page, top);
  }
  await goToPage(page, '99');
  await showsPage(page, '30');
});

test('the outline marks the entry that was chosen, and then follows the pages', async (t) => {
  // Two share a place, and the last cannot reach the top of the view.
  const entries = [
    ['Boats', 3, 760],
    ['Oars', 3, 760],
    ['Sails', 3, 420],
    ['Nets', 3, 120],
    ['Floats', 4, 700],
    ['Weights', 4, 300],
  ];
  const entry = ([title, leaf, y], at) => `<< /Title (${title}) /Parent 6 0 R
    /Dest [${leaf} 0 R /XYZ 0 ${y} 0] ${at + 1 < entries.length ? `/Next ${at + 8} 0 R` : ''} >>`;
  const leaf = `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 5 0 R
    /Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>`;
  const tab = await visit(t, { encoder: false, viewport: { width: 1600, height: 800 } });
  const { page } = tab;
  await tab.add(
    rawPdf('gear.pdf', [
      '<< /Type /Catalog /Pages 2 0 R /Outlines 6 0 R >>',
      '<< /Type /Pages /Kids [3 0 R 13 0 R 4 0 R] /Count 3 >>',
      leaf,
      leaf,
      stream('BT /F 12 Tf 72 700 Td (All the gear of a small boat) Tj ET'),
      '<< /First 7 0 R /Last 12 0 R >>',
      ...entries.map(entry),
      leaf,
    ]),
  );
  const marks = (title) =>
    page.locator('fr-outline [aria-current=true]', { hasText: title }).waitFor();
  await button(page, 'Outline').click();
  for (const [title] of entries) {
    await button(page, RegExp(title)).click();
    await marks(title);
  }
  await goToPage(page, '3');
  await marks('Floats');
  await button(page, /Sails/).click();
  await scrollBy(page, -30);
  await page.evaluate(painted);
  await marks('Sails');
  await scrollBy(page, 150);
  await marks('Nets');

  await tab.reload();
  await marks('Nets');
});

test('a long outline opens folded, and the way back keeps out of the way', async (t) => {
  const draw = (pdf) => {
    for (let part = 1; part <= 20; part++) {
      pdf.addPage().text(`Part ${part} begins.`);
      const entry = pdf.outline.addItem(`Part ${part}.`);
      for (let at = 1; at <= 8; at++) entry.addItem(`Rule ${part}.${at}`);
    }
  };
  const tab = await visit(t, { encoder: false, viewport: { width: 1600, height: 800 } });
  const { page } = tab;
  await tab.add(await drawnPdf('rules.pdf', draw));
  await goToPage(page, '5');
  await button(page, 'Outline').click();
  const entries = page.locator('fr-outline button');
  await button(page, /Rule 5\.8/).waitFor();
  assert.equal(await entries.count(), 28);
  await button(page, /Part 9\./).press('ArrowRight');
  await button(page, /Rule 9\.1/).click();
  await showsPage(page, '9');

  const back = button(page, 'Back to page 5');
  await goToPage(page, '15');
  await eventually(async () => assert.ok((await back.boundingBox()).width < 50));
  await page.keyboard.press('Alt+ArrowLeft');
  await showsPage(page, '5');
});

test('each tab comes back to its own place, and a deleted document leaves none', async (t) => {
  const first = await withAlmanac(t);
  const [{ id }] = await first.idle();
  await goToPage(first.page, '9');
  await showsPage(first.page, '9');
  await first.ask('When do the boats come home?');
  const second = await first.newTab();
  await goToPage(second.page, '21');
  await showsPage(second.page, '21');
  await second.reader((reader) => reader.openConversation(null));

  await first.reload();
  await showsPage(first.page, '9');
  assert.equal((await first.turns()).length, 1);
  await second.reload();
  await showsPage(second.page, '21');
  assert.deepEqual(await second.turns(), []);

  await first.reader((reader, id) => reader.remove(id), id);
  for (const { page } of [first, second]) {
    const kept = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    await eventually(async () => assert.ok(!(await kept()).includes(id)));
  }
});

test('the keys move the pages with nothing focused, and after a tool was clicked', async (t) => {
  const { page } = await withAlmanac(t);
  await page.keyboard.press('End');
  await showsPage(page, '30');
  await button(page, 'Zoom out').click();
  await page.keyboard.press('Home');
  await isAt(page, 0);
  // A page hears of a scroll only in the frame after it.
  await showsPage(page, '1');
  for (const [key, label] of [
    ['ArrowRight', '2'],
    ['ArrowRight', '3'],
    ['ArrowLeft', '2'],
  ]) {
    await page.keyboard.press(key);
    await showsPage(page, label);
  }
});

test('Tab passes only the links in view, and so keeps the place', async (t) => {
  const draw = (pdf) => {
    for (let number = 1; number <= 9; number++) {
      pdf.addPage().text('See the start', 72, 200, { link: 0 });
    }
  };
  const tab = await visit(t, { encoder: false });
  const { page } = tab;
  await tab.add(await drawnPdf('links.pdf', draw));
  await goToPage(page, '5');
  for (const number of [4, 5, 6]) await sheet(page, number).getByRole('link').waitFor();
  const top = await scrollTop(page);
  await page.keyboard.press('Tab');
  await sheet(page, 5).locator('a:focus').waitFor();
  await page.keyboard.press('Tab');
  await page.locator('fr-splitter:focus').waitFor();
  assert.equal(await scrollTop(page), top);
});

test('“Ask about this” scrolls away with its words, and comes back with them', async (t) => {
  const { page } = await withAlmanac(t);
  const offer = button(page, 'Ask about this');
  await word(page, 1, 'Dawn1').dblclick();
  assert.ok(await isInSight(offer));
  const { y, height } = await offer.boundingBox();
  // Its middle is now at the toolbar's.
  await scrollBy(page, y + height / 2 - 26);
  await eventually(async () => assert.ok(!(await isInSight(offer))));
  assert.ok(await isInSight(pageBox(page)));
  await scrollBy(page, -1000);
  await eventually(async () => assert.ok(await isInSight(offer)));
});

test('on a phone, a long press selects, a double tap zooms, and the tab is kept', async (t) => {
  const tab = await withAlmanac(t, { ...PHONE, ...CLIPBOARD });
  const { page } = tab;
  await button(page, 'Document').tap();
  await button(page, 'Find').tap();
  await page.getByRole('searchbox', { name: /Find/ }).fill('dawn1');
  await page.getByText('1 of 11').waitFor();
  await button(page, 'Next match').tap();
  await showsPage(page, '10');
  await button(page, 'Close find').tap();

  const session = await tab.context.newCDPSession(page);
  const aim = async (text) => {
    await word(page, 10, text).waitFor();
    await page.evaluate(painted);
    const { x, y, width, height } = await word(page, 10, text).boundingBox();
    return { x: Math.round(x + width / 3), y: Math.round(y + height / 2) };
  };
  // Only this emulation of touch knows a long press.
  const finger = { ...(await aim('tide')), button: 'left', clickCount: 1 };
  const touch = (type) =>
    void session.send('Input.emulateTouchFromMouseEvent', { type, ...finger }).catch(() => {});
  await session.send('Emulation.setEmitTouchEventsForMouse', { enabled: true });
  touch('mousePressed');
  await button(page, 'Ask about this').waitFor();
  touch('mouseReleased');
  await session.send('Emulation.setEmitTouchEventsForMouse', { enabled: false });
  await scrollBy(page, 5000);
  await sheet(page, 20).waitFor();
  await scrollBy(page, -5000);
  await button(page, 'Ask about this').tap();
  assert.equal(await page.locator('fr-composer q').innerText(), 'tide');

  await button(page, 'Document').tap();
  const touchPoints = [await aim('tide')];
  // The taps carry their own times, so that a slow machine makes them no further apart.
  for (const [at, type] of ['touchStart', 'touchEnd', 'touchStart', 'touchEnd'].entries()) {
    const timestamp = 1e9 + at * 0.05;
    await session.send('Input.dispatchTouchEvent', { type, timestamp, touchPoints });
  }
  await button(page, 'Zoom 150%').waitFor();
  assert.ok(await isInSight(word(page, 10, 'Dawn10')));

  await tab.reload();
  await button(page, 'Zoom 150%').waitFor();
  await eventually(async () => assert.ok(await isInSight(word(page, 10, 'Dawn10'))));
});
