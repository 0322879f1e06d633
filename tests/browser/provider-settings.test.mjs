// Choosing a model, and what becomes of its key.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { MODEL, ScriptedServer } from '../providers/server.mjs';
import { chromium, KEY, WEIR } from '../providers/suite.mjs';
import { SAMPLE, visit } from './support/harness.mjs';

async function start(t, kind, script = chromium) {
  const server = await ScriptedServer.start(kind, script);
  server.key = KEY;
  t.after(() => server.close());
  return server;
}

async function openForm({ page }) {
  await page.getByRole('button', { name: 'Settings', exact: true }).click();
  await page.getByRole('tab', { name: 'Model' }).click();
  const form = page.locator('fr-provider-settings');
  const field = (name) => form.locator(`[name=${name}]`);
  return {
    field,
    press: (name) => form.getByRole('button', { name }).click(),
    says: (words) => form.getByRole('status').filter({ hasText: words }).waitFor(),
    async enter(name, value) {
      if (!(await field(name).isVisible())) await form.getByText('Advanced').click();
      await field(name).fill(value);
      await field(name).blur();
    },
    async choose({ provider }) {
      await field('provider').selectOption(provider.kind);
      await field('key').waitFor();
      await this.enter('address', provider.base_url);
    },
  };
}

const stored = ({ page }, area) =>
  page.evaluate((area) => JSON.stringify({ ...window[area] }), area);

test('each provider’s models are listed, and the connection is tested', async (t) => {
  const form = await openForm(await visit(t, { encoder: false }));
  for (const kind of ['openai', 'anthropic', 'gemini', 'openrouter', 'ollama', 'compatible']) {
    const server = await start(t, kind, () => 'OK');
    await form.choose(server);
    await form.enter('key', 'sk-wrong');
    await form.says('rejected the key');
    await form.enter('key', KEY);
    await form.says('1 model is on offer');
    assert.equal(await form.field('model').inputValue(), MODEL);
    await form.press('Test the connection');
    await form.says(`It works: ${MODEL} replied`);
  }
});

test('a key lasts for the tab unless it is remembered', async (t) => {
  const server = await start(t, 'openai');
  const tab = await visit(t, { encoder: false });
  await tab.add(SAMPLE);
  let form = await openForm(tab);
  await form.choose(server);
  await form.enter('key', KEY);
  await form.says('on offer');

  await tab.reload();
  assert.equal((await tab.ask(WEIR)).answer.model, MODEL);
  assert.ok(!(await stored(tab, 'localStorage')).includes(KEY));
  assert.ok(!JSON.stringify(await tab.state()).includes(KEY));
  const other = await tab.newTab();
  assert.equal((await other.ask(WEIR)).error.code, 'bad_key');

  form = await openForm(tab);
  await form.field('remember').check();
  assert.equal((await other.ask(WEIR)).answer.model, MODEL);
  await form.field('remember').uncheck();
  assert.ok(!(await stored(tab, 'localStorage')).includes(KEY));
});

test('a key does not follow a change of address or provider', async (t) => {
  const [first, second] = [await start(t, 'compatible'), await start(t, 'compatible')];
  const form = await openForm(await visit(t, { encoder: false }));
  await form.choose(first);
  await form.enter('key', KEY);
  await form.says('on offer');

  await form.choose(second);
  await form.press('List models');
  await form.says('needs a key');
  await form.choose({ provider: { ...first.provider, kind: 'openai' } });
  assert.equal(await form.field('key').inputValue(), '');
  assert.ok(second.requests.length > 0 && !JSON.stringify(second.requests).includes(KEY));
});

/** OpenRouter's two pages of a sign-in. It gives the key only for the right verifier. */
function offerSignIn(server) {
  let challenge;
  server.key = undefined;
  server.pages['/auth'] = ({ url }, response) => {
    const query = new URL(url, server.origin).searchParams;
    challenge = query.get('code_challenge');
    response.writeHead(302, { location: `${query.get('callback_url')}?code=granted` }).end();
  };
  server.pages['/api/v1/auth/keys'] = ({ body }) => {
    const proof = createHash('sha256').update(body.code_verifier).digest('base64url');
    return body.code === 'granted' && proof === challenge ? { key: KEY } : undefined;
  };
}

test('signing in to OpenRouter gives a key, to the tab that began it alone', async (t) => {
  const server = await start(t, 'openrouter');
  offerSignIn(server);
  const tab = await visit(t, { encoder: false });
  const form = await openForm(tab);
  await form.choose(server);
  await form.press('Sign in with OpenRouter');
  await tab.page.getByText('You are signed in to OpenRouter').first().waitFor();
  assert.equal(tab.page.url(), tab.site.url);
  assert.ok((await stored(tab, 'sessionStorage')).includes(KEY));

  const requests = server.requests.length;
  const other = await tab.newTab('?code=granted');
  await other.page.waitForURL(tab.site.url);
  assert.ok(!(await stored(other, 'sessionStorage')).includes(KEY));
  assert.equal(server.requests.length, requests);
});

test('the answer shows while it is still arriving, with a citation that works', async (t) => {
  const { promise: pause, resolve: finish } = withResolvers();
  const server = await start(t, 'ollama', (call) => ({ text: chromium(call), pause }));
  server.key = undefined;
  const tab = await visit(t, { encoder: false });
  await tab.add(SAMPLE);
  await tab.reader(
    (reader, provider) => reader.configure({ config: { provider } }),
    server.provider,
  );
  const asked = tab.ask(WEIR);
  await tab.page.locator('[part~=answer][aria-busy=true] [part~=citation]').first().click();
  await tab.page.locator('[part~=highlight]').first().waitFor();
  finish();
  assert.equal((await asked).status, 'done');
});

function withResolvers() {
  const parts = {};
  parts.promise = new Promise((resolve) => Object.assign(parts, { resolve }));
  return parts;
}
