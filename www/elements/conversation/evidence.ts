import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { ChevronDown } from 'lucide';
import type { Passage } from '../../conversation/format.ts';
import { lines } from '../../styles/mixins.ts';
import { emit } from '../common/events.ts';
import { count } from '../common/format.ts';
import { icon } from '../common/icon.ts';
import { ReaderView } from '../common/reader-view.ts';
import { pageKey } from './sources.ts';
import '../common/picture.ts';
import { passagePlace, shortName, spansDocuments } from './sources.ts';

const THUMBNAILS = 5;

/** The passages that were found for a question: a line of their pages, which opens to a list. */
@customElement('fr-evidence')
export class EvidenceList extends ReaderView {
  @property({ attribute: false }) passages: readonly Passage[] = [];
  @state() private open = false;

  private renderThumbnail([first, ...rest]: Passage[]) {
    if (!first) return nothing;
    return html`<fr-picture .reader=${this.reader} .document=${first.document} .page=${first.page}
      .marks=${[first, ...rest].map(({ rect }) => rect)}></fr-picture>`;
  }

  private renderPassage(passage: Passage) {
    const { file, label, heading, modality, summary } = passage;
    const where = [
      spansDocuments(this.passages) && shortName(file),
      `p. ${label}`,
      modality !== 'text' && modality,
      heading,
    ];
    return html`<li><button class="quiet" @click=${() => emit(this, 'fr-show', passagePlace(passage))}>
      <span class="hint clip">${where.filter(Boolean).join(' · ')}</span>
      <span class="summary" dir="auto">${summary}</span>
    </button></li>`;
  }

  override render() {
    const { passages } = this;
    const byPage = [...Map.groupBy(passages, pageKey).values()];
    const documents = new Set(passages.map(({ document }) => document)).size;
    const across = documents > 1 ? ` of ${count(documents, 'document')}` : '';
    return html`
      <button class="quiet strip" aria-expanded=${this.open} @click=${() => Object.assign(this, { open: !this.open })}>
        <span class="stack">${byPage.slice(0, THUMBNAILS).map((page) => this.renderThumbnail(page))}</span>
        ${count(passages.length, 'passage')} on ${count(byPage.length, 'page')}${across}${icon(ChevronDown)}
      </button>
      ${this.open ? html`<ol>${passages.map((each) => this.renderPassage(each))}</ol>` : nothing}`;
  }

  static override styles = css`
    :host { display: block; margin: 0 -8px; }
    button { font-weight: 400; text-align: start; }
    .strip { padding: 5px 8px; font-size: 0.93em; }
    [aria-expanded='true'] svg { rotate: 180deg; }
    .stack { display: flex; gap: 4px; margin-right: 2px; }
    fr-picture { width: 25px; height: 32px; }
    ol { padding: 4px 0 0; list-style: none; }
    li button { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1px; width: 100%; padding: 6px 8px; }
    .summary { ${lines(2)} color: var(--fr-text); font-family: var(--fr-serif); }
  `;
}
