import { css, html, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { ChevronDown, ChevronUp, X } from 'lucide';
import type { Stretch } from '#wasm';
import { Matches, startOf } from '../../state/matches.ts';
import type { DocumentId } from '../../storage/records.ts';
import { iconButton } from '../common/icon.ts';
import { ReaderView } from '../common/reader-view.ts';

const TYPING_PAUSE_MS = 150;

/**
 * The find bar, which keeps its search while it is out of the page. It fires `change` when its
 * matches or the current one do, `show` when that one is to be brought into view, and `close`.
 */
@customElement('fr-find')
export class Find extends ReaderView {
  @property() document: DocumentId = '';
  @property({ type: Number }) revision = 0;
  /** A new search starts from this page. */
  @property({ type: Number }) page = 1;
  @state() hits = Matches.NONE;
  @state() match: Stretch | null = null;
  @state() private sought = '';
  @query('input') private input!: HTMLInputElement | null;
  private index = 0;
  /** Whether the current match has been brought into view. A step does not pass one that has not. */
  private isShown = false;
  private timer?: number;
  private searches = 0;

  override async focus() {
    await this.updateComplete;
    this.input?.focus();
    this.input?.select();
  }

  /** Goes to the next match, or the one before. */
  async step(direction: 1 | -1) {
    if (this.sought !== this.typed) return this.search(true);
    this.choose(this.index + (this.isShown || direction < 0 ? direction : 0), true);
  }

  override connectedCallback() {
    super.connectedCallback();
    // With nothing typed, this has the engine get ready.
    void this.updateComplete.then(() => this.search(false));
  }

  override willUpdate(changed: PropertyValues) {
    if (changed.has('document')) [this.hits, this.match] = [Matches.NONE, null];
  }

  override updated(changed: PropertyValues) {
    const isNewText = changed.has('document') || changed.has('revision');
    if (isNewText && this.sought) void this.search(false);
  }

  private get typed(): string {
    return this.input?.value.trim() ?? '';
  }

  private searchSoon() {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.search(true), TYPING_PAUSE_MS);
  }

  private async search(show: boolean) {
    const { typed, document } = this;
    const isNew = typed !== this.sought;
    const search = ++this.searches;
    clearTimeout(this.timer);
    // This fails only if the document is deleted meanwhile.
    const hits = await this.reader.find(document, typed).catch(() => Matches.NONE);
    if (search !== this.searches) return;
    const kept = this.match?.from.page === this.page ? this.match.from : null;
    [this.sought, this.hits] = [typed, hits];
    this.isShown &&= kept !== null;
    this.choose(hits.before(kept ?? startOf(this.page)), show || isNew);
  }

  private choose(index: number, show: boolean) {
    const { length } = this.hits;
    this.index = length > 0 ? (index + length) % length : 0;
    this.match = length > 0 ? this.hits.at(this.index) : null;
    this.isShown ||= show;
    this.dispatchEvent(new Event('change'));
    if (show && this.isConnected) this.dispatchEvent(new Event('show'));
  }

  private pressed(event: KeyboardEvent) {
    if (event.key === 'Enter' && !event.isComposing) void this.step(event.shiftKey ? -1 : 1);
  }

  override render() {
    const { length } = this.hits;
    const disabled = length === 0;
    const [place, total] = [this.index + 1, length].map((number) => number.toLocaleString('en'));
    return html`
      <input type="search" aria-label="Find in this document" placeholder="Find in this document"
        dir="auto" @input=${this.searchSoon} @keydown=${this.pressed}>
      <span class="hint" role="status">${this.sought && (length > 0 ? `${place} of ${total}` : 'No matches')}</span>
      ${iconButton(ChevronUp, 'Previous match', () => this.step(-1), { disabled })}
      ${iconButton(ChevronDown, 'Next match', () => this.step(1), { disabled })}
      ${iconButton(X, 'Close find', () => this.dispatchEvent(new Event('close')))}`;
  }

  static override styles = css`
    :host { display: flex; align-items: center; gap: 2px; padding: 8px 10px; }
    input { flex: 1; }
    span { padding: 0 8px; font-variant-numeric: tabular-nums; white-space: nowrap; }
  `;
}
