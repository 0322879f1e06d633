// The order of a grid's rows.

import { cellKey } from '../../state/grids.ts';
import type { Grid, LibraryDocument } from '../../state/types.ts';
import type { CellRecord } from '../../storage/work.ts';
import { nameOf } from '../common/references.ts';

export const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });

type Key = (cell: CellRecord) => number | string | undefined;

const KEYS: Record<'value' | 'date' | 'text', Key> = {
  value: ({ value }) => value,
  date: ({ date }) => date,
  text: ({ text }) => text || undefined,
};

/** What most of a column's answers are. A question of "when" may get a year or a day. */
export function kindOf({ cells }: Grid, column: string): keyof typeof KEYS {
  const answered = [...cells.values()].filter((cell) => cell.column === column && cell.short);
  const isMostly = (key: Key) =>
    2 * answered.filter((cell) => key(cell) !== undefined).length > answered.length;
  return isMostly(KEYS.value) ? 'value' : isMostly(KEYS.date) ? 'date' : 'text';
}

/** Its documents as it is sorted. Those with nothing to sort by come last, in either direction. */
export function rowsOf(grid: Grid, library: readonly LibraryDocument[]): LibraryDocument[] {
  const byId = new Map(library.map((document) => [document.id, document]));
  const rows = grid.documents.flatMap((id) => byId.get(id) ?? []);
  if (!grid.sort) return rows;
  const { column, descending } = grid.sort;
  const ofCell = column && KEYS[kindOf(grid, column)];
  const keyed = rows.map((row) => {
    const cell = column && grid.cells.get(cellKey({ document: row.id, column }));
    return { row, key: ofCell ? cell && ofCell(cell) : nameOf(row) };
  });
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === undefined || b === undefined)
      return Number(a === undefined) - Number(b === undefined);
    const order = typeof a === 'number' ? a - Number(b) : collator.compare(a, `${b}`);
    return descending ? -order : order;
  });
  return keyed.map(({ row }) => row);
}
