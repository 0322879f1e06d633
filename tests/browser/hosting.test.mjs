import assert from 'node:assert/strict';
import { cp, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { eventually } from './support/browsers.mjs';
import { visit } from './support/harness.mjs';
import { harbour, orchard, scannedPdf } from './support/pdfs.mjs';
import { ink, pageText } from './support/probes.mjs';
import { DIST, Site } from './support/site.mjs';

const scan = (text) => scannedPdf(`${text}.pdf`, [`The ship is called ${text}.`]);

const cached = (tab) =>
  tab.page.evaluate(async () => {
    const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(all.map((cache) => cache.keys()))).flat().map(({ url }) => url);
  });

async function untilCached(tab, condition) {
  await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await eventually(async () =>
    assert.ok(condition(await cached(tab)), `The cache never had ${condition}`),
  );
}

test('the landing page needs at most 100 kB, and no WASM, model or OCR', async (t) => {
  const tab = await visit(t);
  await tab.page.waitForLoadState('networkidle');
  const paths = [...new Set(tab.site.requests)].map((path) => path || 'index.html');
  assert.deepEqual(
    paths.filter((path) => /\.wasm$|worker|^(encoder|reader)\/|^ocr\/|^fonts\//.test(path)),
    [],
  );
  // Counted without compression. Text is painted in a system font until its own has come.
  const needed = paths.filter((path) => /\.(html|css|js)$/.test(path));
  const sizes = await Promise.all(needed.map(async (path) => (await stat(join(DIST, path))).size));
  const bytes = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 100_000, `${bytes} bytes in ${needed}`);
});

test('opened from disk, the page says how to serve it', async (t) => {
  const { page, errors } = await visit(t);
  await page.goto(pathToFileURL(join(DIST, 'index.html')).href);
  await page.getByText('cargo xtask serve').waitFor();
  errors.length = 0;
});

test('with no provider, the app contacts no origin but its own', async (t) => {
  const [contacted, seen] = [new Set(), new Set()];
  const tab = await visit(t, {
    reader: true,
    before({ context, site }) {
      context.on('request', (request) => {
        const { origin } = new URL(request.url());
        seen.add(request.url().split('/').pop());
        if (origin !== site.origin) contacted.add(origin);
      });
    },
  });
  await tab.reader((reader) => reader.openUrl('sample.pdf'));
  await tab.add(await scan('Marigold'));
  await tab.idle();
  await tab.until(({ reader }) => reader?.phase === 'ready');
  const { answer } = await tab.ask('What is the ship called?');
  assert.match(answer.body.text, /Marigold/);
  await tab.page.locator('[part~=citation]').first().click();
  await tab.page.locator('[part~=highlight]').first().waitFor();
  await untilCached(tab, (urls) => urls.some((url) => url.includes('ocr/models.bin')));
  assert.deepEqual([...contacted], []);
  // This shows that workers were watched too.
  const library = tab.page.workers().find((worker) => worker.url().endsWith('library-worker.js'));
  await library.evaluate(() => fetch('probe').then(() => {}));
  assert.ok(seen.has('probe'));
});

test('scripts, images and fonts of other origins are refused', async (t) => {
  const other = await Site.start();
  t.after(() => other.close());
  const tab = await visit(t);
  const refused = await tab.page.evaluate(async (url) => {
    const directives = new Set();
    const allSeen = new Promise((resolve) => {
      document.addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) => {
        directives.add(`${effectiveDirective} ${blockedURI === 'inline' ? 'inline' : 'remote'}`);
        if (directives.size === 4) resolve();
      });
    });
    const add = (tag, properties) =>
      document.body.append(Object.assign(document.createElement(tag), properties));
    add('script', { src: url });
    add('script', { textContent: 'window.ran = true' });
    add('img', { src: url });
    new FontFace('remote', `url(${url})`).load().catch(() => {});
    await allSeen;
    return [...directives].sort();
  }, `${other.url}icon.svg`);
  assert.deepEqual(refused, [
    'font-src remote',
    'img-src remote',
    'script-src-elem inline',
    'script-src-elem remote',
  ]);
  assert.deepEqual(other.requests, []);
  tab.errors.length = 0;
});

test('after one visit the app opens, reads, recognises and answers without a network', async (t) => {
  const first = await visit(t);
  await first.add(harbour, await scan('Marigold'));
  await first.idle();
  await untilCached(first, (urls) => urls.some((url) => url.includes('ocr/models.bin')));
  const session = await first.context.newCDPSession(first.page);
  await session.send('Network.clearBrowserCache');
  await first.page.close();
  first.site.down = true;

  const tab = await first.newTab();
  await tab.add(orchard, await scan('Primrose'));
  const documents = await tab.idle();
  assert.deepEqual(
    documents.flatMap(({ warnings }) => warnings),
    [],
  );
  assert.match(await pageText(tab, documents[3].id, 1), /Primrose/);
  assert.ok((await ink(tab, documents[0].id, 1)) > 0);
  const { answer } = await tab.ask('How many kinds of pear grow?');
  assert.match(answer.body.text, /nineteen/);
  assert.equal(typeof (await tab.engineAnswer()).selection.evidence[0].why.scores.cosine, 'number');
});

test('the first scan can be read offline, after a file that had none', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(harbour);
  await untilCached(tab, (urls) => urls.some((url) => url.includes('ocr/models.bin')));
  tab.site.down = true;
  await tab.reload();
  await tab.add(await scan('Primrose'));
  const [, { id, warnings }] = await tab.idle();
  assert.deepEqual(warnings, []);
  assert.match(await pageText(tab, id, 1), /Primrose/);
});

/** The site as another release: its code is in another folder, and its page has another title. */
async function nextRelease(t) {
  const root = await mkdtemp(join(tmpdir(), 'flowreader-'));
  t.after(() => rm(root, { recursive: true }));
  await cp(DIST, root, { recursive: true, filter: (path) => !/\.(ttf|gz|bin)$/.test(path) });
  const code = (await readdir(root)).find((name) => name.startsWith('code-'));
  await rename(join(root, code), join(root, 'code-next'));
  for (const name of ['index.html', 'service-worker.js']) {
    const text = (await readFile(join(root, name), 'utf8'))
      .replaceAll(code, 'code-next')
      .replace('<html', '<html data-release="next"')
      .replace(/("index\.html":")\w+/, '$1next');
    await writeFile(join(root, name), text);
  }
  return root;
}

test('a new release waits for the user, then takes over with the library intact', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.add(harbour);
  await untilCached(tab, (urls) => urls.length > 0);
  const other = await tab.newTab();
  tab.site.publish(await nextRelease(t));

  await tab.reload();
  await tab.until(({ update_ready }) => update_ready);
  assert.equal(await tab.page.locator('html').getAttribute('data-release'), null);
  await Promise.all([tab.page.waitForEvent('load'), tab.reader((reader) => void reader.update())]);
  await tab.started();
  assert.equal(await tab.page.locator('html').getAttribute('data-release'), 'next');
  assert.match((await tab.ask('What was the keeper paid?')).answer.body.text, /forty crowns/);

  // The host no longer has the code that the other tab runs, and that tab still works.
  await other.until(({ update_ready }) => update_ready);
  assert.equal((await other.add(orchard))[1].status, 'ready');
  await other.page.close();
  // Old code goes on a visit that finds no other tab, and a closed one may linger for a moment.
  await eventually(async () => {
    await tab.reload();
    assert.deepEqual(
      (await cached(tab)).filter((url) => /code-(?!next)/.test(url)),
      [],
    );
  });
});
