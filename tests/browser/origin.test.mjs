// Browsers give a whole origin one storage, but its copies of the app and its widget share nothing.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import sirv from 'sirv';
import { folderOf, index, PAGES } from '../widget/support/sites.mjs';
import { visit } from './support/harness.mjs';
import { button } from './support/interface.mjs';
import { harbour } from './support/pdfs.mjs';
import { OTHER_BASE } from './support/site.mjs';

const KEY = 'sk-of-the-app';

async function keyField(tab) {
  await tab.reader((reader) => reader.configure({ config: { provider: { kind: 'compatible' } } }));
  await button(tab.page, 'Settings').click();
  return tab.page.locator('[name=key]');
}

async function withRememberedKey(t, options) {
  const tab = await visit(t, { encoder: false, serviceWorkers: 'block', ...options });
  await tab.reader((reader) => reader.configure({ remember_keys: true }));
  await (await keyField(tab)).fill(KEY);
  return tab;
}

test('two copies of the app share no library, key or preference', async (t) => {
  const one = await withRememberedKey(t);
  await one.page.getByRole('tab', { name: 'General' }).click();
  await one.page.getByLabel('Theme').selectOption('dark');
  await one.add(harbour);
  await one.idle();

  const two = await one.newTab();
  await two.goto(one.site.origin + OTHER_BASE);
  const { documents, settings } = await two.state();
  assert.deepEqual([documents, settings.remember_keys], [[], false]);
  assert.equal(await two.page.locator('html').getAttribute('data-theme'), 'system');
  assert.equal(await (await keyField(two)).inputValue(), '');
  assert.deepEqual(await two.notices(), []);
});

test('the widget neither sees nor deletes the app’s key', async (t) => {
  const folder = folderOf(t, PAGES);
  index(folder, '--visitor-keys');
  const docs = sirv(folder, { dev: true });
  const before = ({ site }) => site.routes.push([/^(guide|flowreader)\//, docs]);
  const tab = await withRememberedKey(t, { before });

  const { page } = tab;
  await page.goto(`${tab.site.url}guide/brewing.html`);
  await page.locator('[part=launcher]').click();
  await button(page, 'Use your own model').click();
  await page.locator('[name=provider]').selectOption('compatible');
  assert.equal(await page.locator('[name=key]').inputValue(), '');
  await page.locator('[name=key]').fill('sk-of-the-widget');

  const app = await tab.newTab();
  assert.equal(await (await keyField(app)).inputValue(), KEY);
});
