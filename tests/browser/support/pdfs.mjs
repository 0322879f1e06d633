// Small PDFs for tests, as `{ name, buffer }`.

import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import PDFDocument from 'pdfkit';

/** Whatever `draw` puts in a PDFKit document. */
export async function drawnPdf(name, draw, options = {}) {
  const pdf = new PDFDocument({ autoFirstPage: false, ...options });
  await draw(pdf);
  pdf.end();
  return { name, buffer: await buffer(pdf) };
}

/** A page for each text. The options are PDFKit's, such as `userPassword`. */
export function textPdf(name, pages, options = {}) {
  const draw = (pdf) => {
    for (const text of pages) pdf.addPage().fontSize(12).text(text);
  };
  return drawnPdf(name, draw, options);
}

function cjkFont(region) {
  const file = `noto-sans-${region.toLowerCase()}/400Regular/NotoSans${region}_400Regular.ttf`;
  const folder = new URL('../../../node_modules/@expo-google-fonts/', import.meta.url);
  return readFile(fileURLToPath(new URL(file, folder)));
}

/** A page for each Japanese text. */
export function japanesePdf(name, pages) {
  return drawnPdf(name, async (pdf) => {
    const font = await cjkFont('JP');
    for (const text of pages) pdf.addPage().font(font).fontSize(12).text(text);
  });
}

/** A page for each text, as a picture of it. The region chooses the font. */
export function scannedPdf(name, pages, region = 'JP') {
  return drawnPdf(name, async (pdf) => {
    const font = await cjkFont(region);
    for (const text of pages) {
      pdf.addPage({ size: [600, 400] }).image(await picture(text, font), 0, 0, { width: 600 });
    }
  });
}

let resvg;

async function picture(text, font) {
  resvg ??= import('@resvg/resvg-wasm').then(async ({ initWasm, Resvg }) => {
    await initWasm(await readFile(new URL(import.meta.resolve('@resvg/resvg-wasm/index_bg.wasm'))));
    return Resvg;
  });
  const line = (words, row) => `<text x="100" y="${200 + 70 * row}" font-size="44">${words}</text>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="1500" height="1000">
    ${text.split('\n').map(line).join('')}</svg>`;
  const image = new (await resvg)(svg, { background: 'white', font: { fontBuffers: [font] } });
  return Buffer.from(image.render().asPng());
}

/** A file of these objects, numbered from 1. The first is the catalog. */
export function rawPdf(name, objects) {
  let body = '%PDF-1.7\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\n`;
  const file = `${body}${table}${trailer}startxref\n${body.length}\n%%EOF\n`;
  return { name, buffer: Buffer.from(file, 'latin1') };
}

/** A stream object, for `rawPdf`. */
export function stream(content, entries = '') {
  return `<< ${entries} /Length ${content.length} >>\nstream\n${content}\nendstream`;
}

/** Pages that each say their number at their top and their foot. */
export function almanac(count, name = 'almanac.pdf') {
  return drawnPdf(name, (pdf) => {
    for (let number = 1; number <= count; number++) {
      pdf.addPage().fontSize(12).text(`Dawn${number} finds the tide low.`, 72, 200);
      pdf.text(`The boats come home at dusk${number}`, 72, 560);
    }
  });
}

/** A page of lines that read from the right. Its font shows each Hebrew letter as a Latin one. */
export function hebrewPdf(name, lines) {
  const code = (letter) => (letter === ' ' ? 32 : letter.charCodeAt(0) - 0x5d0 + 97);
  const drawn = lines.map((line, row) => {
    const hex = Buffer.from([...line].reverse().map(code)).toString('hex');
    return `BT /F 20 Tf ${500 - 12 * line.length} ${600 - 26 * row} Td <${hex}> Tj ET`;
  });
  return rawPdf(name, [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font <<
      /F << /Type /Font /Subtype /Type1 /BaseFont /Courier /ToUnicode 5 0 R >> >> >> >>`,
    stream(drawn.join('\n')),
    stream(`begincmap 1 begincodespacerange <00> <FF> endcodespacerange
      2 beginbfrange <20> <20> <0020> <61> <7B> <05D0> endbfrange endcmap`),
  ]);
}

/** Two documents, each with one fact that the other lacks. */
export const harbour = await textPdf('harbour.pdf', [
  'The harbour wall was rebuilt in granite after the storm of 1953.',
  'The lighthouse keeper was paid forty crowns a year and a ration of coal.',
]);
export const orchard = await textPdf('orchard.pdf', [
  'The orchard grows nineteen kinds of pear on the southern slope.',
]);
