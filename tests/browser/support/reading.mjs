// Reading in the app by the means that Playwright and Puppeteer share, so that one test runs in
// Chromium and in Firefox.

import assert from 'node:assert/strict';
import { eventually, painted } from './browsers.mjs';

/** Runs in a page. The models are withheld, and their notices would cover what a test aims at. */
function prepare() {
  const roots = (root) => [
    root,
    ...[...root.querySelectorAll('*')].flatMap(({ shadowRoot }) =>
      shadowRoot ? roots(shadowRoot) : [],
    ),
  ];
  window.all = (selector) =>
    roots(document).flatMap((root) => [...root.querySelectorAll(selector)]);
  window.reader = document.querySelector('fr-app').reader;
  const dismiss = ({ notices }) =>
    notices.length > 0 && reader.dismiss(...notices.map(({ id }) => id));
  reader.subscribe(dismiss);
  dismiss(reader.state);
}

export class Reading {
  constructor(page) {
    this.page = page;
  }

  static async open(t, page, site) {
    site.withhold(/^(encoder|reader)\/.*\.bin$/);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    t.after(() => assert.deepEqual(errors, []));
    await (page.setViewportSize ?? page.setViewport).call(page, { width: 1280, height: 800 });
    await page.goto(site.url);
    const reading = new Reading(page);
    await reading.started();
    return reading;
  }

  async started() {
    await eventually(() => this.page.evaluate(prepare));
    await this.sees(() => reader.state.ready, true);
  }

  /** Waits until a function gives this in the page, where it has `all(selector)` and `reader`. */
  sees(read, expected, argument) {
    return eventually(async () =>
      assert.deepEqual(await this.page.evaluate(read, argument), expected),
    );
  }

  /** Waits until the file is open, with its scans read. */
  async add({ name, buffer }) {
    const add = async ([name, base64]) => {
      const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      await reader.add([new File([bytes], name)]);
    };
    await this.page.evaluate(add, [name, buffer.toString('base64')]);
    await this.sees(() => reader.state.documents.some(({ busy }) => busy), false);
    const shown = (name) => all('fr-viewer')[0]?.document.name === name && all('.text').length > 0;
    await this.sees(shown, true, name);
  }

  /** Presses keys together. */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.reverse()) await this.page.keyboard.up(key);
  }

  async box(selector, text = '') {
    const measure = ([selector, text]) =>
      all(selector)
        .find(({ textContent }) => textContent.includes(text))
        .getBoundingClientRect()
        .toJSON();
    await eventually(() => this.page.evaluate(measure, [selector, text]));
    await this.page.evaluate(painted);
    return this.page.evaluate(measure, [selector, text]);
  }

  async click(selector, text) {
    const { x, y, width, height } = await this.box(selector, text);
    await this.page.mouse.click(x + width / 2, y + height / 2);
  }

  word(text) {
    return this.box('.text span', text);
  }

  async goTo(label) {
    await this.click('input[aria-label=Page]');
    await this.press('Control', 'a');
    await this.page.keyboard.type(`${label}`);
    await this.press('Enter');
    await this.isOn(label);
  }

  isOn(label) {
    return this.sees(() => all('input[aria-label=Page]')[0].value, `${label}`);
  }

  async scroll(pixels) {
    await this.page.evaluate((pixels) => all('.view')[0].scrollBy(0, pixels), pixels);
    await this.page.evaluate(painted);
  }

  async drag([x0, y0], [x1, y1]) {
    await this.page.mouse.move(x0, y0);
    await this.page.mouse.down();
    await this.page.mouse.move(x1, y1, { steps: 3 });
    await this.page.mouse.up();
  }

  /** Copies, and waits until pasting gives this. The selection is left as it is. */
  async copies(expected) {
    await this.page.evaluate(painted);
    await this.press('Control', 'c');
    await this.page.evaluate(() => {
      const note = (event) => {
        window.pasted = event.clipboardData.getData('text/plain');
      };
      document.onpaste = note;
      window.pasted = null;
    });
    await eventually(async () => {
      await this.press('Control', 'v');
      assert.equal(await this.page.evaluate(() => window.pasted), expected);
    });
  }

  /** Searches, and waits for this tally. */
  async finds(text, tally) {
    await this.press('Control', 'f');
    await this.sees(() => all('fr-find')[0]?.matches(':focus-within'), true);
    await this.page.keyboard.type(text);
    await this.sees(() => all('fr-find')[0].sought, text);
    await this.tallies(tally);
  }

  tallies(tally) {
    const status = () => all('fr-find')[0].shadowRoot.querySelector('[role=status]').textContent;
    return this.sees(status, tally);
  }
}
