// The form that chooses a model, and a server to choose.

import { chromium } from '../../providers/questions.mjs';
import { ScriptedServer } from '../../providers/server.mjs';
import { KEY } from '../../providers/suite.mjs';

/** One that needs `KEY`. */
export async function serve(t, kind, script = chromium) {
  const server = await ScriptedServer.start(kind, script);
  server.key = KEY;
  t.after(() => server.close());
  return server;
}

export async function openForm({ page }) {
  await page.getByRole('button', { name: 'Settings', exact: true }).click();
  await page.getByRole('tab', { name: 'Model' }).click();
  const form = page.locator('fr-provider-settings');
  const field = (name) => form.locator(`[name=${name}]`);
  // The kinds of provider, and with them the fields, come from a worker.
  await field('provider').locator('[value=ollama]').waitFor({ state: 'attached' });
  const reveal = async (name) => {
    await field(name).waitFor({ state: 'attached' });
    if (!(await field(name).isVisible())) await form.getByText('Advanced').click();
    return field(name);
  };
  return {
    field,
    reveal,
    shows: (words) => form.getByText(words).waitFor(),
    /** Its value, once the form has been drawn again. */
    async value(name) {
      await form.evaluate((element) => element.updateComplete);
      return field(name).inputValue();
    },
    press: (name) => form.getByRole('button', { name }).click(),
    says: (words) => form.getByRole('status').filter({ hasText: words }).waitFor(),
    async enter(name, value) {
      await (await reveal(name)).fill(value);
      await field(name).blur();
    },
    async choose({ provider }) {
      await field('provider').selectOption(provider.kind);
      await form.evaluate((element) => element.updateComplete);
      await this.enter('address', provider.base_url);
    },
  };
}
