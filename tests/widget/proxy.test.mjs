// The proxy of docs/proxy/, between the widget and a scripted provider.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { ScriptedServer } from '../providers/server.mjs';
import { ask, browse, folderOf, index, PAGES, ROOT, write } from './support/sites.mjs';

const NJS = '/usr/lib/nginx/modules/ngx_http_js_module.so';
const skip = !existsSync(NJS) && 'nginx and its njs module are not installed';
const documented = (name) => readFileSync(join(ROOT, 'docs/proxy', name), 'utf8');

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts nginx with the documented configuration, which also serves an indexed site. */
async function proxied(t) {
  const provider = await ScriptedServer.start('compatible', () => 'With citric acid [1].');
  provider.key = 'YOUR_KEY';
  const [folder, port] = [folderOf(t, PAGES), await freePort()];
  index(folder, '--endpoint', '/ai');
  const site = `location /some/folder/ { alias ${folder}/; }`;
  const configuration = documented('nginx.conf')
    .replace('/etc/nginx/flowreader', folder)
    .replace('listen 8080;', `listen 127.0.0.1:${port}; ${site}`)
    .replace('https://api.openai.com/v1', provider.url);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  write(folder, {
    'pin.js': documented('pin.js'),
    'nginx.conf': `load_module ${NJS}; daemon off; pid nginx.pid; events {}
      http { include /etc/nginx/mime.types; access_log off;
      ${temporary.map((kind) => `${kind}_temp_path ${kind};`).join('')} ${configuration} }`,
  });
  chmodSync(folder, 0o755);
  const options = ['-p', folder, '-c', 'nginx.conf', '-e', 'errors.log'];
  const nginx = spawn('/usr/sbin/nginx', options, { stdio: 'inherit' });
  t.after(() => {
    nginx.kill();
    provider.close();
  });
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(origin).catch(() => false))) {
    assert.equal(nginx.exitCode, null);
    await setTimeout(50);
  }
  const post = async (body, path = '/ai/chat/completions?key=1') => {
    const init = { method: 'POST', body: JSON.stringify(body), headers: { cookie: 'a=b' } };
    const response = await fetch(origin + path, init);
    return { status: response.status, text: await response.text() };
  };
  return { provider, folder, origin, post };
}

test('the widget gets its answer through the proxy', { skip }, async (t) => {
  const { folder, origin } = await proxied(t);
  const { tab } = await browse(t, folder);
  await tab.goto(`${origin}/some/folder/`);
  assert.match(await (await ask(tab, 'limescale')).innerText(), /^With citric acid/);
});

test('a caller chooses nothing but its words, within limits', { skip }, async (t) => {
  const { provider, post } = await proxied(t);
  const messages = [{ role: 'user', content: 'Hello' }];
  await post({ messages, model: 'dear', max_tokens: 1e5, n: 50, tools: [{}] });
  const [{ body, headers, url }] = provider.requests;
  assert.deepEqual(body, {
    model: 'YOUR_MODEL',
    max_completion_tokens: 4000,
    stream: true,
    messages,
  });
  assert.deepEqual([headers.cookie, url], [undefined, '/v1/chat/completions']);

  const saying = (length) => ({ messages: [{ role: 'user', content: 'a'.repeat(length) }] });
  await post(saying(100_000));
  assert.deepEqual(provider.requests.at(-1).body.messages, []);
  assert.equal((await post(saying(700_000))).status, 413);
  assert.equal((await post({ messages }, '/ai/embeddings')).status, 404);

  provider.key = 'another';
  assert.doesNotMatch((await post({ messages })).text, /YOUR_KEY/);
  const burst = await Promise.all(Array.from({ length: 12 }, () => post({ messages })));
  assert.ok(burst.some(({ status }) => status === 429));
});
