import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { commandLine, run } from './command-line.mjs';
import { DIALECTS } from './dialects.mjs';
import { writeDocuments } from './documents.mjs';
import { ScriptedServer } from './server.mjs';
import { chromium, KEY, providerSuite, WEIR } from './suite.mjs';

const documents = await writeDocuments();
after(documents.remove);

providerSuite(commandLine(documents));

async function askWith(t, kind, variables) {
  const server = await ScriptedServer.start(kind, chromium);
  t.after(() => server.close());
  const model = ['--provider', kind, '--base-url', server.url];
  return { server, ...(await run(documents, [documents.files.report, WEIR, ...model], variables)) };
}

const othersKeys = (kind) => {
  const names = Object.values(DIALECTS).map(({ variable }) => variable);
  return Object.fromEntries(
    names.filter((name) => name !== DIALECTS[kind].variable).map((name) => [name, KEY]),
  );
};

test('a compatible server needs no key, and is sent no other provider’s', async (t) => {
  const { server, stdout } = await askWith(t, 'compatible', othersKeys('compatible'));
  assert.match(stdout, /The silt held chromium/);
  assert.ok(!JSON.stringify(server.requests).includes(KEY));
});

test('a missing key names its variable, and nothing is sent', async (t) => {
  const { server, failed, stderr } = await askWith(t, 'anthropic', othersKeys('anthropic'));
  assert.ok(failed);
  assert.match(stderr, /ANTHROPIC_API_KEY/);
  assert.deepEqual(server.requests, []);
});
