// What the user typed or chose is not lost to the next thing that they do, in this tab or another.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { KEY } from '../providers/suite.mjs';
import { openForm, serve } from './support/form.mjs';
import { visit } from './support/harness.mjs';
import { button, connect, eventually, OVERRUN, withSample } from './support/interface.mjs';
import { withResolvers } from './support/promises.mjs';

test('choosing nobody keeps the address and the model, and a new model the context', async (t) => {
  const server = await serve(t, 'compatible');
  const tab = await visit(t, { encoder: false });
  let form = await openForm(tab);
  await form.choose(server);
  await form.enter('context', '8192');
  await form.enter('model', 'small');
  assert.equal(await form.value('context'), '8192');
  await form.shows('with a context of 8,192 tokens');

  await form.field('provider').selectOption('');
  await tab.reload();
  assert.equal((await tab.state()).settings.config.provider, undefined);
  form = await openForm(tab);
  await form.field('provider').selectOption('compatible');
  const values = await Promise.all(['address', 'model', 'context'].map(form.value));
  assert.deepEqual(values, [server.url, 'small', '8192']);

  // Escape closes the dialog while the field still has the focus.
  await form.field('model').fill('large');
  await tab.page.keyboard.press('Escape');
  await tab.until(({ settings }) => settings.config.provider.model === 'large');
});

test('a key typed before the address is for that, and goes to another only when told', async (t) => {
  const [first, second] = [await serve(t, 'compatible'), await serve(t, 'compatible')];
  const form = await openForm(await visit(t, { encoder: false }));
  await form.field('provider').selectOption('compatible');
  await form.enter('key', KEY);
  await form.enter('address', first.url);
  assert.equal(await form.value('key'), KEY);
  await form.says('on offer');

  for (const address of ['', second.url]) await form.enter('address', address);
  await form.shows(`Your key stays with ${first.url}`);
  await form.press('List models');
  await form.says('needs a key');
  assert.ok(!JSON.stringify(second.requests).includes(KEY));
  await form.press('Use it here too');
  await form.says('on offer');
});

test('a double click on Send asks, and a later click stops', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  const { promise: pause, resolve: finish } = withResolvers();
  const server = await connect(t, tab, () => ({ text: 'It was the silt [1].', pause }));
  await page.locator('[part=question]').fill(OVERRUN);
  await button(page, 'Send').dblclick({ delay: 60 });
  await page.locator('[part=answer][aria-busy=true]', { hasText: 'silt' }).waitFor();
  finish();
  await page.locator('[part=answer][aria-busy=false]').waitFor();
  assert.deepEqual(
    (await tab.turns()).map(({ status }) => status),
    ['done'],
  );

  server.script = () => ({ text: 'It was', fault: 'hang' });
  await page.locator('[part=question]').fill(OVERRUN);
  await page.keyboard.press('Enter');
  await button(page, 'Stop').click({ delay: 500 });
  await page.getByText('Stopped before it was finished').waitFor();
});

test('what one tab sets, another shows and does not undo', async (t) => {
  const first = await withSample(t, { colorScheme: 'light' });
  const second = await first.newTab();
  const general = async ({ page }) => {
    await button(page, 'Settings').click();
    await page.getByRole('tab', { name: 'General' }).click();
  };
  await Promise.all([first, second].map(general));
  await first.page.getByLabel('Theme').selectOption('Dark');
  await first.page.getByLabel('Choose evidence by').selectOption('topk');
  await second.page.locator('html[data-theme=dark]').waitFor();
  for (const [label, value] of Object.entries({ Theme: 'dark', 'Choose evidence by': 'topk' })) {
    await eventually(async () =>
      assert.equal(await second.page.getByLabel(label).inputValue(), value),
    );
  }
  await second.page.getByLabel('Run the search model on').selectOption('cpu');
  await second.page.keyboard.press('Escape');
  await button(second.page, 'Library').click();
  await button(first.page, 'Close settings').click();
  await first.page.locator('fr-library').waitFor({ state: 'hidden' });

  await second.saved();
  await first.reload();
  const { backend, config } = (await first.state()).settings;
  assert.deepEqual([backend, config.selector], ['cpu', 'topk']);
  await first.page.locator('html[data-theme=dark]').waitFor();
});

test('a remembered key that one tab replaces is replaced in the other', async (t) => {
  const server = await serve(t, 'openai');
  const first = await visit(t, { encoder: false });
  const form = await openForm(first);
  await form.choose(server);
  await form.field('remember').check();
  await form.enter('key', 'sk-old');
  await first.saved();

  const other = await openForm(await first.newTab());
  await other.enter('key', KEY);
  await first.page.waitForFunction((key) => JSON.stringify(localStorage).includes(key), KEY);
  await form.press('List models');
  await form.says('on offer');
});
