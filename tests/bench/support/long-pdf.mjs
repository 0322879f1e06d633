// A report of any length whose pages are all alike in kind: a running header, a heading, about 300
// words, and on every third page a captioned table. No two paragraphs are the same.

import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import PDFDocument from 'pdfkit';

const UNITS = 'harbour railway forestry orchard foundry ferry quarry textile printing dairy';
const VERBS = 'spent saved budgeted borrowed recovered lost reserved invested';
const ITEMS = 'repairs wages fuel insurance training storage licences freight research rent';
const CAUSES = 'storms strikes tariffs delays floods audits shortages discounts';
const QUARTERS = 'first second third fourth';

export function longPdf(path, pages) {
  let state = 7;
  const below = (end) => {
    state = (Math.imul(state, 1_103_515_245) + 12_345) >>> 0;
    return (state >>> 8) % end;
  };
  const one = (words) => words.split(' ').at(below(words.split(' ').length));
  const sentence = () =>
    `The ${one(UNITS)} division ${one(VERBS)} ${below(900)} thousand on ${one(ITEMS)} in the ` +
    `${one(QUARTERS)} quarter, mostly because of ${one(CAUSES)} near depot ${below(5000)}.`;

  const pdf = new PDFDocument({ autoFirstPage: false, margin: 50 });
  for (let page = 1; page <= pages; page++) {
    pdf.addPage().font('Helvetica').fontSize(8).text(`Operations report, page ${page}`);
    pdf
      .moveDown(3)
      .font('Helvetica-Bold')
      .fontSize(14)
      .text(`${page} The ${one(UNITS)} division`);
    pdf.font('Helvetica').fontSize(10);
    for (let paragraph = 0; paragraph < 4; paragraph++) {
      pdf.moveDown().text(Array.from({ length: 4 }, sentence).join(' '));
    }
    if (page % 3 === 0) {
      const row = () => [one(ITEMS), ...Array.from({ length: 4 }, () => String(below(9000)))];
      pdf
        .moveDown()
        .text(`Table ${page / 3}: Costs by quarter`)
        .moveDown();
      pdf.table({ data: [['Item', ...QUARTERS.split(' ')], ...Array.from({ length: 6 }, row)] });
    }
  }
  pdf.end();
  return pipeline(pdf, createWriteStream(path));
}
