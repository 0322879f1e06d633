// What can be done to a grid and its columns, with the questions that must be asked first.

import { html } from 'lit';
import { Download, Pencil, RefreshCw } from 'lucide';
import { cellKey, type Spot, spotsOf } from '../../state/grids.ts';
import { profileOf } from '../../state/profile.ts';
import type { Reader } from '../../state/reader.ts';
import type { Grid } from '../../state/types.ts';
import type { CellRecord } from '../../storage/work.ts';
import { prompt } from '../common/dialog.ts';
import { withChecked } from '../common/fields.ts';
import { download, fileName } from '../common/files.ts';
import { count } from '../common/format.ts';
import { deleteItem, renameItem, reporting } from '../common/items.ts';
import { type MenuItem, menuItem } from '../common/menu.ts';
import { rowsOf } from './order.ts';

type Column = Grid['columns'][number];

export function titleOf({ title, columns }: Grid): string {
  return title || columns[0]?.question || 'New grid';
}

/** Fills some cells, or those that are empty. With a model, it first says what that will take. */
export async function fill(reader: Reader, id: string, spots?: readonly Spot[]): Promise<void> {
  const { grids } = reader.work;
  const grid = reader.state.grids.find((each) => each.id === id);
  const due = spots ?? (grid ? grids.empty(grid) : []);
  if (due.length === 0) return;
  // One reader for each cell keeps the price within what is promised.
  const config = { ...reader.state.settings.config, effort: 'standard' as const };
  let quotes = !config.provider;
  const choose = withChecked((checked) => {
    quotes = checked;
  });
  const agreed =
    quotes ||
    (await prompt({
      title: `Fill ${count(due.length, 'cell')}?`,
      detail: html`This makes <b>${count(due.length, 'call')}</b> to <b>${config.provider?.model}</b>,
        and one more for each cell that needs a second look: at most ${count(2 * due.length, 'call')}.
        <label class="check"><input type="checkbox" @change=${choose}>Quote the documents instead, with no calls</label>`,
      action: 'Fill',
    })) !== null;
  if (agreed) await grids.fill(id, due, quotes ? { ...config, provider: undefined } : config);
}

/** Adds a question, or rewords a column, and has it answered. */
export function ask(reader: Reader, { id, documents }: Grid, question: string, insteadOf?: string) {
  const column = reader.work.grids.ask(id, question, insteadOf);
  const spots = documents.map((document) => ({ document, column }));
  return fill(reader, id, spots.filter(reader.work.grids.isAskable));
}

export function gridMenu(reader: Reader, grid: Grid): MenuItem[] {
  const rename = (title: string) => reader.work.grids.change(grid.id, { title });
  const remove = async () => {
    const agreed = await prompt({
      title: 'Delete this grid?',
      detail: html`<b><bdi>${titleOf(grid)}</bdi></b> will be removed, with all of its answers. Its documents stay.`,
      action: 'Delete',
      danger: true,
    });
    if (agreed !== null) await reader.watchRemoval(reader.work.grids.remove(grid.id));
  };
  return [
    renameItem('grid', { label: 'Title', value: titleOf(grid) }, rename),
    menuItem(
      Download,
      'Download as CSV',
      reporting(reader, () => downloadCsv(reader, grid)),
    ),
    deleteItem(remove),
  ];
}

export function columnMenu(reader: Reader, grid: Grid, { id, question }: Column): MenuItem[] {
  const current = () => reader.state.grids.find((each) => each.id === grid.id) ?? grid;
  const reword = async () => {
    const detail = 'Every document will be asked again.';
    const field = { label: 'Question', value: question };
    const chosen = await prompt({ title: 'Reword the question', detail, action: 'Ask', field });
    if (chosen && chosen !== question) await ask(reader, current(), chosen, id);
  };
  const again = (isDue: (cell?: CellRecord) => boolean) => () => {
    const { cells, filling } = current();
    const own = spotsOf(current()).filter(
      (spot) => spot.column === id && !filling?.waiting.has(cellKey(spot)),
    );
    return fill(
      reader,
      grid.id,
      own.filter((spot) => isDue(cells.get(cellKey(spot)))),
    );
  };
  const remove = async () => {
    const detail = html`<b><bdi>${question}</bdi></b> will be removed, with its answers.`;
    const agreed = await prompt({
      title: 'Delete this column?',
      detail,
      action: 'Delete',
      danger: true,
    });
    const columns = current().columns.filter((column) => column.id !== id);
    const sort = grid.sort?.column === id ? undefined : grid.sort;
    if (agreed !== null) await reader.work.grids.change(grid.id, { columns, sort });
  };
  return [
    menuItem(Pencil, 'Reword', reword),
    menuItem(
      RefreshCw,
      'Ask again where it is unsure',
      again((cell) => cell?.status !== 'sure'),
    ),
    menuItem(
      RefreshCw,
      'Ask every document again',
      again(() => true),
    ),
    deleteItem(remove),
  ];
}

async function downloadCsv(reader: Reader, grid: Grid): Promise<void> {
  const documents = rowsOf(grid, reader.state.documents);
  const rows = documents.map((document) => {
    const file = document.name;
    if (reader.isSecret(document.id)) return { file, profile: {}, cells: [] };
    const cells = grid.columns.map(({ id }) =>
      grid.cells.get(cellKey({ document: document.id, column: id })),
    );
    return { file, profile: profileOf(document), cells };
  });
  const questions = grid.columns.map(({ question }) => question);
  download(await reader.csv({ questions, rows }), fileName(titleOf(grid), 'Grid', 'csv'));
  if (documents.some(({ id }) => reader.isSecret(id))) {
    reader.notify('The answers of password-protected files were left out of the CSV.');
  }
}
