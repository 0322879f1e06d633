// The part of the suite that covers what only one kind of server does.

import assert from 'node:assert/strict';
import { MODEL } from './dialects.mjs';
import { chromium, codes, EELS, eels } from './questions.mjs';

export const OLLAMA_CLOUD = 'https://ollama.com:443';

const ANSWER = /^The silt held chromium/;

/** As a tokenizer would that spends a token on three characters. */
const tokens = ({ system, text }) => Math.ceil((system.length + text.length) / 3);

/** An Ollama that cuts a long prompt to its first tokens and half of the rest of the context. */
const cutting = (context, kept) => (call) =>
  tokens(call) < context
    ? { text: chromium(call), read: tokens(call) }
    : { text: 'Who knows?', read: context - Math.floor((context - kept) / 2) };

function noticesACut(it) {
  for (const kept of [4, 5]) {
    it(
      `notices a prompt that was cut, without a word, to ${kept} tokens and its end`,
      cutting(4096, kept),
      async ({ ask }) => {
        const answer = await ask();
        assert.match(answer.text, ANSWER);
        assert.equal(answer.usage.retries, 1);
        assert.ok(codes(answer).includes('context_overflow'));
      },
    );
  }
}

function tellsOfTheCloud(it) {
  it('says that a cloud model’s evidence leaves the device', chromium, async ({ ask }) => {
    const said = async (model) =>
      (await ask({ provider: { model } })).warnings.map(({ message }) => message).join();
    assert.match(await said('big:120b-cloud'), /leave this device for ollama\.com/);
    assert.doesNotMatch(await said(MODEL), /cloud/);
  });
}

function ollama(it) {
  noticesACut(it);
  tellsOfTheCloud(it);

  it(
    'forbids a cut, and answers an overflow with less in the same context',
    (call) => {
      if (call.body.truncate !== false) return 'Who knows?';
      return call.index === 0 ? { error: 'overflow' } : chromium(call);
    },
    async ({ server, ask }) => {
      assert.match((await ask()).text, ANSWER);
      const [first, second] = server.calls;
      assert.equal(second.body.options.num_ctx, first.body.options.num_ctx);
      assert.ok(
        second.text.length + second.images.length < first.text.length + first.images.length,
      );
    },
  );

  it(
    'keeps thinking from using up the reply',
    (call) => ([false, 'low'].includes(call.body.think) ? chromium(call) : { finish: 'length' }),
    async ({ server, ask }) => {
      assert.match((await ask()).text, ANSWER);
      const thinking = { values: ['low', 'medium', 'high'], default: 'medium' };
      server.pages['/api/show'] = { ...server.pages['/api/show'], thinking };
      await ask();
      assert.deepEqual(
        [server.calls[0].body.think, server.calls.at(-1).body.think],
        [false, 'low'],
      );
    },
  );

  const remote = { remote_host: OLLAMA_CLOUD, remote_model: 'big' };
  for (const [path, page] of [
    ['/api/tags', { models: [{ name: 'mine:latest', ...remote }] }],
    ['/api/show', remote],
  ]) {
    it(
      `sends nothing to a cloud model that only ${path} gives away`,
      chromium,
      async ({ server, ask }) => {
        server.pages[path] = page;
        assert.match(
          (await ask({ provider: { model: 'Mine' } })).error,
          /on to ollama\.com.*local model/s,
        );
        assert.equal(server.calls.length, 0);
      },
    );
  }

  it('sends nothing until it knows where the model runs', chromium, async ({ server, ask }) => {
    const busy = (_, response) => response.writeHead(503).end();
    Object.assign(server.pages, { '/api/tags': busy, '/api/show': busy });
    assert.match((await ask()).error, /not ready/);
    assert.equal(server.calls.length, 0);
  });

  it('never picks a cloud model itself', chromium, async ({ server, ask }) => {
    server.pages['/api/tags'] = { models: [{ name: 'big:cloud', ...remote }] };
    const { error } = await ask({ provider: { model: '' } });
    assert.match(error, /No model is chosen.*big:cloud \(runs at ollama\.com\)/s);
    assert.equal(server.calls.length, 0);
  });
}

function anthropic(it) {
  it(
    'asks for the workspace of a key that has several, and names it',
    (call) =>
      call.headers['anthropic-workspace-id'] === 'wrkspc_1'
        ? chromium(call)
        : { error: 'no_workspace' },
    async ({ ask }) => {
      assert.match((await ask()).error, /ID of a workspace.*tied to one/s);
      assert.match((await ask({ provider: { workspace: 'wrkspc_1' } })).text, ANSWER);
    },
  );

  it(
    'leaves room to think, within the cap that the listing gives',
    chromium,
    async ({ server, ask }) => {
      await ask();
      assert.equal(server.calls[0].body.max_tokens, 32000);
      server.pages[`/v1/models/${MODEL}`] = { id: MODEL, max_tokens: 4096 };
      await ask();
      assert.equal(server.calls.at(-1).body.max_tokens, 4096);
    },
  );

  it(
    'learns a cap on the reply from a refusal, and still sends all the evidence',
    (call) => (call.body.max_tokens > 1024 ? { error: 'reply_cap', detail: 1024 } : chromium(call)),
    async ({ server, ask }) => {
      assert.match((await ask()).text, ANSWER);
      assert.equal(server.calls[1].text, server.calls[0].text);
    },
  );
}

function openai(it) {
  it(
    'makes a request smaller when it alone is over the rate limit',
    (call) =>
      tokens(call) + call.body.max_completion_tokens > 10000
        ? { error: 'too_large', detail: 10000 }
        : chromium(call),
    async ({ server, ask }) => {
      const { text, usage } = await ask();
      assert.match(text, ANSWER);
      assert.equal(usage.retries, 1);
      assert.equal(server.calls[1].body.max_completion_tokens, 2500);
    },
  );

  it(
    'names a model that only the Responses API serves',
    () => ({ error: 'responses_only' }),
    async ({ ask }) => assert.match((await ask()).error, /does not offer this model for chat/),
  );
}

function openrouter(it) {
  const affording = (most) => (call) =>
    call.body.max_completion_tokens > most ? { error: 'low_credit', detail: most } : chromium(call);

  it(
    'reserves no more output than the credit pays for',
    affording(3919),
    async ({ server, ask }) => {
      assert.match((await ask()).text, ANSWER);
      assert.equal(server.calls[1].text, server.calls[0].text);
      server.script = affording(12);
      assert.match((await ask()).error, /out of credit/);
    },
  );

  it(
    'gives the cause of an error that it relays',
    () => ({ error: 'relayed', detail: 'The region is not served.' }),
    async ({ ask }) => assert.match((await ask()).error, /It said: “The region is not served\.”/),
  );
}

function gemini(it) {
  it(
    'puts the instructions in the message for a model that takes them nowhere else',
    (call) => (call.body.systemInstruction ? { error: 'no_system' } : chromium(call)),
    async ({ server, ask }) => {
      assert.match((await ask()).text, ANSWER);
      const [refused, repeated] = server.calls;
      assert.equal(repeated.text, `${refused.system}\n${refused.text}`);
    },
  );

  it(
    'takes an offer to continue for a cut, not a refusal',
    (call) => ({ text: chromium(call), finish: 'continuation' }),
    async ({ ask }) => assert.deepEqual(codes(await ask()), ['truncated']),
  );
}

function compatible(it) {
  noticesACut(it);
  tellsOfTheCloud(it);

  it(
    'sends as many pictures as the server takes',
    (call) => (call.images.length > 1 ? { error: 'image_count', detail: 1 } : eels(call)),
    async ({ server, ask }) => {
      const answer = await ask({ question: EELS });
      assert.equal(answer.usage.retries, 1);
      assert.equal(server.calls[1].images.length, 1);
      assert.deepEqual(answer.checks, [['5203', 'picture']]);
      assert.ok(!codes(answer).includes('text_only_model'));
    },
  );

  it(
    'sends text to a server that takes only strings',
    (call) =>
      Array.isArray(call.body.messages[1].content) ? { error: 'strings_only' } : eels(call),
    async ({ ask }) => assert.ok(codes(await ask({ question: EELS })).includes('text_only_model')),
  );

  it(
    'reads content that comes as a list of parts',
    (call) => ({ text: chromium(call), parts: true }),
    async ({ ask }) => assert.match((await ask()).text, ANSWER),
  );
}

export const QUIRKS = { openai, anthropic, gemini, openrouter, ollama, compatible };
