import { html, noChange, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { X } from 'lucide';
import type { Hit, Hits } from '#wasm';
import { idOf } from '../../state/store.ts';
import type { LibraryDocument } from '../../state/types.ts';
import type { DocumentId } from '../../storage/records.ts';
import { emit, type Place } from '../common/events.ts';
import { keepFocus } from '../common/focus.ts';
import { count } from '../common/format.ts';
import { iconButton } from '../common/icon.ts';
import { groupHeading, listing } from '../common/listing.ts';
import { StateView } from '../common/reader-view.ts';
import { hasWords } from '../common/references.ts';
import { samePlace } from '../conversation/sources.ts';
import { noteRow } from '../notes/row.ts';

/** So many places of each document are listed at first, and so many more on each request. */
const FIRST = 3;
const MORE = 30;
const TYPING_MS = 150;

/** The exact words in every document and note, by document. */
@customElement('fr-search')
export class LibrarySearch extends StateView {
  @property() text = '';
  @property({ attribute: false }) shown: Place | null = null;
  /** For the text, with the revision of the document that was searched. */
  @state() private found = new Map<DocumentId, Hits & { revision: number }>();
  @query('input') private input!: HTMLInputElement;
  /** Set while what is typed has yet to become the text. */
  private timer?: number;
  private isSearching = false;

  constructor() {
    super();
    keepFocus(this, (focused) => {
      const list = focused.closest('section')?.querySelector('ul');
      const known = list?.children.length ?? 0;
      return () => (list?.children[known]?.querySelector('button') ?? this).focus();
    });
  }

  override async focus() {
    await this.updateComplete;
    this.input.select();
    this.input.focus();
  }

  override willUpdate(changed: PropertyValues<this>) {
    if (changed.has('text')) this.found = new Map();
    void this.search();
  }

  private get due(): LibraryDocument[] {
    const isDue = ({ id, status, revision }: LibraryDocument) =>
      status === 'ready' && this.found.get(id)?.revision !== revision;
    return this.text.trim() ? this.state.documents.filter(isDue) : [];
  }

  /** One document at a time, so that the first hits show at once and a new word is not kept waiting. */
  private async search() {
    if (this.isSearching) return;
    this.isSearching = true;
    for (let [next] = this.due; next && this.isConnected; [next] = this.due)
      await this.list(next, FIRST);
    this.isSearching = false;
  }

  private async list({ id, revision }: LibraryDocument, most: number) {
    const { text } = this;
    // This fails only if the document is deleted or locked meanwhile.
    const hits = await this.reader.hits(id, text, most).catch(() => ({ count: 0, first: [] }));
    if (text === this.text) this.found = new Map(this.found).set(id, { ...hits, revision });
  }

  private typed() {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.timer = undefined;
      emit(this, 'fr-search', this.input.value);
    }, TYPING_MS);
  }

  private renderHit(document: DocumentId, { page, label, rects, words }: Hit) {
    const [before, match, after] = words;
    const place = { document, page, rects, quote: words.join('') };
    return html`<li><button class="quiet place" aria-current=${samePlace(place, this.shown)} @click=${() => emit(this, 'fr-show', place)}>
      <span class="hint">p. ${label}</span>
      <span class="words" dir="auto">…${before}<mark>${match}</mark>${after}…</span>
    </button></li>`;
  }

  private standing(places: number, documents: number): string {
    if (!this.text.trim())
      return 'Finds these exact words in every document, ticked or not, and in your notes.';
    if (this.due.length > 0) return 'Searching…';
    const all = this.state.documents;
    const unread = all.filter(
      ({ status, unread_pages }) => status !== 'ready' || unread_pages > 0,
    ).length;
    const gap = unread > 0 ? ` ${count(unread, 'document')} could not be searched in full.` : '';
    return `${places > 0 ? `${count(places, 'place')} in ${documents} of ${count(all.length, 'document')}` : 'No document has these words'}.${gap}`;
  }

  override render() {
    const { reader, state, text, shown } = this;
    const notes = state.notes.filter(
      (note) => text.trim() && hasWords(`${note.quote} ${note.text}`, text),
    );
    const groups = state.documents.flatMap((document) => {
      const { id, status } = document;
      const { count: total = 0, first = [] } = (status === 'ready' && this.found.get(id)) || {};
      const own = notes.filter((note) => note.document === id);
      return total + own.length > 0 ? { id, document, total, first, own } : [];
    });
    const places = groups.reduce((sum, { total, own }) => sum + total + own.length, 0);
    const group = ({ id, document, total, first, own }: (typeof groups)[number]) => html`<section>
      ${groupHeading(document, (total + own.length).toLocaleString('en'))}
      <ul>${own.map((note) => noteRow(reader, note, shown))}${first.map((hit) => this.renderHit(id, hit))}</ul>
      ${total > first.length ? html`<button class="quiet" @click=${() => this.list(document, first.length + MORE)}>Show more of its ${total.toLocaleString('en')}</button>` : nothing}
    </section>`;
    return html`
      <div class="bar">
        <h2>Search the library</h2>
        ${iconButton(X, 'Close the search', () => emit(this, 'fr-aside', null))}
      </div>
      <input type="search" aria-label="Words to find in the library" placeholder="Exact words" dir="auto"
        .value=${this.timer ? noChange : text} @input=${this.typed}>
      <p class="standing hint" role="status">${this.standing(places, groups.length)}</p>
      <div class="groups">${repeat(groups, idOf, group)}</div>`;
  }

  static override styles = listing;
}
