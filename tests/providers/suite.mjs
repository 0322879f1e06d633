// What every dialect must do, on the command line and in the browser alike.
//
// A driver's `ask({ document, question, provider, key, effort, signal })` gives the answer's `text`,
// `citations`, `evidence`, `checks`, `abstained`, `second_pass`, `usage` and `warnings`, or else
// an `error`; and `shown`, which is all that the program printed or holds in its state.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { DIALECTS, TOKENS } from './dialects.mjs';
import { gateTests } from './gate.mjs';
import { chromium, codes, EELS, eels, WEIR } from './questions.mjs';
import { QUIRKS } from './quirks.mjs';
import { ScriptedServer } from './server.mjs';

export { chromium, EELS, WEIR };
export const KEY = 'sk-test-7d1f3a9c5e2b8046';

const AT_ONCE = { 'retry-after': '0' };

/** Starts a server for one test, and gives it with a function that asks through it. */
export async function scripted(t, driver, kind, script) {
  const server = await ScriptedServer.start(kind, script);
  server.key = KEY;
  t.after(() => server.close());
  const ask = async ({ provider, ...options } = {}) => {
    const settings = { ...server.provider, ...provider };
    const result = await driver.ask({
      ...{ document: 'report', question: WEIR, key: KEY, provider: settings },
      ...options,
    });
    assert.ok(!result.shown.includes((options.key ?? KEY).slice(-12)), 'the key was shown');
    return result;
  };
  return { server, ask };
}

export function providerSuite(driver) {
  for (const kind of Object.keys(DIALECTS)) {
    describe(kind, () => {
      const it = (name, script, body) =>
        test(name, async (t) => body(await scripted(t, driver, kind, script)));
      requestTests(it, DIALECTS[kind]);
      failureTests(it, DIALECTS[kind]);
      QUIRKS[kind](it);
      gateTests(it);
    });
  }
}

function requestTests(it, dialect) {
  it(
    'answers from exactly the evidence, with a narrowed citation',
    chromium,
    async ({ server, ask }) => {
      const { text, citations, evidence, usage } = await ask();
      const [call] = server.calls;
      assert.match(text, /^The silt held chromium \[\d+\]\.$/);
      assert.equal(citations[0].page, 11);
      assert.match(citations[0].quote, /^[^.]*chromium from the old tannery[^.]*\.$/);
      assert.deepEqual(
        call.passages.map(({ text }) => text),
        evidence.map(({ text }) => text),
      );
      assert.ok(!call.system.includes('Corran'));
      assert.deepEqual(usage, {
        ...{ calls: 1, retries: 0, estimated: false },
        ...{ input_tokens: TOKENS.input, output_tokens: TOKENS.output },
      });
    },
  );

  it('sends no temperature, and the key in one header alone', chromium, async ({ server, ask }) => {
    await ask();
    const [{ url, headers, body }] = server.calls;
    assert.doesNotMatch(url + JSON.stringify(body), new RegExp(`"temperature"|${KEY}`));
    assert.equal(Object.values(headers).filter((value) => value.includes(KEY)).length, 1);
    assert.ok(dialect.headers.every((name) => name in headers));
    assert.ok(!headers.cookie && !headers.referer);
    if (dialect.kind === 'openai') assert.ok(body.max_completion_tokens > 4000 && !body.max_tokens);
    if (dialect.kind === 'ollama') assert.ok(body.options.num_ctx >= 16384);
  });

  it(
    'reads a stream that comes a byte at a time',
    (call) => ({ text: `Größe 売上 📈 chromium ${call.cite('chromium')}`, bytes: 1 }),
    async ({ ask }) => assert.match((await ask()).text, /^Größe 売上 📈 chromium \[\d+\]$/),
  );

  it(
    'shows figures as JPEG, and tells their numbers from quoted ones',
    eels,
    async ({ server, ask }) => {
      const { checks, citations } = await ask({ question: EELS });
      const [{ images, text }] = server.calls;
      assert.ok(images.length > 0 && !text.includes('5203'));
      assert.ok(images.every((image) => image.toString('hex', 0, 3) === 'ffd8ff'));
      assert.deepEqual(checks, [['5203', 'picture']]);
      assert.equal(citations[0].page, 6);
    },
  );

  it(
    'never shows a citation of what was not sent, and marks what it cannot verify',
    (call) => `It was "full of mercury" ${call.cite('chromium')}. It cost 9,999 [97].`,
    async ({ ask }) => {
      const { text, citations, checks, warnings } = await ask();
      assert.ok(!text.includes('[97]'));
      assert.equal(citations.length, 1);
      assert.deepEqual(checks, [
        ['full of mercury', 'unverified'],
        ['9,999', 'unverified'],
      ]);
      assert.match(warnings.at(-1).message, /never sent.*97/);
    },
  );

  it(
    'gives a text-only model text, and says so',
    (call) => (call.images.length ? { error: 'text_only' } : eels(call)),
    async ({ server, ask }) => {
      const learnt = await ask({ question: EELS });
      assert.deepEqual([learnt.usage.calls, learnt.usage.retries], [1, 1]);
      assert.ok(codes(learnt).includes('text_only_model'));
      assert.deepEqual(learnt.checks, [['5203', 'unverified']]);
      await ask({ question: EELS, provider: { images: false } });
      assert.equal(server.calls.filter(({ images }) => images.length).length, 1);
    },
  );

  it(
    'fits whole passages to a small context, and says so',
    (call) => (call.text.length > 6000 ? { error: 'overflow', detail: 2048 } : chromium(call)),
    async ({ server, ask }) => {
      for (const provider of [{}, { context_tokens: 2048 }]) {
        const answer = await ask({ provider });
        assert.equal(answer.citations[0].page, 11);
        assert.ok(codes(answer).includes('context_overflow'));
        assert.equal(answer.usage.retries > 0, !provider.context_tokens);
        assert.deepEqual(
          server.calls.at(-1).passages.map(({ text }) => text),
          answer.evidence.map(({ text }) => text),
        );
      }
    },
  );

  it(
    'leaves out reasoning whose opening tag was in the prompt',
    (call) => `Perhaps it was 9,999 tonnes of mercury.\n</think>\n\n${chromium(call)}`,
    async ({ ask }) => assert.match((await ask()).text, /^The silt held chromium \[\d+\]\.$/),
  );

  it('uses the only model on offer if none is named', chromium, async ({ ask }) => {
    assert.equal((await ask({ provider: { model: '' } })).citations[0].page, 11);
  });

  it(
    'aborts every request when it is stopped',
    () => ({ text: 'ANSWER: so', fault: 'hang' }),
    async ({ server, ask }) => {
      const stop = new AbortController();
      const { script } = server;
      server.script = (call) => {
        if (call.index === 1) stop.abort();
        return script(call);
      };
      await ask({ effort: 'thorough', signal: stop.signal });
      await Promise.all(server.calls.map(({ closed }) => closed));
      assert.ok(server.calls.length >= 2 && server.calls.length <= 4);
    },
  );
}

function failureTests(it, dialect) {
  const fails = (name, reply, message, { requests = 1, ...options } = {}) =>
    it(
      `names ${name}`,
      () => reply,
      async ({ server, ask }) => {
        const { error, evidence } = await ask(options);
        assert.match(error, message);
        assert.equal(server.calls.length, requests);
        // The command line has no screen to keep it on.
        assert.notEqual(evidence?.length, 0);
      },
    );

  it(
    'retries a rate limit, an overload and an overload in mid-stream',
    (call) =>
      [
        { error: 'rate_limited', headers: AT_ONCE },
        { text: 'Half of an ans', fault: 'overload' },
        { error: 'overloaded', headers: AT_ONCE },
      ][call.index] ?? chromium(call),
    async ({ ask }) => {
      const { text, usage } = await ask();
      assert.match(text, /^The silt held/);
      assert.deepEqual([usage.calls, usage.retries], [1, 3]);
    },
  );

  const lasting = (error) => ({ error, headers: AT_ONCE });
  fails('a lasting rate limit', lasting('rate_limited'), /rate of requests.*Wait/s, {
    requests: 5,
  });
  fails('a lasting overload', lasting('overloaded'), /overloaded.*again/s, { requests: 5 });
  fails(
    'a long pause',
    { error: 'rate_limited', headers: { 'retry-after': '600' } },
    /600 seconds/,
  );
  fails('a bad key', '', /rejected the key.*revoked/s, {
    key: 'sk-wrong-91c4e7a2d05b',
    requests: 0,
  });
  fails('a lack of credit', { error: 'no_credit' }, /out of credit.*Add credit/s);
  fails('an unknown model', { error: 'unknown_model' }, /no such model.*list/s);
  fails('a redirect', { status: 307, body: '', headers: { location: '/elsewhere' } }, /redirected/);
  fails('an empty reply', { text: '' }, /was empty/);
  fails(
    'a limit spent on reasoning',
    { text: '', finish: 'length' },
    /output limit.*reasons less/s,
  );
  fails('an unfinished stream', { text: 'It was', fault: 'end' }, /before it was finished.*again/s);
  fails(
    'a dropped connection',
    { text: 'It was', fault: 'reset' },
    /before it was finished|dropped/,
  );
  fails('a malformed stream', { text: 'It was', fault: 'garbage' }, /malformed/);
  fails('a stalled stream', { text: 'It was', fault: 'hang' }, /did not go on.*time-out/s, {
    provider: { timeout_seconds: 1 },
  });
  if (!dialect.neverRefuses) fails('a refusal', { finish: 'refusal' }, /declined.*Reword/s);
  if (dialect.kind === 'gemini') fails('a recital', { finish: 'recital' }, /declined.*RECITATION/);
  if (dialect.kind === 'anthropic') {
    fails('a ban on browsers', { error: 'browser_forbidden' }, /CORS.*organisation/s);
    fails('a spending cap', { error: 'spend_cap' }, /spending limit/);
  }
  if (dialect.kind === 'compatible') {
    const wrapped = [{ error: { code: 400, message: 'API key not valid.' } }];
    fails('an error in an array', { status: 400, body: wrapped }, /rejected the key/);
  }

  it(
    'keeps an answer that was cut off, and says so',
    (call) => ({
      text: chromium(call),
      finish: dialect.kind === 'anthropic' ? 'context' : 'length',
    }),
    async ({ ask }) => assert.deepEqual(codes(await ask()), ['truncated']),
  );

  it('names a server that is not running', chromium, async ({ server, ask }) => {
    server.close();
    assert.match((await ask()).error, /could not be reached at http:\/\/127\.0\.0\.1.*Check/s);
  });
}
