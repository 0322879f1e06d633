// Ways to see what the app does out of sight, and to make its workers fail.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { eventually } from './browsers.mjs';
import { DIST } from './site.mjs';

/** Makes each page list, in `window.calls`, what it asks of its workers. */
export function recordCalls(context) {
  return context.addInitScript(() => {
    window.calls = [];
    window.workers = [];
    window.Worker = class extends Worker {
      constructor(url, options) {
        super(url, options);
        this.script = String(url).split('/').pop();
        window.workers.push(this);
      }
      postMessage(message, transfer) {
        const { method = message.action, input } = message;
        const from = { script: this.script, worker: window.workers.indexOf(this) };
        const { texts, skill } = input ?? {};
        if (method) window.calls.push({ ...from, method, texts: texts?.length, skill });
        super.postMessage(message, transfer);
      }
    };
  });
}

/** The calls of one method of one worker since the page loaded. */
export async function callsOf(tab, script, method) {
  const calls = await tab.page.evaluate(() => window.calls);
  return calls.filter((call) => call.script.startsWith(script) && call.method === method);
}

/** Runs `(event, post) => …` in a worker instead of sending each of its events. */
export function tamper(site, script, onEvent) {
  const shim = `{
    const post = self.postMessage.bind(self);
    self.postMessage = (message, transfer) => message.kind === 'event'
      ? (${onEvent})(message.event, (event) => post({ ...message, event }))
      : post(message, transfer);
  }`;
  const handler = async (request, response) => {
    const code = await readFile(join(DIST, request.url), 'utf8');
    response.writeHead(200, { 'content-type': 'text/javascript' }).end(shim + code);
  };
  site.routes.push([RegExp(`/${script}$`), handler]);
}

/** Everything in IndexedDB, as `{ table: { key: text } }`. */
export async function stored(tab) {
  await tab.saved();
  return tab.page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const database = await result(indexedDB.open((await indexedDB.databases())[0].name));
    const tables = {};
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
      const texts = values.map((value) =>
        value instanceof Blob ? value.text() : JSON.stringify(value),
      );
      tables[name] = Object.fromEntries((await Promise.all(texts)).map((t, i) => [keys[i], t]));
    }
    database.close();
    return tables;
  });
}

/** Waits until `condition` holds of what is `stored`. */
export function untilStored(tab, condition) {
  return eventually(async () => {
    const tables = await stored(tab);
    assert.ok(condition(tables), `Storage never had ${condition}`);
    return tables;
  });
}

/** Replaces a stored blob with `(bytes) => bytes`, or removes it if that gives null. */
export function damage(tab, table, key, change) {
  return tab.page.evaluate(`(async () => {
    const result = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
    const database = await result(indexedDB.open((await indexedDB.databases())[0].name));
    const store = () => database.transaction('${table}', 'readwrite').objectStore('${table}');
    const bytes = new Uint8Array(await (await result(store().get('${key}'))).arrayBuffer());
    const changed = (${change})(bytes);
    await result(changed ? store().put(new Blob([changed]), '${key}') : store().delete('${key}'));
    database.close();
  })()`);
}

/** The text of a page, as the app has read it. */
export async function pageText(tab, id, page) {
  const { blocks } = await tab.reader((reader, [id, page]) => reader.page(id, page), [id, page]);
  return blocks.map(({ text }) => text).join('\n');
}

/** The share of a rendered page's pixels that are dark. */
export function ink(tab, id, page) {
  const measure = async (reader, [id, page]) => {
    const bitmap = await reader.render(id, page, { scale: 1 });
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
    return data.filter((value, at) => at % 4 === 0 && value < 128).length / (data.length / 4);
  };
  return tab.reader(measure, [id, page]);
}
