// A PDF gives the same evidence, answer and warnings in the app, the API, the element and the CLI.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { FILINGS } from '../browser/support/filings.mjs';
import { visit } from '../browser/support/harness.mjs';
import { japanesePdf, rawPdf, scannedPdf, stream, textPdf } from '../browser/support/pdfs.mjs';
import { PROGRAM } from '../providers/command-line.mjs';
import { ask, browse, folderOf, index, PAGES, page, ROOT } from '../widget/support/sites.mjs';

const PASSWORD = 'sesame';

const leaf = (content) =>
  `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 400 300] /Contents ${content} 0 R /Resources
    << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>`;
const saying = (text) => stream(`BT /F 12 Tf 50 150 Td (${text}) Tj ET`);

/** Two bytes that grow 64-fold seven times, until no process has the memory. */
function bomb() {
  const layers = 7;
  let ends = '\x80';
  for (let layer = 1; layer < layers; layer++) {
    ends = `${String.fromCharCode(ends.length - 1)}${ends}\x80`;
  }
  return stream(`\x81\x81${ends}`, `/Filter [${'/RunLengthDecode '.repeat(layers)}]`);
}

const CASES = [
  {
    // The question has no word of its answer, so only vectors find it.
    file: await textPdf('text.pdf', [
      'The harbour wall was rebuilt in granite after the storm of 1953.',
      'Physicians recommend daily exercise to keep the heart healthy.',
      'The orchard grows nineteen kinds of pear on the southern slope.',
    ]),
    question: 'What do doctors advise for cardiac fitness?',
    quote: /daily exercise/,
    page: 2,
  },
  {
    file: await textPdf('english.pdf', [
      'The harbour wall was rebuilt in granite after the storm of 1953.',
      'The keeper of the lighthouse was paid forty crowns a year.',
    ]),
    question: '¿Cuánto cobraba el guardián del faro?',
    quote: /forty crowns/,
    page: 2,
  },
  {
    file: await japanesePdf('japanese.pdf', [
      '新しい図書館は来年の春に開館する予定です。',
      '工事の費用は市と県が半分ずつ負担します。',
    ]),
    question: '建設費は誰が払いますか',
    quote: /市と県/,
    page: 2,
  },
  {
    file: await scannedPdf('scan.pdf', [
      'The ship is called Marigold.',
      'The cargo of walnuts left on Tuesday.',
    ]),
    question: 'What is on page 2?',
    quote: /walnuts left on Tuesday/,
    page: 2,
  },
  {
    file: await textPdf('protected.pdf', ['The vault holds marmalade.'], {
      userPassword: PASSWORD,
    }),
    password: PASSWORD,
    question: 'What does the vault hold?',
    quote: /marmalade/,
    page: 1,
  },
  {
    file: rawPdf('crash.pdf', [
      '<< /Type /Catalog /Pages 2 0 R >>',
      '<< /Type /Pages /Kids [3 0 R 4 0 R 5 0 R] /Count 3 >>',
      ...[6, 7, 8].map(leaf),
      saying('The tide turns at dawn.'),
      bomb(),
      saying('The ferry leaves the quay at noon.'),
    ]),
    question: 'When does the ferry leave?',
    quote: /at noon/,
    page: 3,
    warning: /^crash\.pdf: Page 2 could not be searched\. .* stopped the PDF reader/,
  },
];

const placed = (passages) => passages.map(({ page, text }) => ({ page, text }));
const outcome = ({ sure, short_answer }) => ({ sure, short_answer: short_answer ?? null });

async function commandLine(folder, { file, password, question }) {
  const options = ['--json', '--no-cache', ...(password ? ['--password', password] : [])];
  const args = ['ask', file.name, question, ...options];
  const { stdout } = await promisify(execFile)(PROGRAM, args, { cwd: folder });
  const reply = JSON.parse(stdout);
  // Only a hint may be a host's own.
  const warnings = reply.warnings.map(({ message }) => message);
  const [{ page }] = reply.citations;
  return {
    ...outcome(reply),
    text: reply.answer,
    evidence: placed(reply.evidence),
    page,
    warnings,
  };
}

async function app(t, { file, password, question }) {
  const tab = await visit(t, { reader: true });
  const [{ id }] = await tab.add(file);
  if (password) await tab.reader((reader, args) => reader.unlock(...args), [id, password]);
  await tab.idle();
  await tab.until(({ reader }) => reader?.phase === 'ready');
  await tab.ask(question);
  const { body, selection, warnings, ...answer } = await tab.engineAnswer();
  assert.equal(answer.lacked_reader, false);
  const [{ page, rects }] = body.citations;
  const messages = warnings.map(({ message }) => message);
  const evidence = placed(selection.evidence);
  return { ...outcome(answer), text: body.text, evidence, page, warnings: messages, rects };
}

/** Runs in a page, and keeps the last answer that a worker gave it. */
function overhear() {
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', ({ data: { output } }) => {
        if (output?.abstained !== undefined) window.outcome = output;
      });
    }
  };
}

function ofReply({ text, evidence, citations: [{ page, rects }], warnings, ...reply }) {
  return { ...outcome(reply), text, evidence: placed(evidence), page, warnings, rects };
}

async function api(t, folder, { file, password, question }) {
  const { tab } = await browse(t, folder, 'plain.html', { reader: true });
  const asking = async ([pdf, password, question]) => {
    const { open } = await import('./pkg/lib/index.js');
    const source = await open({ pdf, password });
    for await (const { reply } of source.ask(question)) if (reply) return reply;
  };
  return ofReply(await tab.evaluate(asking, [file.name, password, question]));
}

async function element(t, folder, { file, password, question, quote, warning }) {
  const { tab } = await browse(t, folder, `${file.name}.html`, { reader: true });
  await tab.evaluate(overhear);
  await tab.locator('[part=question]').waitFor();
  const answering = ask(tab, question);
  if (password) {
    await tab.locator('[part=password]').fill(password);
    await tab.keyboard.press('Enter');
  }
  const shown = await (await answering).innerText();
  assert.match(shown, quote);
  assert.ok(!warning || shown.split('\n').some((line) => warning.test(line)), shown);
  return ofReply(await tab.evaluate(() => window.outcome));
}

test('every door gives the same answer', async (t) => {
  const files = CASES.flatMap(({ file: { name, buffer } }) => [
    [name, buffer],
    [`${name}.html`, page('Ask', `<flow-reader inline pdf="${name}"></flow-reader>`)],
  ]);
  const folder = folderOf(t, { ...PAGES, ...Object.fromEntries(files), 'plain.html': '' });
  index(folder, '--no-launcher', '--exclude', '*.pdf');
  symlinkSync(join(ROOT, 'pkg'), join(folder, 'pkg'));

  for (const each of CASES) {
    await t.test(each.file.name, async (t) => {
      const { rects, ...expected } = await app(t, each);
      assert.match(expected.text, each.quote);
      assert.equal(expected.page, each.page);
      assert.equal(expected.warnings.length, each.warning ? 1 : 0);
      if (each.warning) assert.match(expected.warnings[0], each.warning);
      assert.ok(rects.length > 0);

      assert.deepEqual(await commandLine(folder, each), expected);
      assert.deepEqual(await api(t, folder, each), { ...expected, rects });
      assert.deepEqual(await element(t, folder, each), { ...expected, rects });
    });
  }
});

test('the API and the command line give the same cells and CSV for several PDFs', async (t) => {
  const names = FILINGS.map(({ name }) => name);
  const files = Object.fromEntries(FILINGS.map(({ name, buffer }) => [name, buffer]));
  const folder = folderOf(t, { ...files, 'plain.html': '', 'bad.pdf': 'no PDF' });
  symlinkSync(join(ROOT, 'pkg'), join(folder, 'pkg'));
  const { tab } = await browse(t, folder, 'plain.html', { reader: true });
  const asking = async ([pdf, question]) => {
    const { open } = await import('./pkg/lib/index.js');
    const source = await open({ pdf });
    const shares = await Array.fromAsync(source.each(question));
    const { reply } = (await Array.fromAsync(source.ask('Which company has the lowest rent?'))).at(
      -1,
    );
    const refusal = await open({ pdf: [pdf[0], 'bad.pdf'] }).catch(({ message }) => message);
    return { shares, reply, refusal, csv: await source.csv(shares) };
  };
  const question = 'What was the rent of each company?';
  const { shares, reply, refusal, csv } = await tab.evaluate(asking, [names, question]);
  assert.deepEqual(
    shares.map(({ cell }) => cell.value),
    [9e5, 2e9, 4e7],
  );
  assert.equal(reply.short_answer, 'download (1).pdf: $900 thousand');
  assert.match(decodeURI(reply.citations[1].url), /download \(3\)\.pdf#page=3$/);
  assert.match(refusal, /^bad\.pdf: /);

  const args = ['ask', ...names, question, '--each', '--csv', '--no-cache'];
  const { stdout } = await promisify(execFile)(PROGRAM, args, { cwd: folder });
  assert.equal(stdout, `${csv.replaceAll('\r', '')}\n`);
});
