import { css, html, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { ChevronDown, ChevronUp, X } from 'lucide';
import type { Found } from '#wasm';
import type { DocumentId } from '../../storage/records.ts';
import { iconButton } from '../common/icon.ts';
import { ReaderView } from '../common/reader-view.ts';

const TYPING_PAUSE_MS = 150;

/** The find bar. It fires `change` when its matches or the current one do, and `close`. */
@customElement('fr-find')
export class Find extends ReaderView {
  @property() document: DocumentId = '';
  @property({ type: Number }) revision = 0;
  /** A new search starts from this page. */
  @property({ type: Number }) page = 1;
  @state() hits: readonly Found[] = [];
  @state() private index = 0;
  @state() private sought = '';
  @query('input') private input!: HTMLInputElement;
  private timer?: number;

  get match(): Found | null {
    return this.hits[this.index] ?? null;
  }

  override focus() {
    this.input.focus();
    this.input.select();
  }

  override firstUpdated() {
    this.focus();
  }

  override updated(changed: PropertyValues) {
    if (changed.has('revision') && this.sought) void this.search();
  }

  private typed() {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.search(), TYPING_PAUSE_MS);
  }

  private async search() {
    const text = this.input.value.trim();
    const matches = text ? await this.reader.find(this.document, text) : [];
    if (text !== this.input.value.trim()) return;
    this.sought = text;
    this.hits = matches;
    const ahead = matches.findIndex(({ page }) => page >= this.page);
    this.select(Math.max(0, ahead));
  }

  private select(index: number) {
    const { length } = this.hits;
    this.index = length > 0 ? (index + length) % length : 0;
    this.dispatchEvent(new Event('change'));
  }

  private pressed(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.isComposing) return;
    if (this.sought === this.input.value.trim())
      this.select(this.index + (event.shiftKey ? -1 : 1));
  }

  override render() {
    const { length } = this.hits;
    const disabled = length === 0;
    const tally = length > 0 ? `${this.index + 1} of ${length}` : 'No matches';
    return html`
      <input type="search" aria-label="Find in this document" placeholder="Find in this document"
        dir="auto" @input=${this.typed} @keydown=${this.pressed}>
      <span class="hint" role="status">${this.sought ? tally : ''}</span>
      ${iconButton(ChevronUp, 'Previous match', () => this.select(this.index - 1), { disabled })}
      ${iconButton(ChevronDown, 'Next match', () => this.select(this.index + 1), { disabled })}
      ${iconButton(X, 'Close find', () => this.dispatchEvent(new Event('close')))}`;
  }

  static override styles = css`
    :host { display: flex; align-items: center; gap: 2px; padding: 8px 10px; }
    input { flex: 1; }
    span { padding: 0 8px; font-variant-numeric: tabular-nums; white-space: nowrap; }
  `;
}
