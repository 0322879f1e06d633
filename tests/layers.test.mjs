// The order of the folders in www/, as the architecture page gives it, checked against the source.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

test('a folder of www/ imports only from those before it, types included', () => {
  const page = readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8');
  const layers = page.match(/^www\/ +(.+)$/m)[1].split(/[ ‹]+/);
  const all = readdirSync(join(ROOT, 'www'), { recursive: true });
  const sources = all.filter((path) => path.endsWith('.ts'));
  const layerOf = (path) => path.split(sep)[0];
  assert.deepEqual(new Set(sources.map(layerOf)), new Set(layers));

  const upward = sources.flatMap((path) => {
    const { importedFiles } = ts.preProcessFile(readFileSync(join(ROOT, 'www', path), 'utf8'));
    return importedFiles
      .filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => join(dirname(path), fileName))
      .filter((other) => layers.indexOf(layerOf(other)) > layers.indexOf(layerOf(path)))
      .map((other) => `${path} imports ${other}`);
  });
  assert.deepEqual(upward, []);
});
