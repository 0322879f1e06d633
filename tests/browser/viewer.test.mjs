// The viewer: drawing, moving about, finding, and pointing at a place to ask about it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { painted } from './support/browsers.mjs';
import { visit } from './support/harness.mjs';
import {
  button,
  CLIPBOARD,
  choose,
  eventually,
  goToPage,
  pageBox,
  sheet,
  showsPage,
  withSample,
  word,
} from './support/interface.mjs';
import { rawPdf, stream, textPdf } from './support/pdfs.mjs';

/** Each drawn canvas's pixels, and how many of them fall on one of the screen's. */
function canvases(locator) {
  return locator.locator('canvas').evaluateAll((all) =>
    all
      .filter(({ width }) => width > 1)
      .map((canvas) => ({
        pixels: canvas.width * canvas.height,
        density: canvas.width / canvas.getBoundingClientRect().width / devicePixelRatio,
      })),
  );
}

function isSharp(locator) {
  return eventually(async () => {
    const drawn = await canvases(locator);
    assert.ok(Math.abs(drawn.at(-1).density - 1) < 0.002, JSON.stringify(drawn));
    return drawn;
  });
}

test('only the pages near the view exist, however long the document', async (t) => {
  const tab = await visit(t, { encoder: false });
  const { page } = tab;
  await tab.add(
    await textPdf(
      'long.pdf',
      Array.from({ length: 400 }, (_, at) => `Leaf${at + 1} of many.`),
    ),
  );
  for (const number of [200, 400, 1]) {
    await goToPage(page, `${number}`);
    await word(page, number, `Leaf${number}`).waitFor();
    await isSharp(sheet(page, number));
    assert.ok((await page.locator('fr-page').count()) <= 5);
  }
});

test('a page number that is being typed outlasts a redraw and a scroll', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  const [{ id }] = (await tab.state()).documents;
  await goToPage(page, '3');
  await page.locator('#total', { hasText: '5 of 12' }).waitFor();

  await pageBox(page).fill('8');
  await tab.reader((reader, id) => reader.rename(id, 'Renamed.pdf'), id);
  await page.getByRole('heading', { name: 'Renamed' }).waitFor();
  assert.equal(await pageBox(page).inputValue(), '8');
  await page.getByRole('document', { name: 'Pages' }).evaluate((view) => view.scrollTo(0, 0));
  await page.locator('#total', { hasText: '1 of 12' }).waitFor();
  assert.equal(await pageBox(page).inputValue(), '8');
  await pageBox(page).press('Enter');
  await page.locator('#total', { hasText: '10 of 12' }).waitFor();

  // With nothing typed, the box follows the pages, whether or not it has the focus.
  await pageBox(page).focus();
  await page.getByRole('document', { name: 'Pages' }).evaluate((view) => view.scrollTo(0, 0));
  await showsPage(page, 'i');
});

test('leaving the page box goes to its page, unless by Escape or there is none', async (t) => {
  const { page } = await withSample(t);
  for (const [typed, key] of [
    ['3', 'Tab'],
    ['8', 'Escape'],
    ['no such page', 'Enter'],
  ]) {
    await pageBox(page).fill(typed);
    await pageBox(page).press(key);
    await showsPage(page, '3');
    await page.locator('#total', { hasText: '5 of 12' }).waitFor();
  }
});

test('zooming keeps the place and stays sharp, with bounded pixels', async (t) => {
  const { page } = await withSample(t, { deviceScaleFactor: 2 });
  await goToPage(page, '3');
  await isSharp(sheet(page, 5));

  await choose(page, /^Zoom \d/, '100%');
  await eventually(async () => assert.equal((await sheet(page, 5).boundingBox()).width, 793));
  await page.getByRole('document', { name: 'Pages' }).focus();
  for (let step = 0; step < 6; step++) await page.keyboard.press('+');
  await button(page, 'Zoom 600%').waitFor();
  await showsPage(page, '3');
  for (const { pixels } of await isSharp(sheet(page, 5))) assert.ok(pixels < 6.1e6);

  await choose(page, /^Zoom \d/, 'Fit page');
  await eventually(async () => {
    const [inner, outer] = [
      await sheet(page, 5).boundingBox(),
      await page.getByRole('document', { name: 'Pages' }).boundingBox(),
    ];
    assert.ok(inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height);
  });
});

test('printed labels, the outline and links lead to their pages, and back', async (t) => {
  const { page } = await withSample(t);
  await showsPage(page, 'i');
  await goToPage(page, 'II');
  await showsPage(page, 'ii');
  assert.equal(await page.locator('#total').innerText(), '2 of 12');

  await sheet(page, 2).getByRole('link', { name: 'Go to page 8' }).click();
  await showsPage(page, '8');
  await button(page, 'Back to page ii').click();
  await showsPage(page, 'ii');

  await button(page, 'Outline').click();
  await button(page, /3\.2 Eels/).click();
  await showsPage(page, '4');
  await word(page, 6, 'bristles').waitFor();
});

test('a web link opens apart from the app, and a script link is no link', async (t) => {
  const tab = await visit(t, { encoder: false });
  const link = (y, uri) =>
    `<< /Subtype /Link /Rect [50 ${y} 200 ${y + 20}] /A << /S /URI /URI (${uri}) >> >>`;
  const font =
    '/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>';
  const address = `${tab.site.url}icon.svg`;
  await tab.add(
    rawPdf('links.pdf', [
      '<< /Type /Catalog /Pages 2 0 R >>',
      '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 300 300] /Contents 4 0 R ${font}
        /Annots [${link(200, address)} ${link(100, 'javascript:void 0')}] >>`,
      stream('BT /F 12 Tf 50 205 Td (Two links are on this page) Tj ET'),
    ]),
  );
  const links = sheet(tab.page, 1).getByRole('link');
  const [opened] = await Promise.all([tab.context.waitForEvent('page'), links.click()]);
  await opened.waitForURL(address);
  assert.equal(await opened.evaluate(() => window.opener), null);
});

test('find counts the matches and steps through them', async (t) => {
  const { page } = await withSample(t);
  await page.keyboard.press('Control+f');
  const box = page.getByRole('searchbox', { name: 'Find in this document' });
  const tally = page.locator('fr-find [role=status]');
  await box.fill('TANNERY');
  await tally.filter({ hasText: '1 of 2' }).waitFor();
  await showsPage(page, '2');
  await box.press('Enter');
  await showsPage(page, '9');
  await eventually(async () => {
    const [mark, printed] = [
      await page.locator('.match.current').boundingBox(),
      await word(page, 11, 'tannery').boundingBox(),
    ];
    assert.ok(Math.abs(mark.x - printed.x) < 2 && Math.abs(mark.y - printed.y) < 2);
  });

  await box.fill('zeppelin');
  await tally.filter({ hasText: 'No matches' }).waitFor();
  await box.press('Escape');
  await box.waitFor({ state: 'detached' });
});

test('selected words can be copied and asked about', async (t) => {
  const tab = await withSample(t, CLIPBOARD);
  const { page } = tab;
  await goToPage(page, '9');
  await showsPage(page, '9');
  await word(page, 11, 'Nearly').waitFor();
  await page.evaluate(painted);
  const [from, to] = [
    await word(page, 11, 'Nearly').boundingBox(),
    await word(page, 11, 'summer').boundingBox(),
  ];
  await page.mouse.move(from.x + 1, from.y + from.height / 2);
  await page.mouse.down();
  await page.mouse.move(to.x + to.width - 1, to.y + to.height / 2, { steps: 8 });
  await page.mouse.up();
  await page.keyboard.press('Control+c');
  const words =
    'Nearly a third of the saplings planted in the spring of 2022 died in that summer’s';
  await eventually(async () =>
    assert.equal((await page.evaluate(() => navigator.clipboard.readText())).trim(), words),
  );

  await button(page, 'Ask about this').click();
  assert.equal(await page.locator('fr-composer q').innerText(), words);
  const { focus } = await tab.ask('What does this mean?');
  assert.equal(focus.page, 11);
  assert.match((await tab.engineAnswer()).selection.evidence[0].text, /saplings/);
});

test('a selection outlasts the OCR of another page', async (t) => {
  let release;
  const before = ({ site }) => {
    release = site.stall(/^ocr\//);
  };
  const tab = await withSample(t, { serviceWorkers: 'block', before });
  await goToPage(tab.page, '9');
  await showsPage(tab.page, '9');
  await word(tab.page, 11, 'Nearly').dblclick();
  await button(tab.page, 'Ask about this').waitFor();
  release();
  const [{ id, revision }] = await tab.idle();
  assert.ok(revision > 1);
  // The viewer asked for its pages before this.
  await tab.reader((reader, id) => reader.page(id, 11), id);
  await tab.page.evaluate(painted);
  await button(tab.page, 'Ask about this').click();
  assert.equal(await tab.page.locator('fr-composer q').innerText(), 'Nearly');
});

/** Safari 17 shows a selection in a shadow root only to `getComposedRanges(...roots)`. */
function selectAsSafari17() {
  const { getComposedRanges } = Selection.prototype;
  delete ShadowRoot.prototype.getSelection;
  Selection.prototype.getComposedRanges = function (...shadowRoots) {
    if (shadowRoots.every((root) => root instanceof ShadowRoot)) {
      return getComposedRanges.call(this, { shadowRoots });
    }
    throw new TypeError('Argument 1 must be an instance of ShadowRoot');
  };
}

test('words can be selected with the older form of getComposedRanges', async (t) => {
  const before = ({ context }) => context.addInitScript(selectAsSafari17);
  const { page } = await withSample(t, { before });
  await word(page, 1, 'Tarrow').dblclick();
  await button(page, 'Ask about this').click();
  assert.match(await page.locator('fr-composer q').innerText(), /Tarrow/);
});

test('a dragged region can be asked about', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await goToPage(page, '4');
  await showsPage(page, '4');
  await button(page, 'Ask about a region').click();
  await page.evaluate(painted);
  const { x, y, width } = await sheet(page, 6).boundingBox();
  const at = (across, down) => [x + (across * width) / 595, y + (down * width) / 595];
  await page.mouse.move(...at(450, 400));
  await page.mouse.down();
  await page.mouse.move(...at(150, 200), { steps: 3 });
  await page.mouse.up();

  await page.locator('fr-composer', { hasText: 'Page 4, as marked' }).waitFor();
  const { question, focus, evidence } = await tab.ask('');
  assert.equal(question, 'Explain this.');
  const { x0, y0, x1, y1 } = focus.rect;
  assert.deepEqual(
    [x0, y0, x1, y1].map((edge) => Math.round(edge / 10) * 10),
    [150, 200, 450, 400],
  );
  assert.equal(evidence.passages[0].modality, 'figure');
});

test('the layout view draws each block with its kind and order', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await goToPage(page, '8');
  await choose(page, 'More for this document', 'Show layout analysis');
  const tags = sheet(page, 10).locator('.block b');
  await tags.first().waitFor();
  const { blocks } = await tab.reader((reader) => reader.page(reader.state.documents[0].id, 10));
  const texts = await tags.allInnerTexts();
  assert.deepEqual(
    texts.map(Number.parseFloat),
    blocks.map((_, at) => at + 1),
  );
  assert.match(texts.join('\n'), /heading 1[\s\S]*table 8×4/);
});
