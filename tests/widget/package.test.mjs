// The npm package, packed and installed outside the checkout.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  ask,
  BASE,
  browse,
  cited,
  folderOf,
  PAGES,
  ROOT,
  run,
  SAMPLE,
  write,
} from './support/sites.mjs';

const QUESTION = 'Why did the removal of Corran Weir run over budget?';
const headless = (from) => `
  import { open } from '${from}';
  const source = await open({ pdf: 'report.pdf' });
  for await (const event of source.ask('${QUESTION}')) {
    if (event.type !== 'answer') continue;
    document.title = [...event.reply.warnings, event.reply.citations[0]?.url].join();
  }`;
const html = (script) => `<!doctype html><script type="module" src="${script}"></script>
  <flow-reader inline pdf="report.pdf"></flow-reader>`;

test('the tarball', async (t) => {
  const project = folderOf(t, { 'package.json': '{"type": "module"}' });
  const inProject = (program, ...args) => run(program, args, { cwd: project });
  run('npm', ['pack', '--silent', '--pack-destination', project], { cwd: ROOT });
  const { name, version } = JSON.parse(readFileSync(join(ROOT, 'package.json')));
  inProject('npm', 'install', '--offline', `./${name}-${version}.tgz`);

  const answersBothWays = async (t, folder, path) => {
    const { tab } = await browse(t, folder, path, { reader: true });
    await tab.locator('[part=question]').waitFor();
    assert.equal(await cited(await ask(tab, QUESTION)), 'report.pdf#page=11');
    await tab.waitForFunction(() => document.title);
    assert.match(await tab.title(), /^http\S+report\.pdf#page=11$/);
  };

  await t.test('indexes a site', async (t) => {
    const site = folderOf(t, PAGES);
    inProject('npx', '--no', 'flowreader-site', site);
    const { tab } = await browse(t, site);
    assert.equal(await cited(await ask(tab, 'limescale')), 'guide/cleaning.html#scale');
  });

  await t.test('works in a plain page', async (t) => {
    const lib = './node_modules/flowreader/pkg/lib';
    write(project, {
      'plain.html': html('plain.js'),
      'plain.js': `import '${lib}/element.js'; ${headless(`${lib}/index.js`)}`,
      'report.pdf': readFileSync(SAMPLE),
    });
    await answersBothWays(t, project, 'plain.html');
  });

  await t.test('has types, and works in a Vite project', async (t) => {
    write(project, {
      'index.html': html('/main.ts'),
      'main.ts': `import 'flowreader/element'; ${headless('flowreader')}`,
      'public/report.pdf': readFileSync(SAMPLE),
    });
    const strictly = ['--strict', '--noEmit', '--module', 'preserve', '--target', 'esnext'];
    inProject(join(ROOT, 'node_modules/.bin/tsc'), ...strictly, 'main.ts');
    write(project, { 'vite.config.js': `export default { build: { target: 'es2022' } }` });
    inProject(join(ROOT, 'tests/widget/node_modules/.bin/vite'), 'build', '--base', BASE);
    await answersBothWays(t, join(project, 'dist'), '');
  });

  await t.test('serves the reader, and copies it out', async (t) => {
    const command = join(project, 'node_modules/.bin/flowreader-app');
    const server = spawn(command, ['--port', '0']);
    t.after(() => server.kill());
    const [address] = String((await once(server.stdout, 'data'))[0]).match(/http\S+/);
    inProject(command, '--copy', 'reader');
    const copied = readFileSync(join(project, 'reader/index.html'), 'utf8');
    assert.match(copied, /<title>FlowReader/);
    assert.equal(await (await fetch(address)).text(), copied);
  });
});
