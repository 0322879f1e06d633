// Small sites of our own, indexed and served as a maintainer would.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launchChromium, PATIENCE_MS, saveData } from '../../browser/support/browsers.mjs';
import { Site } from '../../browser/support/site.mjs';
import { ScriptedServer } from '../../providers/server.mjs';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const SAMPLE = join(ROOT, 'dist/sample.pdf');
export const BASE = '/some/folder/';

/** All that the widget needs. */
export const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

export const PAGES = {
  'index.html': page('Kettle', '<p>Kettle brews tea from the command line.</p>'),
  'guide/brewing.html': page(
    'Brewing',
    `<h2 id="water">Water</h2><p>Use fresh water. Green tea needs water at 80 degrees.</p>
     <h2 id="timers">Timers</h2><p>Call <code>kettle.timer.start_countdown</code> to time a cup.</p>
     <pre>kettle.timer.start_countdown(180)</pre>
     <h2 id="leaves">Leaves</h2>
     <table><tr><th>Tea</th><th>Grams</th></tr><tr><td>Oolong</td><td>5</td></tr></table>`,
  ),
  'guide/cleaning.html': page(
    'Cleaning',
    '<h2 id="scale">Limescale</h2><p>Remove limescale with citric acid once a month.</p>',
  ),
};

export function page(title, content) {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title>
    <script type="module" src="${BASE}flowreader/widget.js"></script>
    <nav><a href="${BASE}">Sidebar marmalade</a></nav><main><h1>${title}</h1>${content}</main>
    <footer>Footer marmalade</footer></html>`;
}

/** A new folder with these files, which is removed when the test ends. */
export function folderOf(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'flowreader-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  write(folder, files);
  return folder;
}

export function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Runs a program that must succeed, and gives what it printed. */
export function run(program, args, options = {}) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', ...options });
  assert.equal(status, 0, `${program} failed: ${stdout}${stderr}`);
  return stdout + stderr;
}

export const INDEXER = join(ROOT, 'pkg/bin/site.js');

export const index = (folder, ...options) => run('node', [INDEXER, folder, ...options]);

/** A scripted model, and a policy that lets a page reach it. */
export async function model(t, script) {
  const server = await ScriptedServer.start('compatible', script);
  t.after(() => server.close());
  return { server, policy: `${STRICT}; connect-src 'self' ${server.origin}` };
}

let browser;
after(async () => (await browser)?.close());

/**
 * Serves a folder under a sub-path and a policy, and opens a page of it. With `reader`, a PDF is
 * read by the reader's models, which is slower.
 */
export async function browse(t, folder, path = '', { policy = STRICT, reader, ...options } = {}) {
  const site = await Site.start(folder);
  site.policy = policy;
  browser ??= launchChromium();
  const context = await (await browser).newContext(options);
  if (!reader) await context.addInitScript(saveData);
  const tab = await context.newPage();
  tab.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  tab.on('pageerror', ({ message }) => errors.push(message));
  tab.on('console', (line) => /Content Security/.test(line.text()) && errors.push(line.text()));
  t.after(async () => {
    await context.close();
    site.close();
    assert.deepEqual(errors, []);
  });
  await tab.goto(site.url + path);
  return { site, tab };
}

/** Types a question, in the panel that it opens if need be, and gives the finished answer. */
export async function ask(tab, question) {
  const [box, answers] = [tab.locator('[part=question]'), tab.locator('[part=answer]')];
  // A busy launcher is about to give way to the panel.
  const launcher = tab.locator('[part=launcher]:not([aria-busy])');
  await launcher.or(box).filter({ visible: true }).first().waitFor();
  if (!(await box.isVisible())) await launcher.click();
  await box.click();
  const answer = answers.nth(await answers.count());
  await tab.keyboard.type(question);
  await tab.keyboard.press('Enter');
  await answer.and(tab.locator('[aria-busy=false]')).waitFor();
  return answer;
}

/** Where an answer's first citation leads, from the site's root and without its text fragment. */
export async function cited(answer) {
  const href = await answer.locator('[part=citation]').first().getAttribute('href');
  return href.slice(href.indexOf(BASE) + BASE.length).replace(/#?:~:.*/, '');
}
