// The app in one Playwright page.

import assert from 'node:assert/strict';
import { eventually, PATIENCE_MS, painted } from './browsers.mjs';

const READER = `document.querySelector('fr-app').reader`;

/** Runs first in a page. A notice may leave by itself before a slow test has looked for it. */
async function recordNotices() {
  window.notices = new Set();
  await customElements.whenDefined('fr-app');
  document.querySelector('fr-app').reader.subscribe(({ notices }) => {
    for (const notice of notices) window.notices.add(notice);
  });
}

/** Runs first in a page. A turn keeps only what is shown, and some tests look behind that. */
function recordEngine() {
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      this.addEventListener('message', ({ data }) => {
        const { selection } = data.event ?? data.output ?? {};
        if (selection) window.engineAnswer = data.output ?? { selection };
      });
    }
  };
}

export class Tab {
  /** Uncaught errors and violations of the content security policy. */
  errors = [];
  #recording;

  constructor(page) {
    this.page = page;
    this.#recording = Promise.all(
      [recordNotices, recordEngine].map((run) => page.addInitScript(run)),
    );
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (/Content Security Policy/.test(message.text())) this.errors.push(message.text());
    });
  }

  async goto(url) {
    await this.#recording;
    await this.page.goto(url);
    await this.started();
  }

  async reload() {
    await this.saved();
    await this.page.reload();
    await this.started();
  }

  /** Waits until the landing page or the workspace is on screen, and takes input. */
  async started() {
    await this.page.locator('fr-landing h1, fr-workspace main').waitFor();
    await this.until((state) => state.ready);
    await this.page.evaluate(painted);
  }

  /** The state changes first, and storage follows. */
  saved() {
    return this.reader((reader) => reader.saved());
  }

  /** Runs `(reader, argument) => …` in the page. The argument must be JSON. */
  reader(action, argument) {
    return this.page.evaluate(`(${action})(${READER}, ${JSON.stringify(argument)})`);
  }

  state() {
    return this.reader((reader) => reader.state);
  }

  /** Waits until `(state, argument) => …` holds in the page, and returns that state. */
  until(condition, argument, patience = PATIENCE_MS) {
    return this.page.evaluate(`new Promise((resolve, reject) => {
      const reader = ${READER};
      const check = () => {
        if (!(${condition})(reader.state, ${JSON.stringify(argument)})) return;
        unsubscribe();
        clearTimeout(timer);
        resolve(reader.state);
      };
      const timer = setTimeout(() => {
        const { documents, notices } = reader.state;
        const state = JSON.stringify({ documents, notices });
        reject(new Error('Still not ' + ${JSON.stringify(String(condition))} + ' in ' + state));
      }, ${patience});
      const unsubscribe = reader.subscribe(check);
      check();
    })`);
  }

  /** Picks files, as paths or `{ name, buffer }`, and waits for nothing. */
  pick(...files) {
    const typed = (file) => (file.buffer ? { mimeType: 'application/pdf', ...file } : file);
    return this.page.locator('fr-app input[type=file]').first().setInputFiles(files.map(typed));
  }

  /** Picks new files, and returns the documents once each has been read, or could not be. */
  async add(...files) {
    const count = (await this.state()).documents.length + files.length;
    await this.pick(...files);
    await this.until((state, count) => state.documents.length === count, count);
    return this.read();
  }

  /** The documents, once none is waiting to be read. */
  async read() {
    const isRead = ({ documents }) => documents.every((d) => !/waiting|reading/.test(d.status));
    return (await this.until(isRead)).documents;
  }

  /** The documents, once OCR and the encoder have finished too, and their results are stored. */
  async idle(patience) {
    const isIdle = ({ documents }) => documents.every(({ busy }) => !busy);
    const { documents } = await this.until(isIdle, null, patience);
    await this.saved();
    return documents;
  }

  /** Types a question, and returns its turn once it has ended and is on screen. */
  async ask(question) {
    const count = (await this.turns()).length;
    const box = this.page.locator('[part~=question]');
    await box.fill(question);
    await box.press('Enter');
    await this.until(({ conversations, conversation_id }, count) => {
      const turn = conversations.find(({ id }) => id === conversation_id)?.turns[count];
      return turn && turn.status !== 'running';
    }, count);
    await this.page.evaluate(painted);
    return (await this.turns())[count];
  }

  /** The engine's last answer in full or, if it got no further, its `selection`. */
  engineAnswer() {
    return this.page.evaluate(() => window.engineAnswer);
  }

  /** Those of the open conversation. */
  turns() {
    return this.reader(({ state }) => {
      return state.conversations.find(({ id }) => id === state.conversation_id)?.turns ?? [];
    });
  }

  /** Every notice since the page loaded. */
  notices() {
    return this.page.evaluate(() => [...window.notices]);
  }

  /** The first notice that matches, once it has shown. */
  notice(pattern) {
    return eventually(async () => {
      const notices = await this.notices();
      const found = notices.find(({ message }) => pattern.test(message));
      return found ?? assert.fail(`No ${pattern} in ${JSON.stringify(notices)}`);
    });
  }
}
