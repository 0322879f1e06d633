// Annual reports of fictional companies, saved under names that say nothing.

import { drawnPdf } from './pdfs.mjs';

function filing(name, { company, year, scale, rent, keeper }) {
  return drawnPdf(name, (pdf) => {
    pdf.addPage().fontSize(20).text('THE HARBOUR COMMISSION').fontSize(12).moveDown(2);
    const cover = [
      'FORM 10-K',
      'ANNUAL REPORT PURSUANT TO SECTION 13 OF THE ACT',
      `For the fiscal year ended December 31, ${year}`,
      company,
      '(Exact name of registrant as specified in its charter)',
    ];
    for (const line of cover) pdf.text(line).moveDown(2);
    pdf.addPage().text('We trade along the river, and our barges run all year.').moveDown(2);
    if (keeper) pdf.text(`The warehouse keeper is ${keeper}.`);
    pdf.addPage().text(`Costs (in ${scale})`, 72, 80);
    const rows = [
      ['', year, year - 1],
      ['Rent', rent, '$1'],
      ['Wages', '$7', '$6'],
      ['Fuel', '$3', '$2'],
    ];
    rows.forEach((cells, row) => {
      cells.forEach((cell, column) => {
        pdf.text(`${cell}`, 72 + 150 * column, 110 + 20 * row);
      });
    });
  });
}

/** By their digits the rents run one way, and by their values the other. */
export const FILINGS = await Promise.all(
  [
    {
      company: 'Tarrow Mills Inc.',
      year: 2019,
      scale: 'thousands',
      rent: '$900',
      keeper: 'Keeper One',
    },
    {
      company: 'Corran Bakers Inc.',
      year: 2021,
      scale: 'billions',
      rent: '$2',
      keeper: 'Keeper Two',
    },
    { company: 'Sedge Hives Inc.', year: 2020, scale: 'millions', rent: '$40' },
  ].map((facts, at) => filing(`download (${at + 1}).pdf`, facts)),
);
