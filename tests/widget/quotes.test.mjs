// A quote says what its page says, and its link finds it there.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { ask, browse, cited, folderOf, index, model, page } from './support/sites.mjs';

const TABS = `<ul role="tablist"><li role="tab">Windows</li><li role="tab">Linux</li></ul>
  <div role="tabpanel"><pre>winget install kettle</pre></div>
  <div role="tabpanel" hidden><pre>apt install kettle</pre></div>`;

const STEPS = `<ol start="3"><li><p>Unplug the base.</p><p>Wait a minute.</p></li>
  <li>Add citric acid:<ul><li>one spoon</li></ul></li></ol>`;

const LEDGER = `<table><caption>Ledger (in thousands of dollars)</caption>
  <tr><th>Entry</th><th>Paid out</th><th>Paid in</th><th>Balance</th></tr>
  <tr><td>Rent</td><td>80.00</td><td></td><td>120.00</td></tr>
  <tr><td>Refund</td><td></td><td>40.00</td><td>160.00</td></tr></table>`;

const ONE_PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

/** A site with a page for each entry, on which the content lies far below the heading. */
function siteOf(t, contents, ...options) {
  const pages = Object.entries(contents).map(([name, content]) => [
    `${name}.html`,
    page('Kettle', `${'<br>'.repeat(200)}${content}`),
  ]);
  const folder = folderOf(t, { ...Object.fromEntries(pages), 'index.html': page('Home', '') });
  index(folder, ...options);
  return folder;
}

const first = (answer) => answer.locator('[part=passage]').first();

test('steps show their numbers, tabs their names and tables their cells', async (t) => {
  const { tab } = await browse(t, siteOf(t, { TABS, STEPS, LEDGER }));
  const steps = first(await ask(tab, 'When do I add citric acid?'));
  const lines = ['3. Unplug the base.', 'Wait a minute.', '4. Add citric acid:', 'one spoon'];
  assert.deepEqual(await steps.locator('.body p').allInnerTexts(), lines);

  const linux = first(await ask(tab, 'Install on Linux')).getByRole('group', { name: 'Linux' });
  assert.equal(await linux.locator('[part=highlight]').innerText(), 'apt install kettle');

  const ledger = first(await ask(tab, 'How large was the refund?'));
  const row = ledger.locator('tr:has([part=highlight]) td');
  assert.deepEqual(await row.allInnerTexts(), ['Refund', '', '40.00', '160.00']);
  assert.equal((await ledger.innerText()).match(/thousands of dollars/g).length, 1);

  await tab.evaluate(axe.source);
  assert.deepEqual((await tab.evaluate(() => window.axe.run('flow-reader'))).violations, []);
});

test('the browser finds a quote whose text is not the same as on the page', async (t) => {
  const contents = {
    queue: '<p>A queue holds 2<sup>31</sup> cups.</p>',
    licence: '<p>Now <del>$40</del> $25 buys a licence<sup><a href="#n">1</a></sup>.</p>',
    unplug: STEPS,
    froth: '<ul><li><input type="checkbox" disabled checked> Froth the milk</li></ul>',
    refund: LEDGER,
    whistle: '<p>The whistle is loud<br>and shrill.</p>',
    heat: '<pre><span class="diff add">  heat:  95</span></pre>',
  };
  const { tab } = await browse(t, siteOf(t, contents));
  for (const word of Object.keys(contents)) {
    const link = first(await ask(tab, word)).locator('[part=citation]');
    const opened = await tab.context().newPage();
    await opened.goto(await link.getAttribute('href'));
    await opened.waitForFunction(() => scrollY > 1000);
    await opened.close();
  }
});

test('a model reads cells under their headers, and its citation names them', async (t) => {
  const { server, policy } = await model(t, () => 'The refund paid in 40.00 [1].');
  const folder = siteOf(t, { LEDGER }, '--endpoint', server.url);
  const { tab } = await browse(t, folder, '', { policy });
  const link = (await ask(tab, 'How large was the refund?')).locator('[part=citation]').first();
  assert.match(await link.getAttribute('title'), /^Kettle: Refund — Paid in: 40\.00/);
  assert.match(await link.getAttribute('href'), /:~:text=Refund,-40%2E00$/);
  assert.match(server.calls[0].text, /Refund \| +\| 40\.00/);
});

test('a model is shown the picture of a figure, and is told of no page', async (t) => {
  const { server, policy } = await model(t, () => 'It is curved [1].');
  const figure = '<figure><img src="spout.png"><figcaption>The spout</figcaption></figure>';
  const folder = folderOf(t, {
    'index.html': page('Kettle', `${figure}<h2>Spout sizes</h2>${LEDGER}`),
    'spout.png': Buffer.from(ONE_PIXEL, 'base64'),
  });
  index(folder, '--endpoint', server.url);
  const { tab } = await browse(t, folder, '', { policy });
  assert.doesNotMatch(
    await (await ask(tab, 'What does the spout look like?')).innerText(),
    /picture/,
  );
  assert.equal(server.calls[0].text.match(/ picture="1"/g).length, 1);
  assert.doesNotMatch(server.calls[0].text, /page="/);
});

test("a model's citation of a command names its tab", async (t) => {
  const { server, policy } = await model(t, () => 'Run apt install kettle [1].');
  const { tab } = await browse(t, siteOf(t, { TABS }, '--endpoint', server.url), '', { policy });
  const link = (await ask(tab, 'Install on Linux')).locator('[part=citation]').first();
  assert.equal(await link.getAttribute('title'), 'Kettle: Linux: apt install kettle');
});

test('words are found in every script, with no model', async (t) => {
  const pages = {
    ja: ['水あかは月に一度クエン酸で落とします。', 'クエン酸はいつ使いますか'],
    zh: ['泡绿茶的水温应该是八十度。', '绿茶用多少度的水？'],
    th: ['เครื่องจับเวลาจะส่งเสียงเมื่อชาพร้อมดื่ม', 'ตั้งเครื่องจับเวลาอย่างไร'],
    ar: ['يغطي الضمان الغلاية لمدة سنتين.', 'ما مدة ضمان غلاية؟'],
    hi: ['पत्तियों को सूखी जगह में रखें।', 'पत्तियाँ कहाँ रखनी हैं?'],
  };
  const contents = Object.entries(pages).map(([name, [text]]) => [name, `<p>${text}</p>`]);
  const { site, tab } = await browse(t, siteOf(t, Object.fromEntries(contents)));
  for (const [name, [, question]] of Object.entries(pages)) {
    assert.equal(await cited(await ask(tab, question)), `${name}.html`);
  }
  assert.ok(
    !site.requests.some((path) => /encoder|reader\//.test(path.replace('flowreader/', ''))),
  );
});
