// The main path in Firefox, which has no WebGPU.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchFirefox, PATIENCE_MS, painted } from './support/browsers.mjs';
import { SAMPLE } from './support/harness.mjs';
import { eventually, OVERRUN, underHighlight } from './support/interface.mjs';
import { Site } from './support/site.mjs';

test('Firefox opens a PDF, embeds it, answers, highlights and draws the map', async (t) => {
  const site = await Site.start();
  t.after(() => site.close());
  const browser = await launchFirefox();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.setDefaultTimeout(PATIENCE_MS);
  // Puppeteer's own waiting does not notice changes inside shadow roots.
  const find = (selector) =>
    eventually(async () => (await page.$(`fr-app >>> ${selector}`)) ?? assert.fail(selector));
  const click = async (selector) => {
    const element = await find(selector);
    await page.evaluate(painted);
    await element.click();
  };
  const state = () =>
    page
      .evaluate(() => JSON.stringify(document.querySelector('fr-app').reader.state))
      .then(JSON.parse);

  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(site.url);
  await (await find('input[type=file]')).uploadFile(SAMPLE);
  await eventually(async () => assert.equal((await state()).documents[0].busy, false));
  const { phase, backend } = (await state()).encoder;
  assert.deepEqual([phase, backend], ['ready', 'cpu']);
  await eventually(async () => assert.equal((await state()).reader.phase, 'ready'));

  await (await find('[part=question]')).type(OVERRUN);
  await page.keyboard.press('Enter');
  await find('[part=answer][aria-busy=false]');
  await click('[part=citation][aria-description*=chromium]');
  await eventually(async () => {
    const seen = await (await find('[part=highlight]')).evaluate(underHighlight);
    assert.match(seen.words, /contaminated with chromium/);
    assert.ok(seen.page === 11 && seen.inView && seen.ink > 0.01, JSON.stringify(seen));
  });

  await click('button.why');
  await find('.chart li button.cited');

  await page.evaluate(() => document.querySelector('fr-app').reader.saved());
  await page.reload();
  await find('[part=citation][aria-description*=chromium]');
  assert.deepEqual(errors, []);
});
