// Choosing a model, and what becomes of its key.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { chromium, EELS, eels, WEIR } from '../providers/questions.mjs';
import { OLLAMA_CLOUD } from '../providers/quirks.mjs';
import { MODEL } from '../providers/server.mjs';
import { KEY } from '../providers/suite.mjs';
import { openForm, serve } from './support/form.mjs';
import { SAMPLE, visit } from './support/harness.mjs';
import { connect } from './support/interface.mjs';
import { withResolvers } from './support/promises.mjs';

const stored = ({ page }, area) =>
  page.evaluate((area) => JSON.stringify({ ...window[area] }), area);

/** Waits until the settings are in the database, where a change arrives after the screen. */
const saved = (tab) => tab.reader((reader) => reader.configure({}));

const sendsPictures = async (tab) => (await tab.state()).settings.config.provider.images !== false;

test('each provider’s models are listed, and the connection is tested', async (t) => {
  const form = await openForm(await visit(t, { encoder: false }));
  for (const kind of ['openai', 'anthropic', 'gemini', 'openrouter', 'ollama', 'compatible']) {
    const server = await serve(t, kind, () => 'OK');
    await form.choose(server);
    await form.enter('key', 'sk-wrong');
    await form.says('rejected the key');
    await form.enter('key', KEY);
    await form.says('1 model is on offer');
    assert.equal(await form.value('model'), MODEL);
    await form.press('Test the connection');
    await form.says(`It works: ${MODEL} replied`);
  }
});

test('a key lasts for the tab unless it is remembered', async (t) => {
  const server = await serve(t, 'openai');
  const tab = await visit(t, { encoder: false });
  await tab.add(SAMPLE);
  let form = await openForm(tab);
  await form.choose(server);
  await form.enter('key', KEY);
  await form.says('on offer');

  await saved(tab);
  await tab.reload();
  await tab.read();
  assert.equal((await tab.ask(WEIR)).answer.model, MODEL);
  assert.ok(!(await stored(tab, 'localStorage')).includes(KEY));
  assert.ok(!JSON.stringify(await tab.state()).includes(KEY));
  const other = await tab.newTab();
  await other.read();
  assert.match((await other.ask(WEIR)).error, /needs a key/);

  form = await openForm(tab);
  await form.field('remember').check();
  // Each tab learns of a change to the storage in its own time.
  await other.page.waitForFunction((key) => JSON.stringify(localStorage).includes(key), KEY);
  assert.equal((await other.ask(WEIR)).answer.model, MODEL);
  await form.field('remember').uncheck();
  assert.ok(!(await stored(tab, 'localStorage')).includes(KEY));
});

test('a key does not follow a change of address or provider', async (t) => {
  const [first, second] = [await serve(t, 'compatible'), await serve(t, 'compatible')];
  const form = await openForm(await visit(t, { encoder: false }));
  await form.choose(first);
  await form.enter('key', KEY);
  await form.says('on offer');

  await form.choose(second);
  await form.press('List models');
  await form.says('needs a key');
  await form.choose({ provider: { ...first.provider, kind: 'openai' } });
  assert.equal(await form.value('key'), '');
  assert.ok(second.requests.length > 0 && !JSON.stringify(second.requests).includes(KEY));
});

test('pictures stay off through every change of model and provider', async (t) => {
  const server = await serve(t, 'openrouter', eels);
  const model = (id, input_modalities) => ({ id, architecture: { input_modalities } });
  const data = [model('blind', ['text']), model('seeing', ['text', 'image'])];
  server.pages['/api/v1/models'] = { data };
  const tab = await visit(t, { encoder: false });
  await tab.add(SAMPLE);
  let form = await openForm(tab);
  await form.choose(server);
  await form.enter('key', KEY);
  await form.says('2 models are on offer');
  const pictured = async () => {
    await tab.reader((reader, question) => reader.ask(question), EELS);
    return server.calls.at(-1).images.length > 0;
  };

  await form.enter('model', 'blind');
  assert.equal(await pictured(), false);
  await form.enter('model', 'seeing');
  assert.equal(await pictured(), true);

  await (await form.reveal('images')).uncheck();
  for (const id of ['blind', 'seeing', 'unlisted']) {
    await form.enter('model', id);
    assert.equal(await pictured(), false, id);
  }
  await form.field('provider').selectOption('gemini');
  assert.equal(await sendsPictures(tab), false);
  await form.field('provider').selectOption('');
  await saved(tab);
  await tab.reload();
  form = await openForm(tab);
  await form.field('provider').selectOption('ollama');
  assert.equal(await sendsPictures(tab), false);
  await (await form.reveal('images')).check();
  await form.field('provider').selectOption('openai');
  assert.equal(await sendsPictures(tab), true);
});

test('the form says where an Ollama model runs, and picks no cloud model itself', async (t) => {
  const server = await serve(t, 'ollama', () => 'OK');
  server.key = undefined;
  server.pages['/api/tags'] = { models: [{ name: 'big:cloud', remote_host: OLLAMA_CLOUD }] };
  const tab = await visit(t, { encoder: false });
  let form = await openForm(tab);
  await form.choose(server);
  await form.shows(`sent to Ollama at ${server.origin}.`);
  await form.press('List models');
  await form.says('1 model is on offer');
  assert.equal(await form.value('model'), '');
  assert.equal(
    await tab.page.locator('#models option').textContent(),
    'big:cloud (runs at ollama.com)',
  );

  await form.enter('model', 'typed:120b-cloud');
  await form.shows('on to ollama.com, where this model runs');
  await saved(tab);
  await tab.reload();
  form = await openForm(tab);
  await form.shows('on to ollama.com, where this model runs');
  await form.press('Test the connection');
  await form.says('replied from ollama.com');
});

test('an Anthropic key that needs a workspace is given one', async (t) => {
  const server = await serve(t, 'anthropic', ({ headers }) =>
    headers['anthropic-workspace-id'] === 'wrkspc_1' ? 'OK' : { error: 'no_workspace' },
  );
  const form = await openForm(await visit(t, { encoder: false }));
  await form.choose(server);
  await form.enter('key', KEY);
  await form.says('on offer');
  await form.press('Test the connection');
  await form.says('needs the ID of a workspace');
  await form.enter('workspace', 'wrkspc_1');
  await form.says('on offer');
  await form.press('Test the connection');
  await form.says('It works');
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
  const server = await serve(t, 'openrouter');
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
  const server = await serve(t, 'ollama', (call) => ({ text: chromium(call), pause }));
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

test('reasoning that was drafted is taken back when its closing tag comes', async (t) => {
  const { promise: pause, resolve: goOn } = withResolvers();
  const text = 'Let me think at some length about whether it could have been mercury.';
  const tab = await visit(t, { encoder: false });
  await tab.add(SAMPLE);
  await connect(t, tab, () => ({ text, pause, fault: 'hang' }));
  const asked = tab.ask(WEIR);
  const draft = tab.page.locator('[part~=answer][aria-busy=true]');
  await draft.filter({ hasText: 'mercury' }).waitFor();
  goOn('\n</think>\n\nChromium.');
  await draft.filter({ hasText: 'Chromium.', hasNotText: 'mercury' }).waitFor();
  await tab.reader((reader) => reader.stop());
  assert.equal((await asked).draft.text, 'Chromium.');
});
