import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from './support/harness.mjs';
import { harbour, orchard, rawPdf, stream, textPdf } from './support/pdfs.mjs';
import { callsOf, ink, pageText, recordCalls, stored, tamper } from './support/probes.mjs';
import { Site } from './support/site.mjs';

const threePages = await textPdf('three.pdf', ['Alpha comes first.', 'Beta.', 'Gamma comes last.']);

test('a file that is not a PDF, or is damaged, says so, and the others are read', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.pick(
    { name: 'notes.pdf', buffer: Buffer.from('Just some notes.') },
    { name: 'empty.pdf', buffer: Buffer.alloc(0) },
    { name: 'cut.pdf', buffer: harbour.buffer.subarray(0, 40) },
    { ...orchard, name: 'ВЕСНА' },
  );
  await tab.notice(/^notes\.pdf: The file is not a PDF/);
  await tab.notice(/^empty\.pdf: The file is empty/);
  await tab.until(({ documents }) => documents.at(-1)?.name === 'ВЕСНА');
  const [cut, good] = await tab.idle();
  assert.deepEqual([cut.status, cut.error.code, good.status], ['failed', 'damaged', 'ready']);

  const { answer, warnings } = await tab.ask('How many kinds of pear grow?');
  assert.match(answer.body.text, /nineteen/);
  assert.match(warnings[0], /^cut\.pdf was left out/);
});

test('a file past the size limit is refused before it is read or stored', async (t) => {
  const tab = await visit(t, { encoder: false });
  await tab.reader((reader) => {
    const piece = new Blob([new Uint8Array(1 << 20)]);
    return reader.add([new File(Array(1100).fill(piece), 'film.pdf')]);
  });
  await tab.notice(/^film\.pdf: .* the limit is 1024 MiB/);
  assert.deepEqual((await stored(tab)).files, {});
});

const FAULTS = {
  crashes: [
    /stopped the (PDF )?reader/,
    (event, post) => {
      post(event);
      if (event.page === 2) throw new WebAssembly.RuntimeError('trap');
    },
  ],
  'never ends': [
    /took more than the limit of \d+ s/,
    (event, post) => {
      const isFatal = event.page === 2;
      post(isFatal ? { ...event, seconds: 1 } : event);
      while (isFatal);
    },
  ],
};

for (const [fault, [reason, onEvent]] of Object.entries(FAULTS)) {
  test(`a page that ${fault} costs only that page, in reading and in drawing`, async (t) => {
    const before = ({ site }) => tamper(site, 'pdf-worker.js', onEvent);
    const tab = await visit(t, { encoder: false, serviceWorkers: 'block', before });
    const [{ id, status, warnings }] = await tab.add(threePages);
    assert.deepEqual([status, warnings.map(({ page }) => page)], ['ready', [2]]);
    assert.match(warnings[0].message, reason);
    assert.match(await pageText(tab, id, 1), /Alpha/);
    assert.match(await pageText(tab, id, 3), /Gamma/);
    await assert.rejects(ink(tab, id, 2), reason);
    assert.ok((await ink(tab, id, 3)) > 0);
  });
}

test('a file that crashes the reader as a whole costs only that file', async (t) => {
  // The report of the third page is followed by work on the whole, which no other file reaches.
  const onThird = (event, post) => {
    post(event);
    if (self.isFatal && event.page === undefined) throw new WebAssembly.RuntimeError('trap');
    self.isFatal = event.page === 3;
  };
  const before = ({ site, context }) => {
    tamper(site, 'pdf-worker.js', onThird);
    return recordCalls(context);
  };
  const tab = await visit(t, { encoder: false, serviceWorkers: 'block', before });
  const [bad, good] = await tab.add(threePages, harbour);
  assert.deepEqual([bad.error.code, good.status], ['damaged', 'ready']);
  assert.equal((await callsOf(tab, 'library', 'start')).length, 1);
});

test('a file that is being read when the library’s worker dies is read by the next', async (t) => {
  const tab = await visit(t, { encoder: false, before: ({ context }) => recordCalls(context) });
  await tab.reader((reader) => {
    const unsubscribe = reader.subscribe(({ documents: [document] }) => {
      if (document?.status !== 'reading') return;
      unsubscribe();
      const worker = window.workers.find(({ script }) => script === 'library-worker.js');
      worker.dispatchEvent(new ErrorEvent('error', { message: 'unreachable' }));
    });
  });
  assert.equal((await tab.add(threePages))[0].status, 'ready');
  assert.equal((await callsOf(tab, 'library', 'start')).length, 2);
});

test('when the library’s worker dies, the next one has the documents', async (t) => {
  const tab = await visit(t, { encoder: false, before: ({ context }) => recordCalls(context) });
  await tab.add(harbour);
  await tab.idle();
  await tab.page.evaluate(() => {
    const worker = window.workers.find(({ script }) => script === 'library-worker.js');
    worker.dispatchEvent(new ErrorEvent('error', { message: 'unreachable' }));
  });
  assert.match((await tab.ask('What was the keeper paid?')).answer.body.text, /forty crowns/);
});

test('a file that came while the WASM was out of reach is read when it is back', async (t) => {
  const tab = await visit(t, { encoder: false, serviceWorkers: 'block' });
  const restore = tab.site.withhold(/\.wasm$/);
  const [{ id, error }] = await tab.add(harbour);
  assert.equal(error.code, 'network');
  restore();
  await tab.reader((reader, id) => reader.reread(id), id);
  assert.equal((await tab.read())[0].status, 'ready');
});

test('a CJK font that is not embedded is fetched when a page needs it', async (t) => {
  const system = '/CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 4 >>';
  const file = rawPdf('japanese.pdf', [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 300 120] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>',
    stream('BT /F 80 Tf 20 30 Td <65E5672C8A9E> Tj ET'),
    '<< /Type /Font /Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-H /DescendantFonts [6 0 R] >>',
    `<< /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 ${system} /FontDescriptor 7 0 R >>`,
    '<< /Type /FontDescriptor /FontName /HeiseiMin-W3 /Flags 6 /FontBBox [0 -120 1000 880] >>',
  ]);
  const tab = await visit(t, { encoder: false });
  const fonts = () => new Set(tab.site.requests.filter((path) => path.startsWith('fonts/')));
  const [latin] = await tab.add(orchard);
  await ink(tab, latin.id, 1);
  assert.deepEqual(fonts(), new Set());

  const [, { id }] = await tab.add(file);
  assert.ok((await ink(tab, id, 1)) > 0.08);
  assert.deepEqual(fonts(), new Set(['fonts/NotoSansJP.ttf']));
  const found = await tab.reader((reader, id) => reader.find(id, '本語'), id);
  assert.equal(found.length, 1);
});

test('?pdf= opens a file of the same origin at once', async (t) => {
  const tab = await visit(t, { encoder: false, query: '?pdf=sample.pdf' });
  const { documents } = await tab.until(({ documents }) => documents[0]?.status === 'ready');
  assert.equal(documents[0].name, 'sample.pdf');
});

test('?pdf= fetches from another origin only with consent, and explains a refusal', async (t) => {
  const other = await Site.start();
  t.after(() => other.close());
  const send = (headers) => (_, response) => response.writeHead(200, headers).end(harbour.buffer);
  other.routes.push([/^open/, send({ 'access-control-allow-origin': '*' })], [/^closed/, send({})]);
  const address = `${other.url}open%20file.pdf`;

  const tab = await visit(t, { encoder: false, query: `?pdf=${encodeURIComponent(address)}` });
  await tab.until(({ pending_url }, address) => pending_url === address, address);
  assert.deepEqual(other.requests, []);
  await tab.page.getByRole('button', { name: 'Fetch it' }).click();
  await tab.until(({ documents }) => documents[0]?.name === 'open file.pdf');

  const accept = (reader, url) => reader.openUrl(url).then(() => reader.acceptUrl());
  await tab.reader(accept, `${other.url}closed.pdf`);
  await tab.notice(/does not let other sites read its files \(CORS\)/);
  await tab.reader(accept, 'missing.pdf');
  await tab.notice(/status 404/);
  await tab.reader(accept, 'javascript:alert(1)');
  await tab.notice(/must start with https/);

  const asked = other.requests.length;
  const redirect = (_, response) => response.writeHead(302, { location: address }).end();
  tab.site.routes.push([/^away/, redirect]);
  await tab.reader((reader) => reader.openUrl('away.pdf'));
  await tab.notice(/could not be reached/);
  assert.equal(other.requests.length, asked);
});
