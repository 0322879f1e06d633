// Writes the sample report: `node tests/sample/make.mjs OUT.pdf`. The bytes are reproducible.

import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { writePages } from './pages.mjs';
import { Report } from './report.mjs';

const [path] = process.argv.slice(2);
if (!path) throw new Error('Usage: node tests/sample/make.mjs OUT.pdf');

const report = new Report('Letting the Tarrow Run', 'Tarrow River Trust (fictional)');
await writePages(report);
await pipeline(report.finish(), createWriteStream(path));
