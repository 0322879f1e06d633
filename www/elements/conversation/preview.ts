import { css, html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import type { Citation, Passage } from '../../conversation/format.ts';
import { lines } from '../../styles/mixins.ts';
import type { Place } from '../common/events.ts';
import { float, floating } from '../common/float.ts';
import { stem } from '../common/format.ts';
import { ReaderView } from '../common/reader-view.ts';
import '../common/picture.ts';
import type { Verdict } from './checks.ts';
import { verdictLine, verdictStyles } from './verdict.ts';

const OPEN_DELAY_MS = 120;
/** Time for the pointer to cross from the anchor to the card. */
const CLOSE_DELAY_MS = 160;

export interface Glimpse {
  /** A citation stands in for a passage that was deleted. */
  readonly source: Passage | (Citation & Partial<Passage>);
  readonly place: Place;
  readonly verdict: Verdict | null;
}

/** The card that shows a source while the pointer or the keyboard's focus is on a link to it. */
@customElement('fr-preview')
export class Preview extends ReaderView {
  @state() private glimpse: Glimpse | null = null;
  @query('[popover]') private card!: HTMLElement;
  private timer?: number;
  private showing?: AbortController;

  /** To be called on an anchor's `pointerenter` and `focus`. The card then closes itself. */
  offer(event: PointerEvent | FocusEvent, glimpse: Glimpse) {
    const anchor = event.currentTarget as HTMLElement;
    const wanted =
      'pointerType' in event ? event.pointerType !== 'touch' : anchor.matches(':focus-visible');
    if (!wanted) return;
    this.close();
    this.showing = new AbortController();
    const options = { signal: this.showing.signal };
    anchor.addEventListener('pointerleave', this.closeSoon, options);
    for (const type of ['blur', 'click']) anchor.addEventListener(type, this.close, options);
    window.addEventListener('keydown', ({ key }) => key === 'Escape' && this.close(), options);
    this.timer = window.setTimeout(() => this.open(anchor, glimpse, options.signal), OPEN_DELAY_MS);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.close();
  }

  private async open(anchor: HTMLElement, glimpse: Glimpse, signal: AbortSignal) {
    this.glimpse = glimpse;
    await this.updateComplete;
    if (signal.aborted || !anchor.isConnected) return;
    this.card.showPopover();
    signal.addEventListener('abort', float(anchor, this.card, 'bottom'));
  }

  private readonly close = () => {
    clearTimeout(this.timer);
    this.showing?.abort();
    this.glimpse = null;
  };

  private readonly closeSoon = () => {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(this.close, CLOSE_DELAY_MS);
  };

  override render() {
    if (!this.glimpse) return nothing;
    const { source, place, verdict } = this.glimpse;
    const { document, page, file, label, heading, modality = 'text', rect } = source;
    const pictured = modality !== 'text';
    const marks = modality === 'table' && place.rects[0] !== rect ? place.rects : [];
    return html`<div popover="manual" role="tooltip"
      @pointerenter=${() => clearTimeout(this.timer)} @pointerleave=${this.closeSoon}>
      <p class="where hint"><span class="clip" dir="auto">${[stem(file), heading].filter(Boolean).join(' › ')}</span>
        <span>page ${label}</span></p>
      ${pictured ? html`<fr-picture .reader=${this.reader} .document=${document} .page=${page} .region=${rect} .marks=${marks}></fr-picture>` : nothing}
      <blockquote dir="auto" class=${pictured ? 'brief' : ''} ?hidden=${!place.quote}>${place.quote}</blockquote>
      ${verdict ? verdictLine(verdict) : nothing}
    </div>`;
  }

  static override styles = [
    floating,
    verdictStyles,
    css`
      :host { display: contents; }
      [popover] { width: min(380px, 100vw - 16px); padding: 12px 14px; overflow-wrap: anywhere; }
      [popover] > * + * { margin-top: 9px; }
      .where { display: flex; justify-content: space-between; gap: 12px; white-space: nowrap; }
      fr-picture { height: 200px; }
      blockquote { ${lines(9)} font: 1.05em / 1.45 var(--fr-serif); }
      .brief { -webkit-line-clamp: 2; }
    `,
  ];
}
