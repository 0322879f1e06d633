import { css, html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { Play, Plus, RefreshCw, Square, X } from 'lucide';
import { cellKey } from '../../state/grids.ts';
import { lackedBy } from '../../state/lacks.ts';
import { searched } from '../../state/scope.ts';
import { idOf } from '../../state/store.ts';
import type { Grid } from '../../state/types.ts';
import { pane } from '../../styles/pane.ts';
import { emit, type Place } from '../common/events.ts';
import { keepFocus } from '../common/focus.ts';
import { count } from '../common/format.ts';
import { icon, iconButton } from '../common/icon.ts';
import { StateView } from '../common/reader-view.ts';
import { ask, fill, gridMenu, titleOf } from './actions.ts';
import './table.ts';
import type { GridTable } from './table.ts';

/** The engine's own limit, which is better met here than in every cell. */
const LONGEST_QUESTION = 8000;

/** A grid with its tools. Whatever is slotted starts the toolbar. */
@customElement('fr-grid')
export class GridView extends StateView {
  @property({ attribute: false }) grid!: Grid;
  @property({ attribute: false }) shown: Place | null = null;
  @query('input') private input!: HTMLInputElement;
  @query('fr-grid-table') private table!: GridTable;

  constructor() {
    super();
    keepFocus(
      this,
      () => () => (this.renderRoot.querySelector<HTMLElement>('.standing button') ?? this).focus(),
    );
  }

  /** A phone's keyboard would cover the answers. */
  override async focus() {
    await this.updateComplete;
    await this.table.updateComplete;
    (this.grid.cells.size > 0 ? this.table : this.input).focus();
  }

  private add(event: Event) {
    event.preventDefault();
    const question = this.input.value.trim();
    if (!question) return;
    this.input.value = '';
    void ask(this.reader, this.grid, question);
    void this.updateComplete
      .then(() => this.table.updateComplete)
      .then(() => this.table.scrollTo({ left: this.table.scrollWidth }));
  }

  private addRows(ids: readonly string[]) {
    const { id, documents, columns } = this.grid;
    void this.reader.work.grids.change(id, { documents: [...documents, ...ids] });
    void fill(
      this.reader,
      id,
      ids.flatMap((document) => columns.map((it) => ({ document, column: it.id }))),
    );
  }

  /** The cells that had to do without something which has come since. */
  private outdated() {
    const { documents, reader } = this.state;
    const isWhole = (id: string) =>
      documents.some((it) => it.id === id && it.status === 'ready' && lackedBy([it]).length === 0);
    const early = [...this.grid.cells.values()].filter(
      (cell) => cell.early && isWhole(cell.document),
    );
    return reader?.phase === 'ready'
      ? early.filter((cell) => !this.grid.filling?.waiting.has(cellKey(cell)))
      : [];
  }

  private renderFilling({ waiting, done }: NonNullable<Grid['filling']>) {
    const { phase } = this.state.reader ?? {};
    const isLoading = done === 0 && (phase === 'downloading' || phase === 'starting');
    return html`
      <progress aria-label="Cells filled" max=${done + waiting.size} value=${done}></progress>
      <span class="hint">${isLoading ? 'Getting the models that choose the quote' : `${done} of ${count(done + waiting.size, 'cell')}`}</span>
      <button @click=${() => this.reader.work.grids.stop(this.grid.id)}>${icon(Square)}Stop</button>`;
  }

  private renderRest() {
    const { grid, reader } = this;
    const [empty, outdated] = [reader.work.grids.empty(grid), this.outdated()];
    return html`
      <span class="hint">${this.summary()}</span>
      ${empty.length > 0 ? html`<button class="primary" @click=${() => fill(reader, grid.id)}>${icon(Play)}Fill ${count(empty.length, 'cell')}</button>` : nothing}
      ${
        outdated.length > 0
          ? html`<button title="They were filled before the search or its models were ready"
              @click=${() => fill(reader, grid.id, outdated)}>${icon(RefreshCw)}Refresh ${count(outdated.length, 'early answer')}</button>`
          : nothing
      }`;
  }

  private summary(): string {
    const cells = [...this.grid.cells.values()];
    const tally = (status: string, words: string) => {
      const { length } = cells.filter((cell) => cell.status === status);
      return length > 0 ? `${length} ${words}` : [];
    };
    const rows = count(this.grid.documents.length, 'document');
    return [
      rows,
      tally('sure', 'answered'),
      tally('unsure', 'not sure'),
      tally('not_found', 'not found'),
    ]
      .flat()
      .join(' · ');
  }

  override render() {
    const { grid, reader, state } = this;
    const ticked = searched(state.documents)
      .map(idOf)
      .filter((id) => !grid.documents.includes(id));
    const advice =
      grid.documents.length === 0
        ? 'Tick documents in the library, and add them here.'
        : 'Each question is put to every document on its own. Click an answer to see its source.';
    return html`
      <div class="bar">
        <slot></slot>
        <h2 class="clip" dir="auto">${titleOf(grid)}</h2>
        <fr-menu label="More for this grid" .items=${gridMenu(reader, grid)}></fr-menu>
        ${iconButton(X, 'Close the grid', () => emit(this, 'fr-aside', null))}
      </div>
      <form @submit=${this.add}>
        <input aria-label="A question for every document" placeholder="Ask every document a question" dir="auto"
          enterkeyhint="go" autocomplete="off" maxlength=${LONGEST_QUESTION}>
        <button class="primary">${icon(Plus)}Add</button>
      </form>
      <div class="standing">
        ${grid.filling ? this.renderFilling(grid.filling) : this.renderRest()}
        ${ticked.length > 0 ? html`<button @click=${() => this.addRows(ticked)}>${icon(Plus)}Add ${count(ticked.length, 'ticked document')}</button>` : nothing}
      </div>
      <p class="error" role="alert">${grid.error}</p>
      <p class="hint advice" ?hidden=${grid.columns.length > 0 && grid.documents.length > 0}>${advice}</p>
      <fr-grid-table .reader=${reader} .grid=${grid} .library=${state.documents} .shown=${this.shown}></fr-grid-table>
      <p class="spoken" role="status">${grid.filling ? 'Filling the grid.' : this.summary()}</p>`;
  }

  static override styles = [
    pane,
    css`
      :host { container-type: inline-size; background: var(--fr-surface); }
      .bar { border-bottom: 1px solid var(--fr-line); }
      form { display: flex; gap: 8px; max-width: 720px; padding: 12px 12px 0; }
      form input { flex: 1; height: auto; }
      .standing { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 10px; min-height: 48px; padding: 7px 12px; font-variant-numeric: tabular-nums; }
      .standing progress { width: 110px; }
      .standing button { min-height: 30px; font-size: 0.93em; }
      .error:not(:empty), .advice { padding: 0 12px 10px; overflow-wrap: anywhere; }
      fr-grid-table { flex: 1; border-top: 1px solid var(--fr-line); }
      @media (pointer: coarse) { .standing button { min-height: 42px; } }
    `,
  ];
}
