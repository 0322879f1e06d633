// Grids of documents by questions, in the state and in storage.

import type { Config } from '#wasm';
import { randomId } from '../conversation/attempt.ts';
import type { DocumentId } from '../storage/records.ts';
import { type Entry, ownerOf } from '../storage/schema.ts';
import type { CellRecord, ExportedGrid, GridRecord } from '../storage/work.ts';
import type { Documents } from './documents.ts';
import { Filling, type Job } from './filling.ts';
import type { Services } from './services.ts';
import { changed } from './store.ts';
import type { Grid } from './types.ts';

/** Where a cell is in its grid. */
export type Spot = Pick<CellRecord, 'document' | 'column'>;

export const cellKey = ({ document, column }: Spot) => `${document}/${column}`;

/** Every place of a grid, row by row. */
export function spotsOf({ documents, columns }: GridRecord): Spot[] {
  return documents.flatMap((document) => columns.map(({ id }) => ({ document, column: id })));
}

const recordOf = ({ cells, filling, error, ...record }: Grid): GridRecord => record;
const gridEntry = (value: GridRecord): Entry => ({ table: 'grids', key: value.id, value });

export class Grids {
  readonly #running = new Map<string, Filling>();

  constructor(
    private readonly services: Services,
    private readonly documents: Documents,
  ) {
    // A document may be deleted in any tab.
    let count = services.store.state.documents.length;
    services.store.subscribe(({ documents }) => {
      const hasShrunk = documents.length < count;
      count = documents.length;
      if (hasShrunk) void this.#dropDeleted();
    });
  }

  /** Brings the grids and cells whose keys start with `prefix` into line with storage. */
  async load(prefix = ''): Promise<void> {
    const { database } = this.services;
    const owner = ownerOf(prefix);
    const records = await database.list('grids', owner);
    const stored = await database.list('cells', prefix);
    const loaded = [...records.values()].map((record): Grid => {
      const known = this.#get(record.id);
      const kept = [...(known?.cells ?? [])].filter(
        ([key]) => !`${record.id}/${key}`.startsWith(prefix),
      );
      const cells = new Map(kept);
      for (const [key, cell] of stored)
        if (ownerOf(key) === record.id) cells.set(cellKey(cell), cell);
      return { ...record, cells, filling: known?.filling ?? null, error: known?.error ?? null };
    });
    for (const id of this.#running.keys())
      if (id.startsWith(owner) && !records.has(id)) this.stop(id);
    this.#setAll([...this.#all.filter(({ id }) => !id.startsWith(owner)), ...loaded]);
    // A deletion may have been cut short.
    if (!prefix) await this.#dropDeleted(await database.list('documents'));
  }

  /** Makes a grid and gives its id. It may start from a question that has its answers already. */
  create(
    documents: readonly DocumentId[],
    question?: string,
    answers: readonly Omit<CellRecord, 'column'>[] = [],
  ): string {
    const columns = question ? [{ id: randomId(), question }] : [];
    const record = {
      id: randomId(),
      title: '',
      created: Date.now(),
      documents: [...documents],
      columns,
    };
    this.#setAll([...this.#all, { ...record, cells: new Map(), filling: null, error: null }]);
    void this.services.database.create(gridEntry(record));
    for (const { id } of columns) {
      for (const cell of answers) void this.#keep(record.id, { ...cell, column: id });
    }
    return record.id;
  }

  /** Changes a grid. The cells of the rows and columns that it loses go with them. */
  async change(id: string, changes: Partial<Omit<GridRecord, 'id'>>): Promise<void> {
    const grid = this.#get(id);
    if (!grid) return;
    const record = { ...recordOf(grid), ...changes };
    const places = new Set(spotsOf(record).map(cellKey));
    this.#set(id, record);
    this.#running.get(id)?.keep((job) => places.has(cellKey(job)));
    await Promise.all([
      this.#drop(id, (cell) => !places.has(cellKey(cell))),
      this.services.database.put(gridEntry(record)),
    ]);
  }

  /** Adds a column, or puts it in the place of another. Gives its id. */
  ask(id: string, question: string, insteadOf?: string): string {
    const column = { id: randomId(), question };
    const columns = (this.#get(id)?.columns ?? []).map((own) =>
      own.id === insteadOf ? column : own,
    );
    void this.change(id, { columns: columns.includes(column) ? columns : [...columns, column] });
    return column.id;
  }

  /** The places that have no cell and are not waiting for one, and whose documents can be asked. */
  empty(grid: Grid): Spot[] {
    const isTaken = (spot: Spot) =>
      grid.cells.has(cellKey(spot)) || grid.filling?.waiting.has(cellKey(spot));
    return spotsOf(grid).filter((spot) => !isTaken(spot) && this.isAskable(spot));
  }

  readonly isAskable = ({ document }: Spot) => !this.services.store.document(document)?.error;

  /** Has these places answered, after any that are waiting. What they hold stays until then. */
  fill(id: string, spots: readonly Spot[], config: Config): Promise<void> {
    const columns = this.#get(id)?.columns ?? [];
    const jobs = spots.flatMap((spot): Job[] => {
      const question = columns.find((column) => column.id === spot.column)?.question;
      return question ? [{ document: spot.document, column: spot.column, question, config }] : [];
    });
    const filling =
      this.#running.get(id) ??
      new Filling(this.services, this.documents, {
        onCell: (cell) => void this.#keep(id, cell),
        onProgress: (left, done) => {
          const waiting = new Set(left.map(cellKey));
          this.#set(id, { filling: waiting.size > 0 ? { waiting, done } : null });
        },
        onEnd: (error) => {
          this.#running.delete(id);
          this.#set(id, { filling: null, error });
        },
      });
    this.#running.set(id, filling);
    this.#set(id, { error: null });
    return filling.add(jobs);
  }

  stop(id: string): void {
    this.#running.get(id)?.stop();
  }

  /** False if storage still has it. */
  remove(id: string): Promise<boolean> {
    this.stop(id);
    this.#setAll(this.#all.filter((grid) => grid.id !== id));
    return this.services.database.remove(['grids', 'cells'], id);
  }

  /** Empties a document's row in every grid. */
  async clear(document: DocumentId): Promise<void> {
    for (const filling of this.#running.values()) filling.keep((job) => job.document !== document);
    await Promise.all(
      this.#all.map(({ id }) => this.#drop(id, (cell) => cell.document === document)),
    );
  }

  /** The grid as it may leave this tab. */
  readonly storable = (grid: Grid): ExportedGrid => {
    const cells = [...grid.cells.values()].filter(
      ({ document }) => !this.services.isSecret(document),
    );
    return { ...recordOf(grid), cells };
  };

  /** Adds a grid, or the rows, columns and cells that ours lacks. Tells whether there were any. */
  async merge({ cells, ...theirs }: ExportedGrid): Promise<boolean> {
    const known = this.#get(theirs.id);
    const ours = known ? recordOf(known) : { ...theirs, documents: [], columns: [] };
    const present = theirs.documents.filter((id) => this.services.store.document(id));
    const added = theirs.columns.filter(({ id }) => !ours.columns.some((own) => own.id === id));
    const documents = [...new Set([...ours.documents, ...present])];
    const record = { ...ours, documents, columns: [...ours.columns, ...added] };
    const places = new Set(spotsOf(record).map(cellKey));
    const gained = cells.filter(
      (cell) => places.has(cellKey(cell)) && !known?.cells.has(cellKey(cell)),
    );
    await this.services.database.create(gridEntry(record));
    await Promise.all(gained.map((cell) => this.#store(record.id, cell)));
    await this.load(record.id);
    return !known || gained.length + added.length + documents.length > ours.documents.length;
  }

  async #keep(id: string, cell: CellRecord): Promise<void> {
    const grid = this.#get(id);
    if (!grid?.documents.includes(cell.document)) return;
    this.#set(id, { cells: new Map(grid.cells).set(cellKey(cell), cell) });
    await this.#store(id, cell);
  }

  #store(id: string, value: CellRecord): Promise<void> {
    const secret = this.services.isSecret(value.document);
    return this.services.database.put(
      { table: 'cells', key: `${id}/${cellKey(value)}`, value },
      { secret },
    );
  }

  async #drop(id: string, isGone: (cell: CellRecord) => boolean): Promise<void> {
    const cells = [...(this.#get(id)?.cells ?? [])];
    const gone = cells.filter(([, cell]) => isGone(cell));
    if (gone.length === 0) return;
    this.#set(id, { cells: new Map(cells.filter(([, cell]) => !isGone(cell))) });
    await Promise.all(
      gone.map(([key]) => this.services.database.remove(['cells'], `${id}/${key}`)),
    );
  }

  /** `stored` has the documents that another tab has added, and this one has yet to list. */
  async #dropDeleted(stored?: ReadonlyMap<string, unknown>): Promise<void> {
    const isThere = (id: DocumentId) => this.services.store.document(id) || stored?.has(id);
    const isStray = (grid: Grid) =>
      [...grid.documents, ...[...grid.cells.keys()].map(ownerOf)].some((id) => !isThere(id));
    const affected = this.#all.filter(isStray);
    await Promise.all(
      affected.map(({ id, documents }) =>
        this.change(id, { documents: documents.filter(isThere) }),
      ),
    );
  }

  get #all(): readonly Grid[] {
    return this.services.store.state.grids;
  }

  #get(id: string): Grid | undefined {
    return this.#all.find((grid) => grid.id === id);
  }

  #set(id: string, changes: Partial<Grid>): void {
    this.#setAll(changed(this.#all, id, changes));
  }

  #setAll(grids: Grid[]): void {
    this.services.store.set({ grids: grids.sort((a, b) => b.created - a.created) });
  }
}
