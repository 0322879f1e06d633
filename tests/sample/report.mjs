// Typesetting: a cursor that moves down the page, over PDFKit.

import PDFDocument from 'pdfkit';
import { COLOR, FONTS, MEASURE, PAGE } from './theme.mjs';

const GUTTER = 23;
const BODY = { font: 'serif', size: 11, leading: 16.5 };
const LEAD = { font: 'serif', size: 14, leading: 21, color: COLOR.deep };
const FRONT_PAGES = 2;
const CONTENTS_PAGE = 1;
/** Cross-references, whose space is written as `~` so that they stay one word. */
const REFERENCE = /(Figure|Table|Section)~\d/;

export class Report {
  y = PAGE.top;
  #pages = 0;
  #sections = [];

  constructor(title, author) {
    this.title = title;
    const info = { Title: title, Author: author, CreationDate: new Date('2025-03-01T00:00:00Z') };
    this.pdf = new PDFDocument({ info, lang: 'en', autoFirstPage: false, bufferPages: true });
    for (const [name, path] of Object.entries(FONTS)) this.pdf.registerFont(name, path);
  }

  get #label() {
    return this.#pages <= FRONT_PAGES ? 'i'.repeat(this.#pages) : `${this.#pages - FRONT_PAGES}`;
  }

  /** Starts a page. All but the cover get a running header and footer. */
  page() {
    this.pdf.addPage({ size: [PAGE.width, PAGE.height], margin: 0 });
    this.y = PAGE.top;
    if (++this.#pages === 1) return;
    const small = { size: 8, color: COLOR.muted };
    this.text(this.title, PAGE.left, 40, small);
    this.text('Five-year review, 2020–2024', PAGE.right, 40, { ...small, align: 1 });
    this.text('A fictional report, made as a sample for FlowReader', PAGE.left, 728, small);
    this.text(this.#label, PAGE.right, 728, { ...small, font: 'sansBold', align: 1 });
  }

  /** Prints one line, with the fraction `align` of it left of `x`, and returns its width. */
  text(text, x, y, { font = 'sans', size = 9, color = COLOR.ink, align = 0 } = {}) {
    const width = this.pdf.font(font).fontSize(size).widthOfString(text);
    this.pdf.fillColor(color).text(text, x - width * align, y, { lineBreak: false });
    return width;
  }

  rule(y, color = COLOR.rule, width = 0.5) {
    this.pdf.moveTo(PAGE.left, y).lineTo(PAGE.right, y).lineWidth(width).stroke(color);
  }

  /** Makes the cursor the target of references to `name`. */
  anchor(name) {
    this.pdf.addNamedDestination(name, 'XYZ', 0, this.y - 10, null);
  }

  section(title) {
    const number = this.#sections.length + 1;
    const bookmark = this.pdf.outline.addItem(`${number} ${title}`, { expanded: true });
    this.#sections.push({ number, title, bookmark, label: this.#label, parts: 0 });
    this.anchor(`Section ${number}`);
    this.heading(`${number}  ${title}`);
  }

  heading(text) {
    this.text(text, PAGE.left, this.y, { font: 'serifBold', size: 25, color: COLOR.deep });
    this.y += 46;
  }

  subsection(title) {
    const section = this.#sections.at(-1);
    const text = `${section.number}.${++section.parts} ${title}`;
    section.bookmark.addItem(text);
    this.subheading(text);
  }

  subheading(text) {
    this.text(text, PAGE.left, this.y, { font: 'sansBold', size: 13, color: COLOR.river });
    this.y += 24;
  }

  lead(text) {
    this.paragraph(text, LEAD);
    this.y += 8;
  }

  paragraph(text, style = BODY, indent = 0) {
    for (const line of this.#wrap(text, MEASURE - indent, style)) {
      this.#line(line, PAGE.left + indent, this.y, style);
      this.y += style.leading;
    }
    this.y += 10;
  }

  list(...items) {
    for (const item of items) {
      this.text('•', PAGE.left + 2, this.y, { ...BODY, color: COLOR.river });
      this.paragraph(item, BODY, 16);
      this.y -= 4;
    }
    this.y += 16;
  }

  /** Sets paragraphs in two columns, broken between the two that balance them best. */
  columns(...paragraphs) {
    const width = (MEASURE - GUTTER) / 2;
    const wrapped = paragraphs.map((text) => this.#wrap(text, width, BODY));
    const half = wrapped.flat().length / 2;
    const bottoms = [this.y, this.y];
    let set = 0;
    for (const lines of wrapped) {
      const column = set + lines.length / 2 <= half ? 0 : 1;
      for (const line of lines) {
        this.#line(line, PAGE.left + column * (width + GUTTER), bottoms[column], BODY);
        bottoms[column] += BODY.leading;
      }
      bottoms[column] += 9;
      set += lines.length;
    }
    this.y = Math.max(...bottoms) + 14;
  }

  /** Calls `draw(top)` for a figure of this height, and captions it. */
  figure(number, height, caption, draw) {
    this.anchor(`Figure ${number}`);
    this.pdf.save();
    draw(this.y);
    this.pdf.restore();
    this.y += height + 10;
    const style = { font: 'sans', size: 9, leading: 13, color: COLOR.muted };
    this.paragraph(`Figure ${number}. ${caption}`, style);
    this.y += 12;
  }

  /** `edges` holds each column's left edge or, if negated, the right edge of its numbers. */
  table({ title, edges, header, rows, total }) {
    this.text(title, PAGE.left, this.y, { font: 'sansBold', size: 9.5 });
    this.y += 20;
    this.rule(this.y, COLOR.deep, 1);
    for (const row of [header, ...rows, ...(total ? [total] : [])]) {
      const strong = row === header || row === total;
      if (strong) this.pdf.rect(PAGE.left, this.y + 0.5, MEASURE, 21).fill(COLOR.wash);
      row.forEach((cell, column) => {
        const style = { font: strong ? 'sansBold' : 'sans', align: edges[column] < 0 ? 1 : 0 };
        this.text(`${cell}`, PAGE.left + Math.abs(edges[column]), this.y + 5.5, style);
      });
      this.y += 22;
      this.rule(this.y);
    }
    this.y += 24;
  }

  footnote(text) {
    this.y = PAGE.bottom - 24;
    this.pdf.rect(PAGE.left, this.y - 6, 90, 0.5).fill(COLOR.rule);
    this.paragraph(text, { font: 'serif', size: 8, leading: 11, color: COLOR.muted });
  }

  /** Fills in the contents, which only now are known, and returns the file as a stream. */
  finish() {
    this.pdf.switchToPage(CONTENTS_PAGE);
    this.#sections.forEach(({ number, title, label }, index) => {
      const y = PAGE.top + 52 + index * 29;
      this.text(`${number}  ${title}`, PAGE.left, y, { font: 'serif', size: 12.5 });
      this.text(label, PAGE.right, y, { font: 'serif', size: 12.5, align: 1 });
      this.pdf.goTo(PAGE.left, y, MEASURE, 18, `Section ${number}`);
    });
    // PDFKit has no call for page labels.
    this.pdf._root.data.PageLabels = { Nums: [0, { S: 'r' }, FRONT_PAGES, { S: 'D' }] };
    this.pdf.end();
    return this.pdf;
  }

  #wrap(text, width, { font, size }) {
    this.pdf.font(font).fontSize(size);
    const lines = [];
    for (const word of text.trim().split(/\s+/)) {
      const longer = `${lines.at(-1)} ${word}`;
      const fits = lines.length > 0 && this.pdf.widthOfString(longer.replaceAll('~', ' ')) <= width;
      if (fits) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  }

  #line(line, x, y, style) {
    const match = REFERENCE.exec(line);
    if (!match) return void this.text(line, x, y, style);
    const name = match[0].replace('~', ' ');
    const start = x + this.text(line.slice(0, match.index), x, y, style);
    const width = this.text(name, start, y, { ...style, color: COLOR.river });
    this.pdf.goTo(start, y, width, style.leading, name);
    this.#line(line.slice(match.index + name.length), start + width, y, style);
  }
}
