// The encoder in the app: its download, its workers, and the GPU.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { eventually, launchChromium } from './support/browsers.mjs';
import { visit } from './support/harness.mjs';
import { textPdf } from './support/pdfs.mjs';
import { WEBGPU } from './support/project-page.mjs';
import { DIST } from './support/site.mjs';

const MODEL = /^encoder\/.*\.bin$/;
const [PIECE] = JSON.parse(readFileSync(join(DIST, 'encoder/encoder.json'))).pieces;
const PAGES = [
  'The harbour was dredged in spring, and the pilots moved to a new quay.',
  'Volunteers counted 412 eels at the mill during the autumn survey.',
  'The ferry carried fewer passengers, since the bridge had reopened.',
];
const QUESTION = 'How many eels were counted at the mill?';

let withWebGpu;
after(async () => (await withWebGpu)?.close());

/** Runs first in a worker. It logs each kernel, and loses the device at one submission. */
function watchGpu(fatalSubmission) {
  const before = (prototype, name, hook) => {
    const original = prototype[name];
    prototype[name] = function (...args) {
      hook(this, ...args);
      return original.apply(this, args);
    };
  };
  let [device, submissions] = [null, 0];
  before(GPUDevice.prototype, 'createCommandEncoder', (used) => {
    device = used;
  });
  before(GPUComputePassEncoder.prototype, 'setPipeline', (_, { label }) =>
    console.log(`kernel ${label}`),
  );
  before(GPUQueue.prototype, 'submit', () => ++submissions === fatalSubmission && device.destroy());
}

/** Runs first in a page. A busy software adapter takes longer than a question waits for its vector. */
function waitWithoutLimit() {
  AbortSignal.timeout = () => new AbortController().signal;
}

async function visitOnGpu(t, fatalSubmission) {
  withWebGpu ??= launchChromium(WEBGPU);
  const watched = (request, response) => {
    const script = `(${watchGpu})(${fatalSubmission});${readFileSync(join(DIST, request.url))}`;
    response.writeHead(200, { 'content-type': 'text/javascript' }).end(script);
  };
  const before = ({ site, context }) => {
    site.routes.push([/(model|library)-worker\.js$/, watched]);
    return context.addInitScript(waitWithoutLimit);
  };
  const tab = await visit(t, { browser: withWebGpu, serviceWorkers: 'block', before });
  await tab.reader((reader) => reader.configure({ backend: 'gpu' }));
  return tab;
}

async function open(tab, pages = PAGES) {
  await tab.add(await textPdf(`${pages.length} pages.pdf`, pages));
  await tab.idle();
  return (await tab.state()).encoder;
}

/** Asks, checks the page of the best evidence, and says whether vectors were used. */
async function asksByMeaning(tab) {
  await tab.ask(QUESTION);
  const [best] = (await tab.engineAnswer()).selection.evidence;
  assert.equal(best.page, 2);
  return best.why.scores.cosine > 0.5;
}

test('a forced GPU runs every kernel of a whole question', async (t) => {
  const tab = await visitOnGpu(t, null);
  const kernels = new Set();
  tab.page.on('console', (line) => kernels.add(/^kernel (\w+)/.exec(line.text())?.[1]));
  await open(tab);
  assert.ok(await asksByMeaning(tab));

  const { encoder, notices } = await tab.state();
  assert.match(encoder.description, /^GPU/);
  assert.deepEqual([encoder.warning, notices], [null, []]);
  // A worker's log arrives apart from its results.
  await eventually(() =>
    assert.equal(
      [...kernels].filter(Boolean).sort().join(' '),
      'attention closest cosines embed linear norm pool propagate replicate',
    ),
  );
});

test('the CPU finishes the work of a device that is lost midway', async (t) => {
  const tab = await visitOnGpu(t, 2);
  // More than one batch, so that the first is done when the second fails.
  const filler = Array.from({ length: 9 }, (_, index) => `Tide ${index}. ${PAGES[0].repeat(4)}`);
  const { description, warning } = await open(tab, [...PAGES, ...filler]);
  assert.match(description, /^CPU/);
  assert.match(warning.message, /the CPU has taken over/);
  assert.ok(await asksByMeaning(tab));
});

test('the model is downloaded once, with progress, and again if its copy is damaged', async (t) => {
  assert.ok(PIECE.bytes <= 25e6);
  const tab = await visit(t);
  const downloads = () => tab.site.requests.filter((path) => MODEL.test(path)).length;
  const progress = tab.until(
    ({ encoder }) => encoder?.phase === 'downloading' && encoder.loaded > 0,
  );
  assert.match((await open(tab)).description, /^CPU/);
  assert.equal((await progress).encoder.total, PIECE.bytes);

  await tab.reload();
  await tab.read();
  assert.ok(await asksByMeaning(tab));
  assert.equal(downloads(), 1);

  await tab.page.evaluate(async (bytes) => {
    const cache = await caches.open('flowreader-encoder');
    await cache.put((await cache.keys())[0], new Response(new Uint8Array(bytes)));
  }, PIECE.bytes);
  await tab.reload();
  assert.equal((await open(tab, ['Nothing else happened.'])).phase, 'ready');
  assert.equal(downloads(), 2);
});

test('a damaged download is refused, the user is told, and questions still work', async (t) => {
  const damaged = readFileSync(join(DIST, 'encoder', PIECE.file));
  damaged[1_000_000] ^= 1;
  const tab = await visit(t, {
    before: ({ site }) => site.routes.push([MODEL, (_, response) => response.end(damaged)]),
  });
  assert.equal((await open(tab)).phase, 'failed');
  await tab.page
    .getByText(/arrived damaged/)
    .first()
    .waitFor();
  assert.equal(await asksByMeaning(tab), false);
});

test('several workers share a long document, and keep its passages in order', async (t) => {
  const fourCores = () => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 4 });
  const tab = await visit(t, { before: ({ context }) => context.addInitScript(fourCores) });
  let workers = 0;
  tab.page.on('worker', (worker) => {
    workers += worker.url().endsWith('model-worker.js');
  });
  const filler = Array.from({ length: 40 }, (_, index) => `Tide ${index}. ${PAGES[2].repeat(6)}`);
  await open(tab, [...filler, PAGES[1]]);
  await tab.ask(QUESTION);
  const [best] = (await tab.engineAnswer()).selection.evidence;
  assert.ok(best.page === 41 && best.why.scores.cosine > 0.5);
  assert.ok(workers > 1);
});
