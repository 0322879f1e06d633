import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { ArrowDown, ArrowUp, CircleQuestionMark, X } from 'lucide';
import { cellKey } from '../../state/grids.ts';
import { idOf } from '../../state/store.ts';
import type { Grid, LibraryDocument } from '../../state/types.ts';
import type { CellRecord } from '../../storage/work.ts';
import { lines } from '../../styles/mixins.ts';
import { emit, type Place } from '../common/events.ts';
import { keepFocus } from '../common/focus.ts';
import { icon } from '../common/icon.ts';
import '../common/menu.ts';
import { ReaderView } from '../common/reader-view.ts';
import { nameOf, particulars } from '../common/references.ts';
import { style } from '../common/style.ts';
import { samePlace } from '../conversation/sources.ts';
import { columnMenu } from './actions.ts';
import { kindOf, rowsOf } from './order.ts';

const STEPS: Record<string, readonly [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -1e6],
  End: [0, 1e6],
};

function placeOf({ document, source }: CellRecord): Place | undefined {
  return source && { document, page: source.page, rects: source.rects, quote: source.quote };
}

/** A grid's rows and columns. Its body is one stop for Tab, and the arrow keys move within it. */
@customElement('fr-grid-table')
export class GridTable extends ReaderView {
  @property({ attribute: false }) grid!: Grid;
  @property({ attribute: false }) library: readonly LibraryDocument[] = [];
  /** The place that the viewer highlights. */
  @property({ attribute: false }) shown: Place | null = null;
  private stop: HTMLElement | null = null;

  constructor() {
    super();
    keepFocus(this, (focused) => {
      const row = focused.closest('tbody tr');
      const neighbour = (row?.nextElementSibling ?? row?.previousElementSibling)?.querySelector(
        'button',
      );
      return () =>
        (neighbour?.isConnected ? neighbour : this.renderRoot.querySelector('button'))?.focus();
    });
  }

  override focus() {
    this.stop?.focus();
  }

  /** A row that moves as the grid fills would otherwise lose the focus. */
  override update(changed: Map<string, unknown>) {
    const focused = this.shadowRoot?.activeElement;
    super.update(changed);
    if (focused instanceof HTMLElement && focused.isConnected)
      focused.focus({ preventScroll: true });
    if (!this.stop?.isConnected) this.stopAt(this.renderRoot.querySelector('tbody button'));
  }

  private stopAt(button: EventTarget | null) {
    if (!(button instanceof HTMLButtonElement)) return;
    this.stop?.setAttribute('tabindex', '-1');
    this.stop = button;
    button.tabIndex = 0;
  }

  private move(event: KeyboardEvent) {
    const [step, cell] = [STEPS[event.key], (event.target as Element).closest('th, td')];
    if (!step || event.altKey || !(cell instanceof HTMLTableCellElement)) return;
    event.preventDefault();
    const row = cell.parentElement as HTMLTableRowElement;
    const near = <Item>(items: ArrayLike<Item>, at: number) =>
      items[Math.max(0, Math.min(at, items.length - 1))];
    const { rows } = event.currentTarget as HTMLTableSectionElement;
    const { cells = [] } = near(rows, row.sectionRowIndex + step[0]) ?? {};
    near<Element>(cells, cell.cellIndex + step[1])
      ?.querySelector('button')
      ?.focus();
  }

  /** Numbers go from the greatest first. A third press gives the rows their own order back. */
  private sortBy(column: string | undefined) {
    const { grid } = this;
    const first = column !== undefined && kindOf(grid, column) === 'value';
    const now = grid.sort?.column === column ? grid.sort : undefined;
    const descending = now ? !now.descending : first;
    void this.reader.work.grids.change(grid.id, {
      sort: now && descending === first ? undefined : { column, descending },
    });
  }

  private removeRow({ id }: LibraryDocument) {
    const documents = this.grid.documents.filter((own) => own !== id);
    void this.reader.work.grids.change(this.grid.id, { documents });
  }

  private renderHeader(text: string, column?: Grid['columns'][number]) {
    const { sort } = this.grid;
    const own = sort?.column === column?.id ? sort : undefined;
    return html`<th scope="col" aria-sort=${own ? (own.descending ? 'descending' : 'ascending') : nothing}><div>
      <button class="sort" title=${`Sort by: ${text}`} @click=${() => this.sortBy(column?.id)}>
        <span dir="auto">${text}</span>${own ? icon(own.descending ? ArrowDown : ArrowUp) : nothing}
      </button>
      ${column && html`<fr-menu label="Actions for ${text}" .items=${columnMenu(this.reader, this.grid, column)}></fr-menu>`}
    </div></th>`;
  }

  /** Always a button, so that a cell which fills keeps the focus. */
  private renderCell(cell: CellRecord | undefined, vacancy: string, isShown: boolean) {
    const place = cell && placeOf(cell);
    const { status = '', text, short, source, model } = cell ?? {};
    const isUnsure = status === 'unsure';
    const content = text
      ? html`<span class="text ${short ? '' : 'quote'}" dir="auto">${text}</span>
          <span class="where">${isUnsure ? html`${icon(CircleQuestionMark)}Not sure` : nothing}${isUnsure && source ? ' · ' : ''}${source && `p. ${source.label}`}</span>`
      : html`<span class="hint">${vacancy || (cell ? 'Not found' : '')}</span>`;
    const tip = [source?.quote ?? text, model && `Written by ${model}`]
      .filter(Boolean)
      .join('\n\n');
    return html`<td class=${status} aria-busy=${vacancy === 'Asking…'}>
      <button tabindex="-1" aria-current=${isShown} aria-disabled=${!place} title=${tip || nothing}
        @click=${() => place && emit(this, 'fr-show', place)}>${content}</button></td>`;
  }

  private renderRow(document: LibraryDocument) {
    const { grid, shown } = this;
    const { id, status } = document;
    const idle =
      status === 'locked'
        ? 'Needs a password'
        : status === 'failed'
          ? 'Could not be opened'
          : 'Not asked yet';
    const cell = ({ id: column }: Grid['columns'][number]) => {
      const key = cellKey({ document: id, column });
      const own = grid.cells.get(key);
      const place = own && placeOf(own);
      const vacancy = grid.filling?.waiting.has(key) ? 'Asking…' : own ? '' : idle;
      const isShown = place ? samePlace(place, shown) : false;
      return guard([own, vacancy, isShown], () => this.renderCell(own, vacancy, isShown));
    };
    const name = () => html`<th scope="row">
      <button tabindex="-1" title=${document.name} @click=${() => this.reader.open(id)}>
        <span class="text" dir="auto">${nameOf(document)}</span>
        <span class="where clip">${particulars(document).join(' · ')}</span>
      </button></th>`;
    const end = () => html`<td class="end"><button tabindex="-1" title="Take it out of the grid"
      aria-label="Take ${nameOf(document)} out of the grid" @click=${() => this.removeRow(document)}>${icon(X)}</button></td>`;
    return html`<tr>${guard([document], name)}${repeat(grid.columns, idOf, cell)}${guard([document], end)}</tr>`;
  }

  override render() {
    const { columns } = this.grid;
    return html`<table role="grid" aria-label="Answers" ${style({ '--columns': `${columns.length}` })}>
      <thead><tr>
        ${this.renderHeader('Document')}${repeat(columns, idOf, (column) => this.renderHeader(column.question, column))}
        <th class="end"><span class="spoken">Remove</span></th>
      </tr></thead>
      <tbody @keydown=${this.move} @focusin=${({ target }: Event) => this.stopAt(target)}>
        ${repeat(rowsOf(this.grid, this.library), idOf, (row) => this.renderRow(row))}
      </tbody>
    </table>`;
  }

  static override styles = css`
    :host {
      --first: min(250px, 36cqw);
      position: relative;
      display: block;
      overflow: auto;
      scroll-padding: 64px 0 0 var(--first);
      scrollbar-width: thin;
    }
    /* Columns keep their widths as they fill. With a height, a cell's button can fill it. */
    table { width: max(100%, var(--first) + var(--columns) * min(190px, 54cqw) + 38px); height: 1px; border-spacing: 0; table-layout: fixed; }
    th, td { height: 100%; padding: 0; border: solid var(--fr-line); border-width: 0 1px 1px 0; background: var(--fr-surface); font-weight: 400; }
    thead th { position: sticky; top: 0; z-index: 2; background: var(--fr-bg); }
    thead div { display: flex; align-items: center; height: 100%; }
    tr > :first-child { position: sticky; left: 0; z-index: 1; width: var(--first); }
    thead tr > :first-child { z-index: 3; }
    .end:not(:nth-child(2)) { width: 38px; }
    .end { border-right: 0; }
    button { display: flex; flex-direction: column; align-items: stretch; justify-content: start; gap: 1px; width: 100%; height: 100%; padding: 8px 12px; border: 0; border-radius: 0; background: none; font-weight: 400; text-align: start; outline-offset: -2px; }
    button:not([aria-disabled='true']):hover { background: var(--fr-hover); }
    button[aria-disabled='true'] { cursor: default; }
    button[aria-current='true'] { box-shadow: inset 0 0 0 2px var(--fr-marker); }
    .sort { flex: 1; flex-direction: row; align-items: center; gap: 6px; min-width: 0; padding-right: 2px; font-weight: 600; }
    .sort svg { color: var(--fr-accent); }
    .sort span, .text { ${lines(3)} overflow-wrap: anywhere; }
    th .text { -webkit-line-clamp: 2; font-weight: 500; }
    td .text { font-variant-numeric: tabular-nums; }
    .sure .text:not(.quote) { font-weight: 600; }
    .quote { font-family: var(--fr-serif); }
    .where { color: var(--fr-muted); font-size: 0.82em; }
    .where svg.icon { width: 1.05em; margin-right: 3px; vertical-align: -0.22em; }
    td.unsure { background: var(--fr-caution-soft); }
    .unsure .where { color: var(--fr-caution); }
    [aria-busy='true'] .text { opacity: 0.45; }
    .end button { width: 38px; margin-left: auto; align-items: center; justify-content: center; padding: 0; color: var(--fr-muted); }
    @media (hover: hover) { tr:not(:hover, :focus-within) .end button { opacity: 0; } }
  `;
}
