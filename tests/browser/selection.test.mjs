// Selecting and finding work on the document, whichever pages are drawn, in Chromium and Firefox.

import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { eventually, launchChromium, launchFirefox, painted } from './support/browsers.mjs';
import { almanac, drawnPdf, hebrewPdf, scannedPdf } from './support/pdfs.mjs';
import { Reading } from './support/reading.mjs';
import { Site } from './support/site.mjs';

const lines = (number) => [
  `Dawn${number} finds the tide low.`,
  `The boats come home at dusk${number}`,
];
const pages = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, at) => lines(first + at))
    .flat()
    .join('\n');

const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

const accounts = drawnPdf('accounts.pdf', (pdf) => {
  const rows = [
    ['Port', '2021', '2020'],
    ['Skerry', '47,000', '46,000'],
    ['Net sales', '$192,052', '$163,220'],
    ['Holm', '1,200', '1,100'],
  ];
  pdf.addPage().fontSize(11);
  for (const [row, cells] of rows.entries()) {
    for (const [at, cell] of cells.entries()) pdf.text(cell, 72 + 150 * at, 100 + 18 * row);
  }
  const prose = [
    'The long-term plan of the well-known port is a long-',
    'term loan from a lender in the north that is a well-',
    'known one, and that has long been asking for a pre-',
    'tax share of all that the harbour takes in from the',
  ];
  pdf.text(prose.join('\n'), 72, 240);
  pdf.addPage().text('summer ferries and the fishing fleet.', 72, 100);
});

const TURNED = ['Herons wait beside the quiet weir for', 'salmon that climb the ladder in spring.'];
const turnedPdf = (degrees) =>
  drawnPdf(`${degrees}.pdf`, (pdf) => {
    pdf
      .addPage({ size: [500, 500] })
      .fontSize(16)
      .text(TURNED.join('\n'), 100, 230);
    pdf.page.dictionary.data.Rotate = degrees;
  });

const CASES = {
  async 'a drag over pages copies them all, and outlasts scrolling away'(reading) {
    const { page } = reading;
    await reading.add(await almanac(40));
    await reading.goTo(6);
    const start = await reading.word('Dawn6');
    // From the margin, where there is no word.
    await page.mouse.move(start.x - 30, middle(start)[1]);
    await page.mouse.down();
    await page.mouse.move(...middle(start), { steps: 2 });
    const { height } = await reading.box('fr-page');
    for (let step = 0; step < 6; step++) await reading.scroll((height + 8) / 2);
    const end = await reading.word('dusk9');
    await page.mouse.move(end.right + 60, middle(end)[1], { steps: 2 });
    await page.mouse.up();
    await reading.copies(pages(6, 9));

    for (const screens of [2, 2, 10, -16]) await reading.scroll(screens * height);
    await reading.word('Dawn7');
    await reading.sees(
      () =>
        /Dawn7/.test(
          getSelection().toString() || all('fr-scroller')[0].shadowRoot.getSelection?.(),
        ),
      true,
    );
    await reading.copies(pages(6, 9));
  },

  async 'a drag past the foot of the view scrolls on'(reading) {
    await reading.add(await almanac(3));
    const start = await reading.word('Dawn1');
    await reading.page.mouse.move(start.x + 1, middle(start)[1]);
    await reading.page.mouse.down();
    await reading.page.mouse.move(800, 799, { steps: 2 });
    await reading.sees(
      () => all('.view').some((it) => it.scrollTop + it.clientHeight + 1 >= it.scrollHeight),
      true,
    );
    await reading.word('dusk3');
    await reading.page.mouse.up();
    await reading.copies(pages(1, 3));
  },

  async 'select all takes every page, by its key and by a menu, and draws no more'(reading) {
    await reading.add(await almanac(60));
    await reading.goTo(30);
    await reading.press('Control', 'a');
    await reading.copies(pages(1, 60));
    await reading.sees(() => all('fr-page').length <= 6, true);
    await reading.sees(
      () => all('fr-page[data-page="60"] canvas').map(({ width }) => width),
      [1, 1],
    );

    const word = await reading.word('Dawn30');
    await reading.drag([word.x + 1, middle(word)[1]], [word.right - 4, middle(word)[1]]);
    await reading.copies('Dawn30');
    await reading.page.evaluate(() => document.execCommand('selectAll'));
    await reading.copies(pages(1, 60));
  },

  async 'a click with Shift extends a selection to a page that was typed'(reading) {
    await reading.add(await almanac(30));
    const start = await reading.word('Dawn1');
    await reading.page.mouse.click(start.x + 1, middle(start)[1]);
    await reading.goTo(20);
    const end = await reading.word('dusk20');
    await reading.page.keyboard.down('Shift');
    await reading.page.mouse.click(end.right + 20, middle(end)[1]);
    await reading.page.keyboard.up('Shift');
    await reading.copies(pages(1, 20));

    await reading.click('button', 'Ask about its first 10 pages');
    await reading.box('#subject', 'Pages 1–10: Dawn1 finds');
  },

  async 'find takes what is printed, across cells, hyphens and pages'(reading) {
    await reading.add(await accounts);
    await reading.finds('|', 'No matches');
    for (const [typed, copied] of [
      ['Skerry 47,000', 'Skerry\t47,000'],
      ['net sales $192,052', 'Net sales\t$192,052'],
      ['pre-tax share', 'pre-tax share'],
      ['pretax', 'pre-tax'],
      ['from the summer', 'from the\nsummer'],
    ]) {
      await reading.finds(typed, '1 of 1');
      await reading.box('.match.current');
      await reading.press('Escape');
      await reading.copies(copied);
    }
  },

  async 'keys extend the selection that a search leaves'(reading) {
    await reading.add(await almanac(9));
    await reading.finds('dawn7 fi', '1 of 1');
    await reading.box('.match.current');
    await reading.press('Escape');
    await reading.copies('Dawn7 fi');
    for (let step = 0; step < 3; step++) await reading.press('Shift', 'ArrowRight');
    await reading.copies('Dawn7 finds');
    await reading.click('button', 'Ask about this');
    await reading.box('#subject', 'Page 7: Dawn7 finds');
  },

  async 'find counts every match, and remembers its search'(reading) {
    const dense = (pdf) => {
      for (let at = 0; at < 12; at++) pdf.addPage().fontSize(9).text('ebb and flow '.repeat(300));
    };
    await reading.add(await drawnPdf('dense.pdf', dense));
    await reading.finds('b', '1 of 7,200');
    await reading.press('Shift', 'Enter');
    await reading.tallies('7,200 of 7,200');
    await reading.isOn(12);

    await reading.press('Escape');
    await reading.sees(() => all('fr-find, .match').length, 0);
    await reading.press('Control', 'f');
    await reading.sees(() => all('input[type=search]').at(-1).value, 'b');
    await reading.box('.match.current');
    await reading.press('Enter');
    await reading.tallies('1 of 7,200');
  },

  async 'words are found and selected along the lines of a turned page'(reading) {
    for (const [degrees, [across, down]] of [
      [90, [0, 1]],
      [180, [-1, 0]],
      [270, [0, -1]],
    ]) {
      await reading.add(await turnedPdf(degrees));
      await reading.finds('sal', '1 of 1');
      const [whole, part] = [await reading.word('salmon'), await reading.box('.match.current')];
      const [[x, y], [partX, partY]] = [middle(whole), middle(part)];
      assert.ok((partX - x) * across + (partY - y) * down < -5, `at the start, at ${degrees}°`);

      await reading.press('Escape');
      await reading.press('Escape');
      const end = (box, side) => {
        const [x, y] = middle(box);
        return [x + side * across * (box.width / 2 - 1), y + side * down * (box.height / 2 - 1)];
      };
      await reading.drag(end(await reading.word('quiet'), -1), end(await reading.word('climb'), 1));
      await reading.copies('quiet weir for salmon that climb');
    }
  },

  async 'and on a page that reads from the right'(reading) {
    await reading.add(hebrewPdf('tide.pdf', ['הגאות מגיעה לנמל בבוקר', 'והסירות יוצאות אל הים']));
    await reading.finds('בבוקר והסי', '1 of 1');
    await eventually(async () => {
      const word = await reading.word('והסירות');
      const part = await reading.page.evaluate(() =>
        all('.match').at(-1).getBoundingClientRect().toJSON(),
      );
      assert.ok(Math.abs(part.right - word.right) < 2 && part.left > word.left + 10);
    });
    await reading.press('Escape');
    await reading.press('Escape');
    const [first, last] = [await reading.word('מגיעה'), await reading.word('יוצאות')];
    await reading.drag([first.right - 1, middle(first)[1]], [last.left + 1, middle(last)[1]]);
    await reading.copies('מגיעה לנמל בבוקר והסירות יוצאות');
  },

  async 'and on scans'(reading) {
    await reading.add(await scannedPdf('log.pdf', ['The cargo of walnuts', 'left on Tuesday']));
    await reading.finds('walnuts left', '1 of 1');
    await reading.press('Escape');
    await reading.press('Escape');
    const [first, last] = [await reading.word('cargo'), await reading.word('Tuesday')];
    await reading.drag([first.left + 1, middle(first)[1]], [last.right + 9, middle(last)[1]]);
    await reading.page.evaluate(painted);
    await reading.copies('cargo of walnuts\nleft on Tuesday');
  },
};

for (const [name, launch, newContext] of [
  ['Chromium', launchChromium, (browser) => browser.newContext()],
  ['Firefox', launchFirefox, (browser) => browser.createBrowserContext()],
]) {
  describe(name, () => {
    let launched;
    after(async () => (await launched)?.close());
    for (const [title, run] of Object.entries(CASES)) {
      test(title, async (t) => {
        launched ??= launch();
        const [site, context] = [await Site.start(), await newContext(await launched)];
        t.after(() => context.close().finally(() => site.close()));
        await run(await Reading.open(t, await context.newPage(), site));
      });
    }
  });
}
