// What a browser test starts from: the built site in a new profile of Chromium.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after } from 'node:test';
import { launchChromium, saveData } from './browsers.mjs';
import { DIST, Site } from './site.mjs';
import { Tab } from './tab.mjs';

export const SAMPLE = join(DIST, 'sample.pdf');

let launched;
const shared = () => {
  launched ??= launchChromium();
  return launched;
};
after(async () => (await launched)?.close());

/** Runs first in a page. That notice would come at any moment, and cover what a test aims at. */
async function dismissEncoderNotice() {
  await customElements.whenDefined('fr-app');
  const { reader } = document.querySelector('fr-app');
  reader.subscribe(({ encoder, notices }) => {
    const notice = notices.find(({ message }) => message === encoder?.error?.message);
    if (notice) reader.dismiss(notice.id);
  });
}

/**
 * Opens the app, closes it when the test ends, and fails the test on any uncaught error. Returns
 * a `Tab` that also has its `site`, its `context` and `newTab()`.
 *
 * - `query`: what follows the site's address
 * - `encoder: false` withholds the encoder, which makes a test much quicker
 * - `reader: true` lets the reader's models load, which makes it slower
 * - `browser`: the promise of another browser than the shared one
 * - `before({ site, context })` runs before the page loads
 * - anything else is an option of the Playwright context, such as `viewport` or `colorScheme`
 */
export async function visit(
  t,
  { query = '', encoder = true, reader = false, before, browser = shared(), ...options } = {},
) {
  const site = await Site.start();
  const context = await (await browser).newContext({ locale: 'en-GB', ...options });
  if (!reader) await context.addInitScript(saveData);
  if (!encoder) {
    site.withhold(/^encoder\/.*\.bin$/);
    await context.addInitScript(dismissEncoderNotice);
  }
  const tabs = [];
  t.after(async () => {
    await context.close();
    site.close();
    const errors = tabs.flatMap((tab) => tab.errors);
    assert.deepEqual(errors, []);
  });

  const newTab = async (query = '') => {
    const tab = Object.assign(new Tab(await context.newPage()), { site, context, newTab });
    tabs.push(tab);
    await tab.goto(site.url + query);
    return tab;
  };
  await before?.({ site, context });
  return newTab(query);
}
