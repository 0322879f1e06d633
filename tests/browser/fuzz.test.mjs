import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { imported, pack, unpack } from './support/archives.mjs';
import { cases, damagedBytes, damagedJson } from './support/fuzz.mjs';
import { SAMPLE, visit } from './support/harness.mjs';
import { harbour } from './support/pdfs.mjs';

/** The sample report, or the PDFs of the folder that `FUZZ_PDFS` names. */
async function originals(folder = process.env.FUZZ_PDFS) {
  const names = folder ? (await readdir(folder)).filter((name) => name.endsWith('.pdf')) : [];
  return folder ? names.sort().map((name) => join(folder, name)) : [SAMPLE];
}

const count = (tally, key) => Object.assign(tally, { [key]: (tally[key] ?? 0) + 1 });

test('a mutated PDF is read or refused, and the library carries on', async (t) => {
  const tab = await visit(t, { encoder: false, serviceWorkers: 'block' });
  tab.site.withhold(/^ocr\//);
  await tab.add(harbour);
  const paths = await originals();
  const outcomes = {};
  let bytes;
  tab.site.routes.push([/^mutant/, (_, response) => response.end(bytes)]);
  const open = async (reader) => {
    const file = new File([await (await fetch('mutant')).blob()], 'mutant.pdf');
    return (await reader.add([file]))[0];
  };
  const use = async (reader, id) => {
    await reader.ask('What does the summary say of the results?');
    const drawing = await reader
      .render(id, 1, { scale: 0.2 })
      .catch(({ diagnostic }) => diagnostic);
    const { error } = reader.state.conversations[0].turns.at(-1);
    await reader.removeConversation(reader.state.conversation_id);
    return { error, drawing: drawing.code };
  };

  for (const { seed, random } of cases(8)) {
    bytes = damagedBytes(await readFile(paths[random(paths.length)]), random);
    const id = await tab.reader(open);
    const [, mutant] = await tab.read();
    count(outcomes, mutant?.error?.code ?? mutant?.status ?? 'not_pdf');
    if (mutant?.status === 'ready') {
      const { error, drawing } = await tab.reader(use, id);
      assert.equal(error, null, `seed ${seed}`);
      if (drawing) count(outcomes, `not drawn: ${drawing}`);
      for (const { code } of mutant.warnings) count(outcomes, `warning: ${code}`);
    }
    await tab.reader((reader, id) => reader.remove(id), id);
    assert.deepEqual(tab.errors, [], `seed ${seed}`);
  }
  t.diagnostic(JSON.stringify(outcomes));
  assert.match((await tab.ask('What was the keeper paid?')).answer.body.text, /forty crowns/);
});

for (const name of ['v1', 'v2']) {
  test(`a mutated export of ${name} is refused whole, or imported as something that can be shown`, (t) =>
    importMutants(t, name));
}

async function importMutants(t, name) {
  const archive = await readFile(new URL(`fixtures/library-${name}.zip`, import.meta.url));
  const files = await unpack(archive);
  const manifest = JSON.parse(files['library.json']);
  const tab = await visit(t, { encoder: false, serviceWorkers: 'block' });
  await imported(tab, archive);
  const documents = (await tab.idle()).map(({ id }) => id);
  const showAndRemove = async (reader) => {
    const { conversations } = reader.state;
    for (const { id } of conversations) {
      reader.openConversation(id);
      await new Promise(requestAnimationFrame);
      await reader.removeConversation(id);
    }
    return { shown: conversations.length, ids: reader.state.documents.map(({ id }) => id) };
  };
  await tab.reader(showAndRemove);

  const outcomes = {};
  for (const { seed, random } of cases(30)) {
    const json = JSON.stringify(damagedJson(manifest, random));
    const mutant = random(4)
      ? await pack({ ...files, 'library.json': json })
      : damagedBytes(archive, random);
    const message = await imported(tab, mutant);
    const [outcome] = message.match(/^Imported|is damaged|not a FlowReader|newer|limit/) ?? [];
    assert.ok(outcome, `seed ${seed}: ${message}`);
    count(outcomes, outcome);
    const { shown, ids } = await tab.reader(showAndRemove);
    if (outcome !== 'Imported') assert.equal(shown, 0, `seed ${seed}`);
    assert.deepEqual([ids, tab.errors], [documents, []], `seed ${seed}`);
  }
  t.diagnostic(JSON.stringify(outcomes));
}
