// The main path, as a user takes it: open a PDF, ask, click the citation and see the highlight.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PATIENCE_MS } from './support/browsers.mjs';
import { visit } from './support/harness.mjs';
import { drawnPdf } from './support/pdfs.mjs';

const QUESTION = 'How much does the tenor bell weigh?';
const SENTENCE = 'The tenor bell weighs 940 kilograms.';
const [PAGE, WIDTH] = [7, 612];
/** Where the sentence is printed, in points. */
const printed = { x0: 72, y0: 520, y1: 532 };

const tower = await drawnPdf('tower.pdf', (pdf) => {
  const parts = ['crypt', 'nave', 'font', 'organ', 'porch', 'roof', 'stair', 'vestry'];
  for (const [index, part] of parts.entries()) {
    pdf
      .addPage()
      .fontSize(12)
      .text(`The ${part} was last repaired in ${1880 + 7 * index}.`);
    if (index + 1 !== PAGE) continue;
    pdf.text('Visitors may climb to the parapet on Sundays.', 72, 470);
    pdf.text(SENTENCE, printed.x0, printed.y0);
    printed.x1 = printed.x0 + pdf.widthOfString(SENTENCE);
  }
});

/** Runs in the page. Once the highlight is in view over ink, gives its page and its box there. */
async function measure(mark, width) {
  const sheet = mark.closest('fr-page');
  for (; ; await new Promise(requestAnimationFrame)) {
    const [box, page] = [mark, sheet].map((element) => element.getBoundingClientRect());
    const at = (scale) => ({
      x0: ((box.left - page.left) * scale) / page.width,
      x1: ((box.right - page.left) * scale) / page.width,
      y0: ((box.top - page.top) * scale) / page.width,
      y1: ((box.bottom - page.top) * scale) / page.width,
    });
    const canvas = sheet.querySelector('canvas');
    // A canvas is one pixel wide until its page is drawn.
    if (!(canvas?.width > 1) || box.top < 0 || box.bottom > innerHeight) continue;
    const { x0, y0, x1, y1 } = at(canvas.width);
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const pixels = new Uint32Array(copy.getImageData(x0, y0, x1 - x0, y1 - y0).data.buffer);
    const isInk = (pixel) => pixel >>> 24 > 0 && (pixel & 255) < 128;
    if (pixels.some(isInk)) return { page: Number(sheet.dataset.page), ...at(width) };
  }
}

function assertOverSentence({ page, ...box }) {
  assert.equal(page, PAGE);
  for (const [side, expected] of Object.entries(printed)) {
    assert.ok(Math.abs(box[side] - expected) < 4, `${side} is ${box[side]}, not ${expected}`);
  }
}

const limit = { timeout: 2 * PATIENCE_MS };

test('in Chromium, a citation leads to a highlight over the quoted words', limit, async (t) => {
  const tab = await visit(t);
  await tab.pick(tower);
  await tab.page.locator('[part~=question]').fill(QUESTION);
  await tab.page.locator('[part~=question]').press('Enter');
  const answer = tab.page.locator('[part~=answer][aria-busy=false]');
  await answer.getByText(SENTENCE).first().waitFor();
  await answer.locator('[part~=citation]').first().click();
  assertOverSentence(await tab.page.locator('[part~=highlight]').evaluate(measure, WIDTH));
});
