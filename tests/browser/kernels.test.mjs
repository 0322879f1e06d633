// The WASM and WebGPU kernels in Chromium, against their references.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { inProjectPage, WEBGPU } from './support/project-page.mjs';

const read = (path) => readFileSync(new URL(`../encoder/${path}`, import.meta.url), 'utf8');
const TEXTS = JSON.parse(read('texts.json'));
const REFERENCE = read('reference/all-MiniLM-L6-v2.passage.csv')
  .trim()
  .split('\n')
  .map((row) => row.split(',').map(Number));

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

test('each kernel matches its reference at the edges of its tiles', (t) =>
  inProjectPage(async (page) => {
    const names = await page.evaluate(async () => {
      window.checks = await import('./target/kernel-checks/checks.js');
      await window.checks.default();
      return window.checks.kernel_checks();
    });
    assert.ok(names.length > 10);
    // A check that fails traps, and leaves its promise pending.
    const panicked = new Promise((_, reject) => {
      page.on('console', (line) => /panicked/.test(line.text()) && reject(new Error(line.text())));
    });
    for (const name of names) {
      const check = () => page.evaluate((name) => window.checks.run_kernel_check(name), name);
      await t.test(name, () => Promise.race([panicked, check()]));
    }
  }, WEBGPU));

test('the encoder agrees with sentence-transformers', (t) =>
  inProjectPage(async (page) => {
    for (const [build, backend, processor, step] of [
      ['flowreader', 'cpu', /simd128/, 1],
      ['flowreader_relaxed', 'cpu', /relaxed SIMD/, 1],
      // In software, all the texts would take too long.
      ['flowreader_relaxed', 'gpu', /^GPU/, process.env.EVERY_TEXT ? 1 : 4],
    ]) {
      const some = (rows) => rows.filter((_, index) => index % step === step - 1);
      const { values, description } = await page.evaluate(
        async ({ build, backend, texts }) => {
          const encoder = await window.loadEncoder(build, backend);
          return { values: [...(await encoder.encode(texts, 'passage'))], ...encoder.processor() };
        },
        { build, backend, texts: some(TEXTS) },
      );
      assert.match(description, processor);
      const cosines = some(REFERENCE).map((row, index) =>
        cosine(row, values.slice(index * row.length, (index + 1) * row.length)),
      );
      const mean = cosines.reduce((sum, value) => sum + value) / cosines.length;
      const report = `${description}: mean ${mean.toFixed(4)}, least ${Math.min(...cosines).toFixed(4)}`;
      t.diagnostic(report);
      assert.ok(mean >= 0.99 && Math.min(...cosines) >= 0.98, report);
    }
  }, WEBGPU));
