// Holds the scripted server and our requests to the makers' own libraries, so that the suite does
// not merely agree with itself.

import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { commandLine } from './command-line.mjs';
import { DIALECTS, MODEL, TOKENS } from './dialects.mjs';
import { writeDocuments } from './documents.mjs';
import { CLIENTS, REQUEST_TYPES } from './sdks.mjs';
import { EELS, KEY, scripted } from './suite.mjs';

const documents = await writeDocuments();
const driver = commandLine(documents);
after(documents.remove);

for (const [kind, dialect] of Object.entries(DIALECTS)) {
  describe(`the library for ${kind}`, () => {
    const connect = async (t, reply) => {
      const { server, ask } = await scripted(t, driver, kind, () => reply);
      return { server, ask, client: CLIENTS[kind](server.url, KEY) };
    };

    for (const finish of ['stop', 'length', ...(dialect.neverRefuses ? [] : ['refusal'])]) {
      test(`reads a scripted stream that ends in ${finish}`, async (t) => {
        const { client } = await connect(t, { text: 'Größe 売上 [1]', finish, bytes: 7 });
        const tokens = [TOKENS.input, TOKENS.output];
        assert.deepEqual(await client.reply(), { text: 'Größe 売上 [1]', finish, tokens });
      });
    }

    test('reads the scripted errors and list of models', async (t) => {
      const { server, client } = await connect(t);
      assert.ok((await client.models()).includes(MODEL));
      for (const [error, describe] of Object.entries(dialect.errors)) {
        server.script = () => ({ error, detail: 2048 });
        const [status] = describe(2048);
        await assert.rejects(client.reply(), (thrown) =>
          [thrown.status, thrown.statusCode, thrown.status_code].includes(status),
        );
      }
      server.script = () => ({ text: 'Half', fault: 'overload' });
      await assert.rejects(client.reply());
    });

    test('uses the same address and headers as we do', async (t) => {
      const { server, client, ask } = await connect(t, 'Chromium [1].');
      await client.reply();
      await ask();
      const [theirs, ours] = server.calls;
      assert.equal(ours.url, theirs.url);
      assert.equal(dialect.keyOf(ours.headers), dialect.keyOf(theirs.headers));
      for (const name of dialect.headers.filter((name) => name !== 'x-api-key')) {
        assert.equal(ours.headers[name], theirs.headers[name]);
      }
    });
  });
}

test('our requests have the types that the libraries declare', async (t) => {
  const lines = [];
  for (const [kind, type] of Object.entries(REQUEST_TYPES)) {
    const { server, ask } = await scripted(t, driver, kind, () => 'Eels [1].');
    await ask({ question: EELS });
    await ask({ question: EELS, provider: { images: false, context_tokens: 8000 } });
    assert.ok(server.calls[0].images.length > 0);
    lines.push(...server.calls.map(({ body }) => `(${JSON.stringify(body)}) satisfies ${type};`));
  }
  // A field that no library knows must be caught, or the check above proves nothing.
  lines.push('// @ts-expect-error', lines[0].replace('"stream":true', '"stream":true,"streem":1'));

  const file = fileURLToPath(new URL('requests.ts', import.meta.url));
  const options = { strict: true, skipLibCheck: true, types: [], module: ts.ModuleKind.NodeNext };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (path) => (path === file ? lines.join('\n') : readFile(path));
  const program = ts.createProgram([file], options, host);
  const faults = ts.getPreEmitDiagnostics(program, program.getSourceFile(file));
  assert.deepEqual(
    faults.map(({ messageText }) =>
      ts.flattenDiagnosticMessageText(messageText, '\n').slice(0, 400),
    ),
    [],
  );
});
