// An empty page of Chromium that can import any file of the project, for tests and benchmarks of
// the WASM modules without the app.

import { fileURLToPath } from 'node:url';
import { launchChromium } from './browsers.mjs';
import { Site } from './site.mjs';

/** Gives Chromium a WebGPU adapter, in software, where there is no GPU. */
export const WEBGPU = ['--enable-unsafe-webgpu'];

function addEncoder() {
  const file = (name) => fetch(`target/encoder/${name}`);
  window.encoderManifest = async () => (await file('encoder.json')).json();
  window.loadEncoder = async (build, backend) => {
    const { default: init, Encoder } = await import(`./pkg/${build}.js`);
    await init();
    const { pieces } = await window.encoderManifest();
    const blobs = await Promise.all(pieces.map(async (piece) => (await file(piece.file)).blob()));
    return Encoder.load(new Uint8Array(await new Blob(blobs).arrayBuffer()), backend, 1);
  };
}

/** Calls `use` with the page, which has `loadEncoder(build, backend)` and `encoderManifest()`. */
export async function inProjectPage(use, args = []) {
  const site = await Site.start(fileURLToPath(new URL('../../..', import.meta.url)));
  const empty = (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end();
  site.routes.push([/^$/, empty]);
  let browser;
  try {
    browser = await launchChromium(args);
    const page = await browser.newPage();
    await page.goto(site.url);
    await page.evaluate(addEncoder);
    return await use(page);
  } finally {
    await browser?.close();
    site.close();
  }
}
