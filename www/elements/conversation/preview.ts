import { css, html, LitElement, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { CircleCheck, Info, TriangleAlert } from 'lucide';
import type { Evidence } from '#wasm';
import { controls } from '../../styles/controls.ts';
import type { Place } from '../common/events.ts';
import { float, floating } from '../common/float.ts';
import { stem } from '../common/format.ts';
import { icon } from '../common/icon.ts';
import '../common/picture.ts';
import type { Pages } from '../common/picture.ts';
import type { Verdict } from './checks.ts';

const OPEN_DELAY_MS = 120;
/** Time for the pointer to cross from the anchor to the card. */
const CLOSE_DELAY_MS = 160;
const ICONS = { verified: CircleCheck, neutral: Info, doubtful: TriangleAlert };

export interface Glimpse {
  readonly evidence: Evidence;
  readonly place: Place;
  readonly verdict: Verdict | null;
}

export const verdictStyles = css`
  .verdict { display: flex; align-items: start; gap: 6px; color: var(--fr-muted); font: 0.9em / 1.35 var(--fr-sans); }
  .verdict.verified { color: var(--fr-accent); }
  .verdict.doubtful { color: var(--fr-caution); }
`;

export function verdictLine({ tone, text }: Verdict) {
  return html`<p class="verdict ${tone}">${icon(ICONS[tone])}<span>${text}</span></p>`;
}

/** The card that shows a source while the pointer or the keyboard's focus is on a link to it. */
@customElement('fr-preview')
export class Preview extends LitElement {
  @property({ attribute: false }) pages?: Pages;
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
    const { evidence, place, verdict } = this.glimpse;
    const { file, label, headings, modality, rect } = evidence;
    const pictured = modality !== 'text' && this.pages;
    return html`<div popover="manual" role="tooltip"
      @pointerenter=${() => clearTimeout(this.timer)} @pointerleave=${this.closeSoon}>
      <p class="where hint"><span class="clip" dir="auto">${[stem(file), ...headings.slice(-1)].join(' › ')}</span>
        <span>page ${label}</span></p>
      ${
        pictured
          ? html`<fr-picture .pages=${this.pages} .document=${place.document} .page=${place.page}
              .region=${rect} .marks=${modality === 'table' && place.rects[0] !== rect ? place.rects : []}></fr-picture>`
          : nothing
      }
      <blockquote dir="auto" class=${pictured ? 'brief' : ''} ?hidden=${!place.quote}>${place.quote}</blockquote>
      ${verdict ? verdictLine(verdict) : nothing}
    </div>`;
  }

  static override styles = [
    controls,
    floating,
    verdictStyles,
    css`
      :host { display: contents; }
      [popover] { width: min(380px, 100vw - 16px); padding: 12px 14px; overflow-wrap: anywhere; }
      [popover] > * + * { margin-top: 9px; }
      .where { display: flex; justify-content: space-between; gap: 12px; white-space: nowrap; }
      fr-picture { height: 200px; }
      blockquote {
        display: -webkit-box;
        overflow: hidden;
        font: 1.05em / 1.45 var(--fr-serif);
        -webkit-box-orient: vertical;
        -webkit-line-clamp: 9;
      }
      .brief { -webkit-line-clamp: 2; }
    `,
  ];
}
