// What the tests of the interface share: a quick start, and ways to see what a user sees.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { ScriptedServer } from '../../providers/server.mjs';
import { eventually } from './browsers.mjs';
import { SAMPLE, visit } from './harness.mjs';

export { eventually };

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
export const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };
export const OVERRUN = 'Why did the removal of Corran Weir run over budget?';

/** The app with the sample report open and drawn, and no encoder. */
export async function withSample(t, options = {}) {
  const tab = await visit(t, { encoder: false, ...options });
  await tab.add(SAMPLE);
  await tab.page.locator('fr-page .text').first().waitFor({ state: 'attached' });
  return tab;
}

/** Sets a scripted model as the provider. */
export async function connect(t, tab, script) {
  const server = await ScriptedServer.start('compatible', script);
  t.after(() => server.close());
  await tab.reader(
    (reader, provider) => reader.configure({ config: { provider } }),
    server.provider,
  );
  return server;
}

export function button(page, name) {
  return page.getByRole('button', { name, exact: typeof name === 'string' });
}

/** Opens a menu and chooses from it. */
export async function choose(page, menu, item) {
  await button(page, menu).click();
  await page
    .getByRole('menu')
    .getByText(item, { exact: typeof item === 'string' })
    .click();
}

export const sheet = (page, number) => page.locator(`fr-page[data-page="${number}"]`);

export const word = (page, number, text) =>
  sheet(page, number).locator('.text span', { hasText: text }).first();

/** Whether all of an element lies in the window, and is what a pointer would meet at its middle. */
export function isInSight(locator) {
  return locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const met = element.getRootNode().elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return isInside && element.contains(met);
  });
}

export function pageBox(page) {
  return page.getByRole('textbox', { name: 'Page', exact: true });
}

export async function goToPage(page, label) {
  await pageBox(page).fill(label);
  await pageBox(page).press('Enter');
}

export function showsPage(page, label) {
  return eventually(async () => assert.equal(await pageBox(page).inputValue(), label));
}

/** Runs in the browser: the page that a highlight is on, the words under it, and whether it shows. */
export function underHighlight(mark) {
  const sheet = mark.closest('fr-page');
  const lines = [...mark.querySelectorAll('i')].map((line) => line.getBoundingClientRect());
  const covers = (box, { x, y, width, height }) =>
    x + width / 2 > box.left &&
    x + width / 2 < box.right &&
    y + height / 2 > box.top &&
    y + height / 2 < box.bottom;
  const words = [...sheet.querySelectorAll('.text span')]
    .filter((word) => lines.some((line) => covers(line, word.getBoundingClientRect())))
    .map((word) => word.textContent.trim());
  const inView = covers(
    sheet.closest('.view').getBoundingClientRect(),
    mark.getBoundingClientRect(),
  );

  // The share of dark pixels under the first line proves that it lies over print.
  const canvas = sheet.querySelector('canvas');
  const frame = canvas.getBoundingClientRect();
  const ratio = canvas.width / frame.width;
  const [{ x, y, width, height }] = lines;
  const context = new OffscreenCanvas(width * ratio + 1, height * ratio + 1).getContext('2d');
  context.drawImage(canvas, (frame.x - x) * ratio, (frame.y - y) * ratio);
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const dark = data.filter((value, at) => at % 4 === 0 && value < 150 && data[at + 3] > 0).length;
  return {
    page: Number(sheet.dataset.page),
    words: words.join(' '),
    inView,
    ink: (4 * dark) / data.length,
  };
}

/** Waits until the highlight shows over printed words that match, and returns them. */
export function highlights(page, number, pattern) {
  return eventually(async () => {
    const seen = await page.locator('[part=highlight]').evaluate(underHighlight);
    assert.equal(seen.page, number);
    assert.match(seen.words, pattern);
    assert.ok(seen.inView && seen.ink > 0.01, JSON.stringify(seen));
    return seen.words;
  });
}

/** What the last answer's button copies. It says so too briefly to be polled for, so it is watched. */
export async function copied(page) {
  const copy = page
    .locator('fr-turn')
    .last()
    .getByRole('button', { name: /^Cop(y|ied)/ });
  await copy.and(button(page, 'Copy with references')).evaluate((element) => {
    window.saidCopied = false;
    const note = () => {
      window.saidCopied ||= element.ariaLabel === 'Copied';
    };
    new MutationObserver(note).observe(element, { attributes: true });
  });
  await copy.click();
  await eventually(async () => assert.ok(await page.evaluate(() => window.saidCopied)));
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The name and text of the file that an action downloads. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return {
    name: download.suggestedFilename(),
    text: await readFile(await download.path(), 'utf8'),
  };
}
