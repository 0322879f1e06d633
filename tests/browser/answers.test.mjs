// Asking in the interface: citations, streaming, the evidence map and exports.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from './support/harness.mjs';
import {
  button,
  CLIPBOARD,
  choose,
  connect,
  copied,
  downloaded,
  eventually,
  highlights,
  OVERRUN,
  PHONE,
  withSample,
} from './support/interface.mjs';
import { drawnPdf, textPdf } from './support/pdfs.mjs';

const CAUSE = /^The removal of Corran Weir ran over budget .* chromium from the old tannery\./;

const citationOf = (page, words) =>
  page.locator(`[part=citation][aria-description*="${words}"]`).first();

test('with no provider, a quote is cited, and a click highlights its words', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await tab.ask(OVERRUN);
  const answer = page.locator('[part=answer][aria-busy=false]');
  assert.match(
    await answer.innerText(),
    /Quoted from the document[\s\S]*contaminated with chromium/,
  );

  const citation = citationOf(page, 'chromium');
  assert.equal(await citation.innerText(), 'p. 9', 'it shows the printed number');
  await citation.click();
  await highlights(page, 11, CAUSE);
});

test('with a model, evidence shows first, the answer streams, and its citation highlights', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  const gates = {};
  const [start, pause] = ['start', 'finish'].map(
    (name) => new Promise((open) => Object.assign(gates, { [name]: open })),
  );
  await connect(t, tab, async (call) => {
    await start;
    return {
      text: `The silt was contaminated with chromium from the tannery ${call.cite('chromium')}. That is all.`,
      pause,
    };
  });
  const asked = tab.ask(OVERRUN);

  await button(page, /passages on \d+ pages/).click();
  await page.locator('fr-evidence li', { hasText: 'p. 9' }).first().waitFor();
  gates.start();
  await page.locator('[part=answer][aria-busy=true]', { hasText: 'chromium' }).waitFor();
  gates.finish();
  await asked;

  await page.locator('[part=answer][aria-busy=false] [part=citation]').first().click();
  assert.doesNotMatch(await highlights(page, 11, CAUSE), /survey/, 'only the sentence is marked');
  assert.match(await page.locator('fr-turn .cost').innerText(), /\d calls? · .*tokens/);
});

test('a preview shows the quote or figure, and how the claim was checked', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await connect(
    t,
    tab,
    ({ cite }) =>
      `Some 18,000 tonnes of silt were dug up ${cite('18,000')}. The survey took 77 cores ${cite('four cores')}.`,
  );
  await tab.ask('How much silt was dug up, and how many cores had the survey taken?');
  const preview = page.getByRole('tooltip');

  await page.locator('[part=citation]').first().hover();
  assert.match(
    await preview.innerText(),
    /page 9[\s\S]*licensed landfill[\s\S]*Found in the source: 18,000/,
  );
  await page.keyboard.press('Escape');
  await preview.waitFor({ state: 'detached' });

  await page.locator('[part=citation]').first().focus();
  await page.keyboard.press('Tab');
  await preview.filter({ hasText: 'Not found in the source: 77' }).waitFor();
  assert.equal(await page.locator('.checked.unverified').innerText(), '77');

  await connect(t, tab, ({ cite }) => `The board shows the eels ${cite('The display board')}.`);
  await tab.ask('What does Figure 3 show?');
  await page.locator('[part=citation]').last().hover();
  await eventually(async () =>
    assert.ok((await preview.locator('canvas').evaluate(({ width }) => width)) > 300),
  );
});

test('tables, lists and formulas are set, and markup stays text', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  const reply = [
    '| Work | Cost |\n|---|---|\n| **Weir** | 3,450 |',
    '1. first\n   - nested\n2. second',
    'The share is $\\frac{a}{b}$, and $\\href{./linked}{x}$ is no link.',
    '<img src="./tagged" onerror="document.title=1"> ![picture](./pictured) [click](javascript:alert(1))',
  ];
  await connect(t, tab, () => reply.join('\n\n'));
  await tab.ask('What did the <b>weir</b> cost?');
  const answer = page.locator('[part=answer]');

  assert.deepEqual(await answer.locator('th').allInnerTexts(), ['Work', 'Cost']);
  assert.equal(await answer.locator('td strong').innerText(), 'Weir');
  assert.match(await answer.locator('ol ul li').innerText(), /nested/);
  await answer.locator('math mfrac').waitFor();
  assert.equal(await answer.locator('a, img, [href]').count(), 0);
  assert.equal(await page.locator('fr-turn h3').innerText(), 'What did the <b>weir</b> cost?');
  assert.deepEqual(
    tab.site.requests.filter((path) => /linked|tagged|pictured/.test(path)),
    [],
  );
});

test('a model’s text is shown as it was written', async (t) => {
  const tab = await withSample(t);
  const reply = 'Take 2*3*4 from array[0].\n\n- a bullet\n\n3. third\n4. fourth';
  await connect(t, tab, () => reply);
  await tab.ask('What did the weir cost?');
  const answer = tab.page.locator('[part=answer]');
  assert.match(await answer.innerText(), /Take 2\*3\*4 from array\[0\]\./);
  assert.equal(await answer.locator('ul > li').count(), 1);
  const numbers = await answer.locator('ol > li').evaluateAll((all) => all.map((li) => li.value));
  assert.deepEqual(numbers, [3, 4]);
});

test('a cited table keeps its blank cells and its unit on screen, in Markdown and in CSV', async (t) => {
  const lines = [
    ['Entry', 'Paid out', 'Paid in', 'Balance'],
    ['Mooring fees', '120', '', '880'],
    ['Refund', '', '40', '920'],
    ['Diesel', '75', '', '845'],
  ];
  const ledger = await drawnPdf('ledger.pdf', (pdf) => {
    pdf.addPage().font('Helvetica-Bold').fontSize(12).text('Cash book', 72, 100);
    pdf.font('Helvetica').fontSize(10).text('(in thousands of euros)', 72, 116);
    lines.forEach((cells, row) => {
      pdf.font(row === 0 ? 'Helvetica-Bold' : 'Helvetica');
      for (const [column, cell] of cells.entries()) {
        if (cell) pdf.text(cell, 72 + 110 * column, 140 + 16 * row, { lineBreak: false });
      }
    });
  });
  const tab = await visit(t, CLIPBOARD);
  const { page } = tab;
  await tab.add(ledger);
  await tab.ask('How much was the refund?');
  const answer = page.locator('[part=answer][aria-busy=false]');

  assert.deepEqual(await answer.locator('th').allInnerTexts(), lines[0]);
  const cells = await answer.locator('td').allInnerTexts();
  assert.deepEqual(cells.slice(0, 3), lines[2].slice(0, 3));
  assert.equal(await answer.locator('.source').innerText(), 'Cash book (in thousands of euros)');

  const markdown = await copied(page);
  assert.ok(markdown.includes('| Refund |  | 40 | 920 [1] |'), markdown);
  assert.ok(markdown.includes('*Cash book (in thousands of euros)*'), markdown);

  const csv = await downloaded(page, () => choose(page, /Download a cited table/, /Table on page/));
  const [header, ...rows] = csv.text.split('\r\n');
  assert.equal(header, '\ufeffEntry (in thousands of euros),Paid out,Paid in,Balance');
  assert.deepEqual(rows, lines.slice(1).map(String));
});

test('a phrase that opens every header spans them', async (t) => {
  const catches = await drawnPdf('catches.pdf', (pdf) => {
    pdf.addPage().fontSize(10);
    const lines = [
      ['Species', 'Year to June 2021', 'Year to June 2020'],
      ['Herring', '1,204', '1,118'],
      ['Plaice', '412', '1,020'],
    ];
    for (const [row, cells] of lines.entries()) {
      for (const [column, cell] of cells.entries()) {
        pdf.text(cell, 72 + 140 * column, 140 + 16 * row, { lineBreak: false });
      }
    }
  });
  const tab = await visit(t);
  await tab.add(catches);
  await tab.ask('How much herring?');
  const headers = await tab.page.locator('[part=answer] th').allInnerTexts();
  assert.deepEqual(headers, ['Year to June', 'Species', '2021', '2020']);
});

test('an answer can be stopped, a failure is explained, and both can be asked again', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  const server = await connect(t, tab, () => ({ text: 'The silt was found to be', fault: 'hang' }));
  const asked = tab.ask(OVERRUN);
  await page.locator('[part=answer]', { hasText: 'The silt' }).waitFor();
  await button(page, 'Stop').click();
  await asked;
  await page
    .locator('[part=answer][aria-busy=false]', { hasText: /The silt[\s\S]*Stopped/ })
    .waitFor();

  server.script = () => ({ error: 'bad_key' });
  await button(page, 'Ask again').click();
  assert.match(await page.locator('[part=answer] [role=alert]').innerText(), /key/);

  server.script = ({ cite }) => `It held chromium ${cite('chromium')}.`;
  await button(page, 'Ask again').click();
  await page.locator('[part=answer][aria-busy=false] [part=citation]').waitFor();
  assert.equal(await page.locator('fr-turn').count(), 1);
});

test('one click opens the sample, and each suggestion is answered from several pages', async (t) => {
  const tab = await visit(t, { encoder: false });
  const { page } = tab;
  await button(page, 'Try the sample report').click();
  const suggestions = page.locator('.welcome li button');
  await suggestions.nth(3).waitFor();

  for (const question of await suggestions.allInnerTexts()) {
    await button(page, question).click();
    await page.locator('[part=answer][aria-busy=false]').waitFor();
    const cited = new Set(await page.locator('[part=citation]').allInnerTexts());
    assert.ok(cited.size > 1, `${question} cites ${[...cited]}`);
    await button(page, 'New conversation').click();
  }
});

test('the map draws routes as wide as their flow, and a page of it leads to its passage', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await tab.ask('What did removing Corran Weir cost, and why did it run over budget?');
  await button(page, 'Why this answer').click();
  const map = page.locator('fr-map');

  // The routes are drawn again once the chart has been measured.
  await eventually(async () => {
    const routes = await map.locator('.chart').evaluate((chart) =>
      [...chart.querySelectorAll('path')].map((path, index) => {
        const across = Array.from({ length: chart.clientWidth }, (_, x) => new DOMPoint(x, 120));
        const share = Number(chart.querySelectorAll('ol')[index].ariaLabel.match(/(\d+)%/)[1]);
        return { share, width: across.filter((point) => path.isPointInFill(point)).length };
      }),
    );
    routes.sort((a, b) => b.share - a.share);
    assert.ok(routes.length > 1 && routes[0].width > routes.at(-1).width, JSON.stringify(routes));
    for (const { share, width } of routes) {
      assert.ok(
        Math.abs(width - (routes[0].width * share) / routes[0].share) < 4,
        JSON.stringify(routes),
      );
    }
  });

  await map.locator('button.cited[aria-description*="chromium"]').first().click();
  await highlights(page, 11, /chromium/);
});

test('a suggestion is answered by a chain, and the map names its link', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await button(
    page,
    'What was the budget for removing the weir that was built to supply a tannery?',
  ).click();
  const answer = page.locator('[part=answer][aria-busy=false]');
  assert.match(
    await answer.innerText(),
    /^(?=.*£2,100 thousand).*a tannery.*→ Corran Weir.*2,100/s,
  );
  await button(page, 'Why this answer').click();
  const linked = page.locator('fr-map li:has(button.cited) + li:has(button.cited)', {
    has: page.locator('.via', { hasText: 'Corran Weir' }),
  });
  const story = await linked.first().locator('button').getAttribute('aria-description');
  assert.match(story, /both name “Corran Weir”/);
});

test('the map says why a second look was taken, and what it changed', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  // Enough about the weir to fill the first pass.
  const minute = (n) =>
    `Meeting ${n}. ${`Corran Weir removal ran over budget in week ${n}. `.repeat(12)}`;
  const minutes = Array.from({ length: 60 }, (_, n) => minute(n * 17));
  await tab.add(await textPdf('minutes.pdf', [...minutes, 'Otters hold five territories.']));
  await connect(t, tab, ({ index, cite }) =>
    index === 0
      ? 'The silt was to blame.\nMISSING: otters and their territories'
      : `Otters hold five territories ${cite('Otters')}.`,
  );
  const { evidence } = await tab.ask(OVERRUN);
  assert.ok(evidence.second_look.new_passages > 0);
  await page.locator('.notes', { hasText: 'A second look found' }).waitFor();
  await button(page, 'Why this answer').click();
  assert.match(await page.locator('fr-map .second').innerText(), /also searched for “otters/);
  await page.locator('fr-map path.late').first().waitFor({ state: 'attached' });
});

test('a conversation is exported with its references, and a table whole as CSV', async (t) => {
  const tab = await withSample(t, CLIPBOARD);
  const { page } = tab;
  await connect(t, tab, ({ cite }) => `It was **12.6** at Dyers Brook ${cite('12.6')}.`);
  await tab.ask('What was the nitrate at Dyers Brook in 2024? ![x](y)');

  const markdown = await downloaded(page, () =>
    choose(page, 'More for this conversation', 'Download as Markdown'),
  );
  assert.match(
    markdown.text,
    /^## What was the nitrate at Dyers Brook in 2024\? !\\\[x\\\]\(y\)$/m,
  );
  const [, number] = markdown.text.match(/It was \*\*12\.6\*\* at Dyers Brook \\?\[(\d+)/);
  assert.ok(
    markdown.text.includes(`- [${number}] sample.pdf, page 7 (9 in the file): “Dyers Brook`),
  );

  const copy = await copied(page);
  assert.ok(copy.length > 0 && markdown.text.endsWith(copy));

  const csv = await downloaded(page, () => choose(page, /Download a cited table/, /Table on page/));
  const rows = csv.text.split('\r\n');
  assert.equal(rows[0], '\ufeffSite,Reach,Nitrate 2020,Nitrate 2024,Oxygen (%),Status');
  assert.equal(rows.length, 27, 'the header once, and the 26 sites of both pages');
  assert.equal(rows.at(-1), 'Tarrow Mouth,Estuary,3.9,2.8,94,Good');
});

test('a citation opens its own document', async (t) => {
  const tab = await withSample(t);
  const { page } = tab;
  await tab.add(
    await textPdf('bees.pdf', ['A page about nothing.', 'The orchard keeps nineteen beehives.']),
  );
  await page.locator('fr-library .entry', { hasText: 'sample' }).click();
  await tab.ask('How many beehives does the orchard keep?');
  await citationOf(page, 'beehives').click();
  await highlights(page, 2, /nineteen beehives/);
  assert.equal(await page.locator('fr-viewer h2').innerText(), 'bees');
});

test('on a phone, a citation turns to the document, and nothing overflows', async (t) => {
  const tab = await withSample(t, PHONE);
  const { page } = tab;
  await tab.ask(OVERRUN);
  assert.equal(await page.locator('fr-viewer').isVisible(), false);
  await citationOf(page, 'chromium').tap();
  await highlights(page, 11, CAUSE);
  assert.equal(await page.locator('fr-conversation').isVisible(), false);
  const tools = await button(page, 'More for this document').boundingBox();
  assert.ok(tools.x + tools.width <= PHONE.viewport.width);

  await button(page, 'Ask').tap();
  await citationOf(page, 'chromium').waitFor();
});
