import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exported, imported, pack, unpack } from './support/archives.mjs';
import { visit } from './support/harness.mjs';
import { harbour, orchard } from './support/pdfs.mjs';
import { stored, untilStored } from './support/probes.mjs';

async function filled(t) {
  const tab = await visit(t, { encoder: false });
  const [, { id }] = await tab.add(harbour, orchard);
  await tab.reader((reader, id) => reader.rename(id, 'Pères & poires'), id);
  await tab.ask('What was the keeper paid?');
  await untilStored(tab, ({ turns }) => /forty crowns/.test(Object.values(turns)));
  await tab.idle();
  return tab;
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
  assert.match(await imported(tab, archive), /2 new documents and 1 new conversation\./);
  assert.match(await imported(tab, archive), /0 new documents and 0 new conversations/);
  await tab.reload();
  assert.deepEqual(await tab.idle(), documents);
  assert.deepEqual(asJson((await tab.state()).conversations), asJson(conversations));
  assert.match((await tab.ask('How many kinds of pear grow?')).answer.body.text, /nineteen/);
});

test('an export that is damaged, newer or something else is refused with the reason', async (t) => {
  const archive = await exported(await filled(t));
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
