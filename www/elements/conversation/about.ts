import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Scan } from 'lucide';
import type { Focus } from '../../conversation/format.ts';
import { aboutWhat, type MarkedPage, markedPages } from '../../conversation/marks.ts';
import type { Turn } from '../../conversation/turn.ts';
import { lines } from '../../styles/mixins.ts';
import { emit } from '../common/events.ts';
import { icon } from '../common/icon.ts';
import '../common/picture.ts';
import { ReaderView } from '../common/reader-view.ts';

const UNSAID = 'What the question is about';

/** The marked words or picture that a question is about. It asks its holder to `fr-show` them. */
@customElement('fr-about')
export class About extends ReaderView {
  @property({ attribute: false }) turn!: Turn;

  private renderPage({ passages, crop, words }: MarkedPage, at: number) {
    const [{ document, page, label }] = passages;
    const selected = this.turn.focus?.marks?.find((mark) => mark.page === page)?.lines;
    const rects = selected?.length ? selected : crop ? [crop] : passages.map(({ rect }) => rect);
    const place = { document, page, rects, quote: words || UNSAID };
    return html`<button class="quiet marked" @click=${() => emit(this, 'fr-show', place)}>
      ${crop ? html`<fr-picture .reader=${this.reader} .document=${document} .page=${page} .region=${crop}></fr-picture>` : nothing}
      <span>
        <span class="hint">${at === 0 ? aboutWhat(this.turn) : 'and'} ${crop ? 'a region of ' : ''}page ${label}</span>
        ${words ? html`<q dir="auto">${words}</q>` : nothing}
      </span>
    </button>`;
  }

  /** The words come and go with the evidence, and only the place is always known. */
  private renderPlace({ document, page, rect }: Focus) {
    const place = { document, page, rects: [rect], quote: UNSAID };
    return html`<button class="quiet place" @click=${() => emit(this, 'fr-show', place)}>
      ${icon(Scan)}About a part of the document</button>`;
  }

  override render() {
    const [pages, { focus }] = [markedPages(this.turn), this.turn];
    if (pages.length > 0)
      return html`<div>${pages.map((page, at) => this.renderPage(page, at))}</div>`;
    return focus ? this.renderPlace(focus) : nothing;
  }

  static override styles = css`
    :host { display: contents; }
    div { border-inline-start: 3px solid var(--fr-accent); }
    button { font-size: 0.93em; font-weight: 400; text-align: start; }
    .place { justify-self: start; min-height: 26px; margin: -4px -8px; padding: 0 8px; }
    .marked { display: flex; justify-content: start; gap: 10px; width: 100%; padding: 4px 10px; }
    .marked > span { min-width: 0; }
    fr-picture { width: 76px; height: 76px; }
    q { ${lines(3)} color: var(--fr-text); font-family: var(--fr-serif); overflow-wrap: anywhere; }
  `;
}
