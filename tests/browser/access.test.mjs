// Access: axe on every view in both themes, and the main path by keyboard alone.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audit } from './support/audit.mjs';
import { painted } from './support/browsers.mjs';
import { SAMPLE, visit } from './support/harness.mjs';
import {
  button,
  choose,
  connect,
  highlights,
  OVERRUN,
  PHONE,
  showsPage,
  withSample,
} from './support/interface.mjs';
import { textPdf } from './support/pdfs.mjs';

const REPLY = ({
  cite,
}) => `## Cause\n\nThe silt held chromium ${cite('chromium')}. It weighed 77 tonnes ${cite('18,000')}.

| Work | Cost |\n|---|---|\n| Weir | $x^2$ |\n\n- one\n- two`;

for (const colorScheme of ['light', 'dark']) {
  const options = { encoder: false, colorScheme, reducedMotion: 'reduce' };

  test(`axe finds no fault on a desktop, in the ${colorScheme} theme`, async (t) => {
    const tab = await visit(t, options);
    const { page } = tab;
    await audit(page, 'the landing page');

    await button(page, 'Settings').click();
    // A worker supplies the providers.
    await page.locator('[name=provider] [value=ollama]').waitFor({ state: 'attached' });
    for (const name of ['Model', 'General', 'Library']) {
      await page.getByRole('tab', { name }).click();
      await audit(page, `the ${name} settings`);
    }
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });

    await tab.add(await textPdf('locked.pdf', ['Hidden.'], { userPassword: 'sesame' }));
    await tab.reader((reader) => reader.notify('Something failed.', 'error', 'Try this.'));
    await button(page, 'Unlock').waitFor();
    await audit(page, 'the password form and a notice');
    await button(page, 'Dismiss').click();

    await tab.add(SAMPLE);
    await page.locator('fr-page .text').first().waitFor();
    await audit(page, 'a new conversation');

    await tab.ask(OVERRUN);
    await connect(t, tab, REPLY);
    await tab.ask(OVERRUN);
    await page.locator('[part=citation]').last().click();
    await button(page, /passages on/)
      .last()
      .click();
    await button(page, 'Why this answer').last().click();
    await button(page, 'Outline').click();
    await button(page, 'Find').click();
    await page.locator('math').waitFor();
    await page.locator('fr-map li button').first().waitFor();
    await page.evaluate(painted);
    await page.locator('fr-map li button').first().hover();
    await page.getByRole('tooltip').waitFor();
    await audit(page, 'answers, the map, a preview, the outline and find');

    await button(page, 'More for this document').click();
    await page.locator('[role=menuitem]:focus').waitFor();
    await audit(page, 'a menu');
    await page.keyboard.press('Escape');
    await choose(page, 'Actions for sample.pdf', 'Delete');
    await page.getByRole('dialog').waitFor();
    await audit(page, 'a prompt');
  });

  test(`axe finds no fault on a phone, in the ${colorScheme} theme`, async (t) => {
    const tab = await withSample(t, { ...options, ...PHONE });
    await tab.ask(OVERRUN);
    for (const name of ['Ask', 'Document', 'Library']) {
      await button(tab.page.getByRole('navigation'), name).tap();
      await audit(tab.page, `the ${name} tab`);
    }
  });
}

test('the keyboard alone opens, asks, follows a citation and uses the viewer', async (t) => {
  const { page } = await visit(t, { encoder: false });
  const { keyboard } = page;
  const hasFocus = (locator) => locator.evaluate((element) => element.matches(':focus'));
  const tabTo = async (locator, key = 'Tab') => {
    await locator.waitFor();
    for (let presses = 0; !(await hasFocus(locator)); presses++) {
      assert.ok(presses < 60, `${locator} cannot be reached`);
      await keyboard.press(key);
    }
  };

  await tabTo(button(page, 'Try the sample report'));
  await keyboard.press('Enter');
  await page.locator('fr-page .text').first().waitFor();
  await keyboard.press('/');
  await page.locator('[part=question]:focus').waitFor();
  await keyboard.type(OVERRUN);
  await keyboard.press('Enter');
  await page.getByRole('status').filter({ hasText: 'The answer is ready' }).waitFor();

  await tabTo(page.locator('[part=citation][aria-description*=chromium]').first(), 'Shift+Tab');
  await page.getByRole('tooltip').waitFor();
  await keyboard.press('Enter');
  await highlights(page, 11, /chromium/);

  await tabTo(button(page, 'Outline'), 'Shift+Tab');
  await keyboard.press('Enter');
  await page.locator('fr-outline button:focus').waitFor();
  for (const key of ['Home', 'ArrowDown', 'Enter']) await keyboard.press(key);
  await showsPage(page, '2');
  await keyboard.press('Escape');

  await tabTo(button(page, 'More for this document'), 'Shift+Tab');
  await keyboard.press('Enter');
  await page.locator('[role=menuitem]:focus', { hasText: 'Ask about this page' }).waitFor();
  await keyboard.press('Enter');
  await page.locator('[part=question]:focus').waitFor();
  await page.locator('fr-composer', { hasText: 'Page 2' }).waitFor();
});
