import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import {
  ArrowUpDown,
  BookOpen,
  FolderOpen,
  Grid2x2Plus,
  Highlighter,
  Plus,
  Settings2,
  TextSearch,
} from 'lucide';
import type { Conversation } from '../../conversation/turn.ts';
import { type Order, prefer, preferences } from '../../state/preferences.ts';
import { SAMPLE_URL } from '../../state/sample.ts';
import { searched, tally } from '../../state/scope.ts';
import { idOf } from '../../state/store.ts';
import type { LibraryDocument } from '../../state/types.ts';
import type { DocumentId } from '../../storage/records.ts';
import { pane } from '../../styles/pane.ts';
import { brand, brandStyles } from '../common/brand.ts';
import { emit } from '../common/events.ts';
import { keepFocus } from '../common/focus.ts';
import { bytes, percent } from '../common/format.ts';
import { icon } from '../common/icon.ts';
import { menuItem } from '../common/menu.ts';
import { StateView } from '../common/reader-view.ts';
import { hasWords } from '../common/references.ts';
import { titleOf } from '../grid/actions.ts';
import { ORDERS, passes, sorted } from './order.ts';
import { conversationRow, documentRow, gridRow, rowStyles } from './rows.ts';

/** With this many entries, a filter is offered. */
const MANY = 8;

/** The documents, grids and conversations that this browser holds. */
@customElement('fr-library')
export class Library extends StateView {
  @property({ attribute: false }) openId: DocumentId | null = null;
  /** What stands in the conversation's place, if anything does. */
  @property({ attribute: false }) aside: string | null = null;
  @state() private filter = '';

  constructor() {
    super();
    keepFocus(this, (focused) => {
      const row = focused.closest('li');
      const neighbour = (row?.nextElementSibling ?? row?.previousElementSibling)?.querySelector(
        'button',
      );
      return () => (neighbour?.isConnected ? neighbour : this).focus();
    });
  }

  override focus() {
    const entry = (selector: string) => this.renderRoot.querySelector<HTMLElement>(selector);
    (entry('[aria-current=true]') ?? entry('button'))?.focus();
  }

  /** A file that is added, or added again, must be seen to arrive. */
  override willUpdate(changed: PropertyValues<this>) {
    const before = changed.get('state');
    if (!before) return;
    const { documents, opened } = this.state;
    const isNew = ({ id }: LibraryDocument) =>
      (id === opened?.id && opened !== before.opened) ||
      (documents.length > before.documents.length && !before.documents.some((it) => it.id === id));
    if (this.filter && documents.some((it) => isNew(it) && !passes(it, this.filter)))
      this.filter = '';
  }

  override updated(changed: PropertyValues<this>) {
    if (!changed.has('openId')) return;
    const open = this.renderRoot.querySelector('.documents [aria-current=true]');
    open?.scrollIntoView({ block: 'nearest' });
  }

  private sortBy(library_order: Order) {
    prefer({ library_order });
    this.requestUpdate();
  }

  /** Ticks those that the filter lists, and no other. */
  private tickOnly(listed: readonly LibraryDocument[]) {
    const others = this.state.documents.filter((document) => !listed.includes(document));
    void this.reader.select(others.map(idOf), false);
    void this.reader.select(listed.map(idOf), true);
  }

  private newGrid() {
    const ticked = sorted(searched(this.state.documents), preferences().library_order);
    emit(this, 'fr-aside', this.reader.work.grids.create(ticked.map(idOf)));
  }

  private renderFiltered(listed: readonly LibraryDocument[]) {
    const filter = this.filter.trim();
    const isOnly = this.state.documents.every((it) => it.selected === listed.includes(it));
    return html`<div class="filtered hint" ?hidden=${!filter}>
      <button class="link" ?hidden=${listed.length === 0} aria-disabled=${isOnly} @click=${() => this.tickOnly(listed)}>
        Tick only ${listed.length > 1 ? `these ${listed.length}` : 'this one'}</button>
      <button class="link" @click=${() => emit(this, 'fr-search', filter)}>Search their text</button>
    </div>`;
  }

  private filtered({ target }: Event) {
    this.filter = (target as HTMLInputElement).value;
  }

  private renderDocuments(documents: readonly LibraryDocument[]) {
    const { reader, openId } = this;
    const library = this.state.documents;
    const chosen = documents.filter(({ selected }) => selected).length;
    const all = chosen === documents.length;
    const isEmptied = documents.length === 0 && this.filter.trim() !== '';
    const row = (document: LibraryDocument) => {
      const open = document.id === openId;
      return guard([document, open], () => documentRow(reader, document, open));
    };
    const orders = Object.entries(ORDERS).map(([order, label]) => ({
      label,
      checked: order === preferences().library_order,
      action: () => this.sortBy(order as Order),
    }));
    return html`
      ${this.renderFiltered(documents)}
      <div class="heading">
        <input type="checkbox" aria-label="Ask about all listed documents" ?hidden=${documents.length < 2}
          .checked=${live(all)} .indeterminate=${live(chosen > 0 && !all)}
          @change=${() => reader.select(documents.map(idOf), !all)}>
        <h2>Documents</h2>
        <span title="Questions search so many" ?hidden=${library.length < 2}>${tally(library)}</span>
        <fr-menu label="Sort the documents" .shape=${ArrowUpDown} .items=${orders} ?hidden=${library.length < 3}></fr-menu>
      </div>
      <ul class="documents">${repeat(documents, idOf, row)}</ul>
      <p class="hint none" role="status">${isEmptied ? html`No document matches <q dir="auto">${this.filter.trim()}</q>.` : nothing}</p>`;
  }

  private renderStatus() {
    const { encoder, reader, storage } = this.state;
    if (storage.health !== 'fine') {
      return html`<span class="error">Storage is ${storage.health}</span>`;
    }
    if (encoder?.phase === 'downloading') {
      return `Search model ${percent(encoder.loaded / (encoder.total || 1))}`;
    }
    if (reader?.phase === 'downloading') {
      return `Quote models ${percent(reader.loaded / (reader.total || 1))}`;
    }
    return storage.usage === null ? nothing : `${bytes(storage.usage)} used`;
  }

  override render() {
    const { reader, state } = this;
    const documents = sorted(
      state.documents.filter((document) => passes(document, this.filter)),
      preferences().library_order,
    );
    const grids = state.grids.filter((grid) => hasWords(titleOf(grid), this.filter));
    const conversations = state.conversations.filter(({ title }) => hasWords(title, this.filter));
    const row = (each: Conversation) =>
      conversationRow(reader, each, each.id === state.conversation_id && !this.aside);
    const crowded = state.documents.length + state.conversations.length >= MANY;
    const sources = [
      menuItem(FolderOpen, 'Add a folder', () => emit(this, 'fr-pick', 'folder')),
      menuItem(BookOpen, 'Add the sample report', () => reader.openUrl(SAMPLE_URL)),
    ];
    return html`
      <div class="bar">${brand}</div>
      <div class="tools">
        <button @click=${() => emit(this, 'fr-pick', 'files')}>${icon(Plus)}Add PDFs</button>
        <fr-menu label="More ways to add" .items=${sources}></fr-menu>
        <div class="views">
          <button class="quiet" aria-pressed=${this.aside === 'search'} title="Find exact words in every document"
            @click=${() => emit(this, 'fr-aside', 'search')}>${icon(TextSearch)}Search</button>
          <button class="quiet" aria-pressed=${this.aside === 'notes'} @click=${() => emit(this, 'fr-aside', 'notes')}>${icon(Highlighter)}Notes</button>
          <button class="quiet" aria-label="New grid" title="Ask the same questions of every ticked document"
            @click=${this.newGrid}>${icon(Grid2x2Plus)}Grid</button>
        </div>
        <input type="search" aria-label="Filter the library" placeholder="Filter: name, author, year"
          ?hidden=${!crowded && !this.filter} .value=${live(this.filter)} @input=${this.filtered}>
      </div>
      <div class="lists">
        ${this.renderDocuments(documents)}
        <div class="heading" ?hidden=${grids.length === 0}><h2>Grids</h2></div>
        <ul class="grids">${repeat(grids, idOf, (grid) => gridRow(reader, grid, grid.id === this.aside))}</ul>
        <div class="heading" ?hidden=${conversations.length === 0}><h2>Conversations</h2></div>
        <ul class="conversations">${repeat(conversations, idOf, row)}</ul>
      </div>
      <div class="foot">
        <button class="quiet" @click=${() => emit(this, 'fr-settings', 'model')}>${icon(Settings2)}Settings</button>
        <button class="quiet hint" title="Storage, export and import"
          ?hidden=${this.renderStatus() === nothing} @click=${() => emit(this, 'fr-settings', 'library')}>
          ${this.renderStatus()}
        </button>
      </div>`;
  }

  static override styles = [
    pane,
    brandStyles,
    rowStyles,
    css`
      :host { background: var(--fr-bg); }
      .bar { padding: 0 16px; }
      .tools { display: grid; grid-template-columns: 1fr auto; gap: 8px 4px; padding: 6px 10px 2px 12px; }
      .tools input { grid-column: 1 / -1; border-color: var(--fr-line); background: none; }
      .views { display: flex; grid-column: 1 / -1; margin: -4px 0; }
      .views button { flex: 1; gap: 5px; padding: 0 4px; font-size: 0.93em; }
      .filtered { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 4px 12px; padding: 8px 14px 0; }
      .filtered .link { min-height: 24px; font-weight: 400; }
      .heading fr-menu { margin: -10px -8px -10px -6px; }
      .grids { flex: none; max-height: 18%; }
      .lists { display: flex; flex: 1; flex-direction: column; min-height: 0; }
      .heading { display: flex; align-items: center; gap: 10px; padding: 18px 18px 5px; color: var(--fr-muted); font-size: 0.86em; }
      h2 { flex: 1; font-size: 1em; font-weight: 600; }
      ul { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 1px; padding: 1px 8px; overflow: hidden auto; list-style: none; }
      /* Neither list can push the other out of sight. */
      .documents { flex: 0 1 auto; }
      .conversations { flex: 1 0 0; }
      .conversations:has(li) { min-height: 37px; }
      .conversations:has(li:nth-of-type(3)) { min-height: 24%; }
      .none:has(q) { padding: 6px 18px; overflow-wrap: anywhere; }
      .foot { display: flex; justify-content: space-between; padding: 8px; }
      .foot button { padding: 0 8px; white-space: nowrap; }
    `,
  ];
}
