// Asks a real vision model, through the browser, for a number that exists only as pixels.
// `cargo xtask test --live` installs the model and runs this.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { SAMPLE, visit } from '../browser/support/harness.mjs';
import { PICTURE_NUMBER } from '../sample/data.mjs';
import { EELS } from './suite.mjs';

const { LIVE_SERVER, LIVE_MODEL } = process.env;

const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address();
await once(probe.close(), 'close');
const origin = `http://127.0.0.1:${port}`;

const options = ['--host', '127.0.0.1', '--port', port, '--enable-cors', '--device', 'cpu'];
const server = spawn(LIVE_SERVER, ['serve', LIVE_MODEL, ...options], { stdio: 'ignore' });
after(() => server.kill());

before(async () => {
  while (!(await fetch(`${origin}/health`).catch(() => null))?.ok) {
    assert.equal(server.exitCode, null, `${LIVE_SERVER} did not start`);
    await sleep(500);
  }
});

async function replyWithoutImages({ messages: [system, user], model }) {
  const content = user.content.filter(({ type }) => type === 'text');
  const response = await fetch(`${origin}/v1/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ model, messages: [system, { ...user, content }], max_tokens: 60 }),
  });
  return (await response.json()).choices[0].message.content;
}

for (const effort of ['standard', 'thorough']) {
  test(`a ${effort} reading gets the number from the picture`, async (t) => {
    const tab = await visit(t);
    const requests = [];
    tab.context.on('request', (request) => {
      if (request.url().startsWith(origin)) requests.push(request.postDataJSON());
    });
    // OCR would read the number, which is to reach the model only as a picture.
    tab.site.withhold(/^ocr\//);
    await tab.add(SAMPLE);
    await tab.idle();
    const provider = {
      kind: 'compatible',
      base_url: origin,
      model: LIVE_MODEL,
      timeout_seconds: 600,
    };
    await tab.reader((reader, config) => reader.configure({ config }), { provider, effort });
    await tab.reader((reader, question) => reader.ask(question), EELS);

    const [{ answer, error }] = await tab.turns();
    assert.ifError(error);
    t.diagnostic(`${JSON.stringify(answer.body.text)} after ${answer.usage.calls} calls`);
    assert.match(answer.body.text.replaceAll(',', ''), RegExp(PICTURE_NUMBER));
    assert.ok(answer.body.citations.some(({ page }) => page === 6));

    // The first request with a picture is one that no worker has told the number to.
    const first = requests.find((request) => Array.isArray(request?.messages?.[1].content));
    const texts = first.messages[1].content.map(({ text }) => text);
    assert.ok(!texts.join().includes(PICTURE_NUMBER));
    const blind = await replyWithoutImages(first);
    t.diagnostic(`without the images: ${JSON.stringify(blind)}`);
    assert.ok(!blind.replaceAll(',', '').includes(PICTURE_NUMBER));
  });
}
