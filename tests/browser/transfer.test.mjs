import assert from 'node:assert/strict';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { exported, imported, pack, unpack } from './support/archives.mjs';
import { visit } from './support/harness.mjs';
import { button, downloaded, eventually } from './support/interface.mjs';
import { harbour, orchard } from './support/pdfs.mjs';
import { damage, ink, stored, untilStored } from './support/probes.mjs';

async function filled(t) {
  const tab = await visit(t, { encoder: false });
  const [, { id }] = await tab.add(harbour, orchard);
  await tab.reader((reader, id) => reader.rename(id, 'Pères & poires'), id);
  await tab.ask('What was the keeper paid?');
  await untilStored(tab, ({ turns }) => /forty crowns/.test(Object.values(turns)));
  await tab.idle();
  return tab;
}

let made;
/** The export of a `filled` library, made once for the tests that only read it. */
function sharedExport(t) {
  made ??= filled(t).then(exported);
  return made;
}

const asJson = (value) => JSON.parse(JSON.stringify(value));

test('an export holds the whole library, and importing it twice adds it once', async (t) => {
  const source = await filled(t);
  const provider = { kind: 'compatible', base_url: 'http://127.0.0.1:1/v1', model: 'mine' };
  await source.reader((reader, provider) => reader.configure({ config: { provider } }), provider);
  const { documents, conversations } = await source.state();
  const archive = await exported(source);
  const files = await unpack(archive);
  assert.deepEqual(files[`files/${documents[0].id}.pdf`], harbour.buffer);
  assert.doesNotMatch(String(files['library.json']), /127\.0\.0\.1/);

  const tab = await visit(t, { encoder: false });
  assert.match(await imported(tab, archive), /^Imported 2 documents and 1 answer\.$/);
  assert.match(await imported(tab, archive), /nothing new/);
  await tab.reload();
  assert.deepEqual(await tab.idle(), documents);
  assert.deepEqual(asJson((await tab.state()).conversations), asJson(conversations));
  assert.match((await tab.ask('How many kinds of pear grow?')).answer.body.text, /nineteen/);
});

test('an export that is damaged, newer or something else is refused with the reason', async (t) => {
  const archive = await sharedExport(t);
  const files = await unpack(archive);
  const [firstFile] = Object.keys(files).filter((name) => name.endsWith('.pdf'));
  const edited = (edit) => {
    const manifest = JSON.parse(files['library.json']);
    edit(manifest, manifest.conversations[0].turns[0]);
    return pack({ ...files, 'library.json': JSON.stringify(manifest) });
  };
  const { [firstFile]: _, ...withoutFile } = files;
  const cases = [
    [harbour.buffer, /not a FlowReader library/],
    [archive.subarray(0, archive.length / 2), /cut short/],
    [await pack({ 'library.json': '{"format": "other"}' }), /not a FlowReader library/],
    [await pack({ ...files, 'library.json': '{' }), /library\.json cannot be read/],
    [await pack({ ...files, [firstFile]: 'changed' }), /is not whole/],
    [await pack(withoutFile), /is not whole/],
    [await pack({ ...files, 'copy/library.json': files['library.json'] }), /several libraries/],
    [await edited((all) => all.version++), /newer FlowReader/],
    [await edited((all) => delete all.documents[1].name), /documents\.1\.name is malformed/],
    [await edited((_, turn) => delete turn.answer.body), /an answer in .* is malformed/],
    [await edited((_, turn) => delete turn.answer), /malformed/],
    [await edited((_, turn) => turn.evidence.passages.push({ page: 1 })), /is malformed/],
  ];

  const tab = await visit(t, { encoder: false });
  for (const [bytes, reason] of cases) assert.match(await imported(tab, bytes), reason);
  assert.deepEqual(Object.values(await stored(tab)).flatMap(Object.keys), []);
});

test('an import counts the answers that it adds to a conversation', async (t) => {
  const source = await filled(t);
  const tab = await visit(t, { encoder: false });
  await imported(tab, await exported(source));
  await source.ask('When was the storm?');
  assert.equal(await imported(tab, await exported(source)), 'Imported 1 answer.');
});

/** Runs in the page: the import stops for good once it has stored its first document. */
function stallImport(reader) {
  reader.conversations.merge = () => new Promise(() => {});
}

test('an import shows its progress, and says so if it was interrupted', async (t) => {
  const archive = await sharedExport(t);
  const tab = await visit(t, { encoder: false });
  await tab.reader(stallImport);
  imported(tab, archive).catch(() => {});
  await tab.until(({ documents }) => documents.length === 2);
  const bar = tab.page.getByRole('progressbar', { name: 'Importing' });
  const share = await bar.evaluate(({ position }) => position);
  assert.ok(share > 0 && share < 1, `${share}`);

  // An import that is still running in another tab has not been interrupted.
  const other = await tab.newTab();
  await other.idle();
  assert.doesNotMatch(JSON.stringify(await other.notices()), /did not finish/);
  await tab.page.close();
  await other.notice(/import of backup\.zip did not finish/);

  assert.equal(await imported(other, archive), 'Imported 1 answer.');
  await other.reload();
  assert.deepEqual((await stored(other)).imports, {});
});

async function assertImported(tab) {
  await tab.notice(/^Imported 2 documents and 1 answer/);
  const names = (await tab.idle()).map(({ name }) => name);
  assert.deepEqual(names, ['harbour.pdf', 'Pères & poires']);
  assert.equal((await tab.notices()).filter(({ message }) => /\.pdf/.test(message)).length, 0);
}

test('an export that is picked as a PDF would be is imported, even if zipped again', async (t) => {
  const archive = await sharedExport(t);
  const files = Object.entries(await unpack(archive));
  const renamed = (rename) => Object.fromEntries(files.map(([at, bytes]) => [rename(at), bytes]));
  const companions = files.map(([at]) => [`__MACOSX/mine/${at.replace(/[^/]+$/, '._$&')}`, 'fork']);
  const picked = {
    renamed: archive,
    'mac.zip': await pack({ ...renamed((at) => `mine/${at}`), ...Object.fromEntries(companions) }),
    'windows.ZIP': await pack(renamed((at) => `mine/${at}`.replaceAll('/', '\\'))),
  };
  for (const [name, bytes] of Object.entries(picked)) {
    const tab = await visit(t, { encoder: false });
    await tab.pick({ name, buffer: Buffer.from(bytes) });
    await assertImported(tab);
  }
});

test('a dropped folder that holds an unzipped export is imported', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'flowreader-'));
  t.after(() => rm(folder, { recursive: true }));
  for (const inner of ['files', 'music']) await mkdir(join(folder, inner));
  const files = { ...(await unpack(await sharedExport(t))), 'music/library.json': '{}' };
  for (const [path, bytes] of Object.entries(files)) await writeFile(join(folder, path), bytes);

  const tab = await visit(t, { encoder: false });
  const session = await tab.context.newCDPSession(tab.page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  }
  await assertImported(tab);
  assert.doesNotMatch(JSON.stringify(await tab.notices()), /library\.json|not a FlowReader/);
});

test('a link cannot import a library', async (t) => {
  const archive = await pack(await unpack(await sharedExport(t)));
  const serve = ({ site }) => site.routes.push([/^mine\.zip$/, (_, reply) => reply.end(archive)]);
  const tab = await visit(t, { encoder: false, query: '?pdf=mine.zip', before: serve });
  await tab.notice(/^mine\.zip: .*not a PDF/);
  assert.deepEqual((await tab.state()).conversations, []);
});

const LOSSES = { gone: () => null, 'cut short': (bytes) => bytes.subarray(0, 99) };

for (const [loss, change] of Object.entries(LOSSES)) {
  test(`a stored file that is ${loss} is missed by an export, and can be mended`, async (t) => {
    const tab = await filled(t);
    const [{ id }] = await tab.idle();
    const backup = await exported(tab);
    const lose = async () => {
      await damage(tab, 'files', id, change);
      await tab.reload();
      await tab.idle();
    };
    const assertMended = async () => {
      await tab.notice(/restored/i);
      await tab.idle();
      assert.ok((await ink(tab, id, 1)) > 0);
      const sheet = tab.page.locator('fr-page canvas').first();
      await eventually(async () => assert.ok(await sheet.evaluate(({ width }) => width > 1)));
    };

    await lose();
    await tab.pick(harbour);
    await assertMended();

    await lose();
    await button(tab.page, /used$/).click();
    await downloaded(tab.page, () => button(tab.page, 'Export the library').click());
    // Only what is in front of the dialog can be pressed.
    const notice = tab.page.getByRole('alert').filter({ hasText: /harbour.pdf is not in the exp/ });
    await button(notice, 'Dismiss').click();
    assert.equal(Object.keys(await unpack(await exported(tab))).length, 2);
    await imported(tab, backup);
    await assertMended();
  });
}
