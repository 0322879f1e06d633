// Where a benchmark finds the project's programs and data, and how it runs them.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const CLI = join(ROOT, 'target/release/flowreader');

/** Thrown by a benchmark that cannot run here. The message says why. */
export class Skipped extends Error {}

/** A path among the public benchmark data. Skips the benchmark if that is absent. */
export function shared(path) {
  const found = join(ROOT, '../shared', path);
  if (!existsSync(found)) throw new Skipped(`it needs ../shared/${path}`);
  return found;
}

/** A folder that is kept between runs. */
export function scratch(name) {
  const folder = join(ROOT, 'target/bench', name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** What a program prints. `env` adds to the environment. */
export function run(program, args, { input, env } = {}) {
  return execFileSync(program, args, {
    cwd: ROOT,
    input,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
}

export function jsonLines(text) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
