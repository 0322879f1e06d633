// Whether seeded damage to real PDFs can hang or crash the command line.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cases, damagedBytes } from '../browser/support/fuzz.mjs';
import { CLI, scratch, shared } from './support/project.mjs';

export const onRequest = 'it has no peer, and takes several minutes';

const MUTANTS = 2000;
const LARGEST_BYTES = 1e6;
const HANG_MS = 300_000;

export default function measure() {
  const originals = [shared('awkward'), shared('bench/mmlongbench')]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.pdf') && statSync(path).size < LARGEST_BYTES)
    .sort();
  const [mutant, cache] = [join(scratch('mutants'), 'mutant.pdf'), scratch('mutants/cache')];
  const ask = ['ask', mutant, 'What are the results?', '--json', '--no-ocr', '--encoder', 'none'];
  const options = { env: { FLOWREADER_CACHE: cache }, timeout: HANG_MS, encoding: 'utf8' };
  const tally = { answered: 0, 'of which with a page given up': 0, refused: 0 };
  for (const { seed, random } of cases(MUTANTS)) {
    writeFileSync(mutant, damagedBytes(readFileSync(originals[random(originals.length)]), random));
    const { status, stderr } = spawnSync(CLI, ask, options);
    assert.ok(
      status === 0 || (status === 1 && /^error: /m.test(stderr)),
      `seed ${seed}: ${stderr}`,
    );
    tally[status === 0 ? 'answered' : 'refused']++;
    if (status === 0 && /Page \d+: /.test(stderr)) tally['of which with a page given up']++;
    rmSync(cache, { recursive: true, force: true });
  }
  console.log(`  ${MUTANTS} mutants of ${originals.length} files: ${JSON.stringify(tally)}`);
  return {};
}
