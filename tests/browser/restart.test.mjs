// Quitting the browser, and starting it again on the same profile.

import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { launchChromiumProfile, launchFirefox } from './support/browsers.mjs';
import { almanac, harbour } from './support/pdfs.mjs';
import { Reading } from './support/reading.mjs';
import { Site } from './support/site.mjs';

const [KEEPER, WALL] = ['What was the keeper paid?', 'What is the wall made of?'];

/** Runs in the page. */
function scene() {
  const [{ scrollLeft, scrollTop }] = all('.view');
  return {
    title: document.title,
    page: all('input[aria-label=Page]')[0].value,
    zoom: all('fr-menu[label=Zoom]')[0].text,
    scrolled: [scrollLeft, scrollTop].map(Math.round),
    asked: all('[part=asked]').map(({ textContent }) => textContent),
    draft: all('[part=question]')[0].value,
  };
}

for (const [name, launch] of Object.entries({
  Chromium: launchChromiumProfile,
  Firefox: launchFirefox,
})) {
  test(`${name} starts again where it was quit`, async (t) => {
    const [site, profile] = [await Site.start(), await mkdtemp(join(tmpdir(), 'flowreader-'))];
    let browser;
    t.after(async () => {
      await browser?.close();
      site.close();
      await rm(profile, { recursive: true, maxRetries: 10 });
    });
    const start = async () => {
      await browser?.close();
      browser = await launch(profile);
      return Reading.open(t, await browser.newPage(), site);
    };

    let reading = await start();
    await reading.add(await almanac(30));
    await reading.goTo(17);
    for (let step = 0; step < 3; step++) await reading.press('+');
    await reading.scroll(130);
    await reading.add(harbour);
    await reading.goTo(2);
    for (const question of [KEEPER, WALL]) {
      await reading.page.evaluate(() => reader.openConversation(null));
      await reading.page.evaluate((question) => reader.ask(question), question);
    }
    await reading.click('.entry', KEEPER);
    await reading.click('.entry', 'almanac');
    await reading.isOn(17);
    await reading.click('[part=question]');
    await reading.page.keyboard.type('And in wint');
    await reading.page.evaluate(() => reader.saved());
    const left = await reading.page.evaluate(scene);
    assert.deepEqual([left.zoom, left.asked, left.draft], ['125%', [KEEPER], 'And in wint']);

    await reading.page.reload();
    await reading.started();
    await reading.sees(scene, left);

    reading = await start();
    await reading.sees(scene, left);
    await reading.click('.entry', 'harbour');
    await reading.isOn(2);
  });
}
