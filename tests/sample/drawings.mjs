// The vector art: cover, map and charts.

import { SALMON } from './data.mjs';
import { COLOR, MEASURE, PAGE } from './theme.mjs';

export function cover({ pdf }) {
  pdf.rect(0, 0, PAGE.width, PAGE.height).fill(COLOR.deep);
  pdf.circle(462, 416, 46).fill(COLOR.clay);
  ['#14545c', '#1b7a80', '#4a9f9e', COLOR.shallow, '#cfe4d6', COLOR.sand].forEach((color, band) => {
    const y = 450 + band * 48;
    const swell = 86 - band * 9;
    pdf
      .moveTo(0, y)
      .bezierCurveTo(190, y - swell, 330, y + swell, PAGE.width, y - 58 + band * 8)
      .lineTo(PAGE.width, PAGE.height)
      .lineTo(0, PAGE.height)
      .fill(color);
  });
}

export function map(report, top) {
  const { pdf } = report;
  pdf.translate(PAGE.left, top).rect(0, 0, MEASURE, 200).clip();
  pdf.rect(0, 0, MEASURE, 200).fill(COLOR.wash);
  pdf.path('M440 0 C415 60 450 110 410 200 L480 200 L480 0 Z').fill(COLOR.shallow);
  pdf.ellipse(205, 128, 42, 24).fill(COLOR.reed);
  pdf.lineCap('round');
  pdf.path('M372 176 C360 150 376 130 368 104').lineWidth(1.5).stroke(COLOR.river);
  pdf.path('M28 44 C70 30 80 84 124 84 S170 130 205 128').lineWidth(2.5).stroke(COLOR.river);
  pdf.path('M205 128 S250 76 284 82 S320 112 346 108 S400 92 436 108');
  pdf.lineWidth(4.5).stroke(COLOR.river);
  for (const [name, x, y, labelY] of [
    ['Tarrow Head', 34, 43, 22],
    ['Sedge Mill', 124, 84, 62],
    ['Heron Flats', 205, 128, 157],
    ['Corran Weir', 284, 82, 60],
    ['Marlbeck', 346, 108, 84],
    ['Dyers Brook', 371, 172, 180],
  ]) {
    pdf.circle(x, y, 4.5).lineWidth(1.5).fillAndStroke(COLOR.clay, 'white');
    report.text(name, x, labelY, { font: 'sansBold', size: 8.5, align: 0.5 });
  }
}

/** Draws the grid of a chart, and returns the function from a value to its height on the page. */
function grid(report, top, height, unit, ticks) {
  const level = (value) => top + height - 20 - ((height - 48) * value) / ticks.at(-1);
  report.text(unit, PAGE.left, top, { size: 8.5, color: COLOR.muted });
  for (const tick of ticks) {
    const y = level(tick);
    report.pdf.moveTo(PAGE.left + 34, y).lineTo(PAGE.right, y);
    report.pdf.lineWidth(0.5).stroke(tick ? COLOR.rule : COLOR.muted);
    const style = { size: 8, color: COLOR.muted, align: 1 };
    report.text(tick.toLocaleString('en'), PAGE.left + 27, y - 5, style);
  }
  return level;
}

export function salmonChart(report, top) {
  const level = grid(report, top, 220, 'Adult salmon counted', [0, 350, 700, 1050, 1400]);
  SALMON.forEach(([year, count], index) => {
    const x = PAGE.left + 70 + index * 62;
    report.pdf.rect(x - 19, level(count), 38, level(0) - level(count));
    report.pdf.fill(year < 2022 ? COLOR.shallow : COLOR.river);
    report.text(count.toLocaleString('en'), x, level(count) - 14, { font: 'sansBold', align: 0.5 });
    report.text(`${year}`, x, level(0) + 7, { size: 8.5, color: COLOR.muted, align: 0.5 });
  });
}

export function floodChart(report, top) {
  const level = grid(report, top, 230, 'River level at Marlbeck Bridge (metres)', [0, 1, 2, 3, 4]);
  const across = (hour) => PAGE.left + 34 + hour * 8.9;
  for (const [name, peak, crest, spread, color] of [
    ['February 2019: 3.9 m', 3.9, 14, 0.42, COLOR.clay],
    ['November 2023: 3.1 m', 3.1, 23, 0.4, COLOR.river],
  ]) {
    report.pdf.moveTo(across(0), level(0.7));
    for (let hour = 0.5; hour <= 50; hour += 0.5) {
      const rise = Math.exp(-(Math.log(hour / crest) ** 2) / (2 * spread ** 2));
      report.pdf.lineTo(across(hour), level(0.7 + (peak - 0.7) * rise));
    }
    report.pdf.lineWidth(2).lineJoin('round').stroke(color);
    report.text(name, across(crest - 2), level(peak) - 17, { font: 'sansBold', color });
  }
  for (const hour of [0, 12, 24, 36, 48]) {
    const style = { size: 8.5, color: COLOR.muted, align: 0.5 };
    report.text(`${hour} h`, across(hour), level(0) + 7, style);
  }
}
