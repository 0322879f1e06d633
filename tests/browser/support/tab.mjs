// The app in one Playwright page.

import { PATIENCE_MS } from './browsers.mjs';

const READER = `document.querySelector('fr-app').reader`;

export class Tab {
  /** Uncaught errors and violations of the content security policy. */
  errors = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (/Content Security Policy/.test(message.text())) this.errors.push(message.text());
    });
  }

  async goto(url) {
    await this.page.goto(url);
    await this.started();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  async started() {
    await this.page.locator('fr-app').waitFor({ state: 'attached' });
    await this.until((state) => state.ready);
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

  /** The documents, once OCR and the encoder have finished too. */
  async idle(patience) {
    const isIdle = ({ documents }) => documents.every(({ busy }) => !busy);
    return (await this.until(isIdle, null, patience)).documents;
  }

  /** Types a question, and returns its turn once it has ended. */
  async ask(question) {
    const count = (await this.turns()).length;
    const box = this.page.locator('[part~=question]');
    await box.fill(question);
    await box.press('Enter');
    await this.until(({ conversations, conversation_id }, count) => {
      const turn = conversations.find(({ id }) => id === conversation_id)?.turns[count];
      return turn && turn.status !== 'running';
    }, count);
    return (await this.turns())[count];
  }

  /** Those of the open conversation. */
  turns() {
    return this.reader(({ state }) => {
      return state.conversations.find(({ id }) => id === state.conversation_id)?.turns ?? [];
    });
  }

  /** The first notice that matches, once it shows. */
  async notice(pattern) {
    const shows = ({ notices }, source) => notices.some((n) => RegExp(source).test(n.message));
    const { notices } = await this.until(shows, pattern.source);
    return notices.find(({ message }) => pattern.test(message));
  }
}
