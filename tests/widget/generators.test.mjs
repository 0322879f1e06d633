// Real docs sites, with the widget added as docs/widget.md says.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually } from '../browser/support/browsers.mjs';
import { ask, BASE, browse, folderOf, index, ROOT, run, STRICT } from './support/sites.mjs';

const python = (program, ...args) => run(join(ROOT, '.tools/sites/bin', program), args);

const SCALE = 'Remove limescale with citric acid once a month.';
const QUESTION = 'How often should I remove limescale?';

/** Besides what the widget needs, it allows only the generator's own inline scripts and styles. */
function policyFor(folder) {
  const pages = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.html'));
  const scripts = pages.flatMap((path) => [
    ...readFileSync(join(folder, path), 'utf8').matchAll(
      /<script(?![^>]* src=)[^>]*>(.*?)<\/script>/gs,
    ),
  ]);
  const hash = ([, script]) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  const hashes = [...new Set(scripts.map(hash))].join(' ');
  return `${STRICT} ${hashes}; style-src 'self' 'unsafe-inline'; img-src 'self' data:`;
}

async function follow(t, folder, start, question, destination) {
  index(folder);
  const { tab } = await browse(t, folder, start, {
    policy: policyFor(folder),
    viewport: { width: 1280, height: 900 },
  });
  const answer = await ask(tab, question);
  assert.equal(await tab.locator('[part=asked]').innerText(), question);
  await answer.locator('[part=citation]').first().click();
  await tab.waitForURL(destination);
  await tab.locator(':target').waitFor({ state: 'attached' });
  await tab.locator('[part=answer]').waitFor();
  return tab;
}

/** Asks for the command in the Linux tab, which must be quoted under that name. */
async function assertTabIsNamed(tab) {
  const linux = (await ask(tab, 'Install on Linux')).getByRole('group', { name: 'Linux' });
  assert.equal(await linux.locator('pre').innerText(), 'apt install kettle');
}

const schemeOf = (tab) =>
  tab.locator('[part=panel]').evaluate((panel) => getComputedStyle(panel).colorScheme);
const turnsDark = (tab) => eventually(async () => assert.equal(await schemeOf(tab), 'dark'));

test('MkDocs Material, with our own docs', async (t) => {
  const folder = folderOf(t);
  python('mkdocs', 'build', '-f', join(ROOT, 'docs/example/mkdocs.yml'), '-d', folder);
  const question = 'Which content security policy does the widget need?';
  const tab = await follow(t, folder, 'cli/', question, /\/widget\/#content-security-policy/);
  await tab.locator('label[title="Switch to dark mode"]').click();
  await turnsDark(tab);
  await tab.locator('.md-nav__link[href*="architecture"]').first().click();
  await tab.waitForURL(/architecture/);
  assert.equal(await tab.locator('[part=asked]').innerText(), question);
});

test("MkDocs Material's tabs, icons and task lists", async (t) => {
  const source = folderOf(t, {
    'mkdocs.yml': `site_name: Kettle
theme: {name: material, font: false}
extra_javascript: [{path: flowreader/widget.js, type: module}]
markdown_extensions:
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}
  - pymdownx.tasklist: {custom_checkbox: true}
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
      emoji_generator: !!python/name:material.extensions.emoji.to_svg`,
    'docs/index.md': [
      '## Install',
      '=== "Windows"\n\n        winget install kettle',
      '=== "Linux"\n\n        apt install kettle',
      '## Models',
      '| Model | Timer | Whistle |\n|-|-|-|\n| Samovar | :material-check: | :material-close: |',
      '## Plans',
      '- [x] Boil water\n- [ ] Froth milk',
    ].join('\n\n'),
  });
  python('mkdocs', 'build', '-f', join(source, 'mkdocs.yml'));
  const folder = join(source, 'site');
  index(folder);
  const { tab } = await browse(t, folder, '', { policy: policyFor(folder) });
  await assertTabIsNamed(tab);
  const cells = (await ask(tab, 'Samovar')).locator('td');
  assert.deepEqual(await cells.allInnerTexts(), ['Samovar', '✓', '✗']);
  assert.match(await (await ask(tab, 'froth')).innerText(), /☑ Boil water\s+☐ Froth milk/);
});

test('Sphinx', async (t) => {
  const source = folderOf(t, {
    'conf.py': `html_js_files = [("../flowreader/widget.js", {"type": "module"})]`,
    'index.rst': 'Kettle\n======\n\nKettle brews tea.\n\n.. toctree::\n\n   guide/water\n   care',
    'guide/water.rst': 'Water\n=====\n\nUse fresh water.',
    'care.rst': `Care\n====\n\nWipe the lid.\n\nDescaling\n---------\n\n${SCALE}`,
  });
  const folder = folderOf(t);
  python('sphinx-build', '-q', source, folder);
  await follow(t, folder, 'guide/water.html', QUESTION, /care\.html#descaling/);
});

test('VitePress', async (t) => {
  const head = [['script', { type: 'module', src: `${BASE}flowreader/widget.js` }]];
  const source = folderOf(t, {
    '.vitepress/config.mjs': `export default ${JSON.stringify({ base: BASE, head })}`,
    'index.md': '# Kettle\n\nKettle brews tea.',
    'install.md': [
      '# Install\n\n::: code-group',
      '```sh [Windows]\nwinget install kettle\n```',
      '```sh [Linux]\napt install kettle\n```\n:::',
    ].join('\n'),
    'care.md': `# Care\n\nWipe the lid. [Home](./)\n\n## Descaling\n\n${SCALE}`,
  });
  const packages = join(ROOT, 'tests/widget/node_modules');
  symlinkSync(packages, join(source, 'node_modules'));
  run(join(packages, '.bin/vitepress'), ['build', source]);
  const folder = join(source, '.vitepress/dist');
  const tab = await follow(t, folder, '', QUESTION, /care\.html#descaling/);
  // Until Vue has taken the page over, its links reload and its switch does nothing.
  await eventually(async () =>
    assert.ok(await tab.locator('#app').evaluate((app) => '__vue_app__' in app)),
  );
  await tab.getByRole('link', { name: 'Home' }).click();
  await tab.getByText('Kettle brews tea.').first().waitFor();
  assert.equal(await tab.locator('[part=asked]').innerText(), QUESTION);
  await tab.locator('.VPSwitchAppearance').first().click();
  await turnsDark(tab);
  await assertTabIsNamed(tab);
});
