import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { BookOpen, FolderOpen, Plus, Settings2 } from 'lucide';
import type { Conversation } from '../../conversation/turn.ts';
import { SAMPLE_URL } from '../../state/sample.ts';
import { tally } from '../../state/scope.ts';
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
import { conversationRow, documentRow, rowStyles } from './rows.ts';

/** With this many entries, a filter is offered. */
const MANY = 8;

/** The documents and conversations that this browser holds. */
@customElement('fr-library')
export class Library extends StateView {
  @property({ attribute: false }) openId: DocumentId | null = null;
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
    if (this.filter && documents.some((it) => isNew(it) && !this.lists(it))) this.filter = '';
  }

  override updated(changed: PropertyValues<this>) {
    if (!changed.has('openId')) return;
    const open = this.renderRoot.querySelector('.documents [aria-current=true]');
    open?.scrollIntoView({ block: 'nearest' });
  }

  private passes(text: string): boolean {
    const words = this.filter.toLowerCase().split(/\s+/);
    return words.every((word) => text.toLowerCase().includes(word));
  }

  private lists({ name, title }: LibraryDocument): boolean {
    return this.passes(`${name} ${title ?? ''}`);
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
    return html`
      <div class="heading">
        <input type="checkbox" aria-label="Ask about all listed documents" ?hidden=${documents.length < 2}
          .checked=${live(all)} .indeterminate=${live(chosen > 0 && !all)}
          @change=${() => reader.select(documents.map(idOf), !all)}>
        <h2>Documents</h2>
        <span title="Questions search so many" ?hidden=${library.length < 2}>${tally(library)}</span>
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
    const documents = state.documents.filter((document) => this.lists(document));
    const conversations = state.conversations.filter(({ title }) => this.passes(title));
    const row = (each: Conversation) =>
      conversationRow(reader, each, each.id === state.conversation_id);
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
        <input type="search" aria-label="Filter the library" placeholder="Filter"
          ?hidden=${!crowded && !this.filter} .value=${live(this.filter)} @input=${this.filtered}>
      </div>
      <div class="lists">
        ${this.renderDocuments(documents)}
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
