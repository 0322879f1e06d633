import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { until } from 'lit/directives/until.js';
import { Highlighter, NotebookPen } from 'lucide';
import type { Contents, Link, Mark, Rect, Stretch, TextLayer as Words } from '#wasm';
import { compare, Matches } from '../../state/matches.ts';
import type { DocumentId } from '../../storage/records.ts';
import type { Note } from '../../storage/work.ts';
import { position, sizeOf, union, whole } from '../common/boxes.ts';
import { emit, type Place } from '../common/events.ts';
import { reason } from '../common/format.ts';
import { icon } from '../common/icon.ts';
import { ReaderView } from '../common/reader-view.ts';
import { style } from '../common/style.ts';
import { writeNote } from '../notes/actions.ts';
import { layoutOverlay, layoutOverlayStyles } from './layout-overlay.ts';
import { Painter } from './painter.ts';
import { TextLayer, textLayerStyles } from './text-layer.ts';

/** Past this, the whole page is drawn coarser and the part in view is drawn sharp over it. */
const MOST_PIXELS = 6e6;
const WEB_LINK = /^(https?|mailto):/i;

export const pageStyles = [
  textLayerStyles,
  layoutOverlayStyles,
  css`
    fr-page {
      position: absolute;
      overflow: hidden;
      contain: strict;
      isolation: isolate;
      background: white;
      box-shadow: 0 0 0 1px #1b2a2c12, 0 2px 10px #1b2a2c14;
    }
    fr-page :is(canvas, a, mark, mark i, .match, .region, .kept, .pin) { position: absolute; }
    fr-page a { border-radius: 2px; }
    fr-page a:hover { background: #1b8a9424; }
    fr-page a:focus-visible { outline: 2px solid #0d666c; }
    mark, .match, .region, .kept { pointer-events: none; }
    mark { background: none; mix-blend-mode: multiply; animation: arrive 0.5s; }
    mark i { border-radius: 2px; background: #ffe483; box-shadow: 0 0 0 2px #ffe483; }
    mark i.large { background: #ffe48330; box-shadow: 0 0 0 4px var(--fr-marker); }
    .kept { border-radius: 2px; background: #c9f2d9; mix-blend-mode: multiply; }
    .pin { width: 24px; min-height: 24px; padding: 0; border: 0; border-radius: 50%; background: #c9f2d9; color: #14522f; font-size: 12px; }
    .match { background: #ffdcb8; mix-blend-mode: multiply; }
    .match.current { background: #ffa24a; }
    .region { border: 1.5px dashed #0d666c; border-radius: 3px; background: #1b8a941a; }
    .region.line { border: 0; background: #1b8a9433; }
    .fault { position: absolute; inset: 40% 12% auto; color: #566466; text-align: center; }
    @keyframes arrive { from { opacity: 0; } }
    @media (forced-colors: active) { fr-page { forced-color-adjust: none; } }
  `,
];

/** A document and what is marked in it, which the scroller hands on to each of its pages. */
export class DocumentView extends ReaderView {
  @property({ attribute: false }) contents!: Contents;
  @property() document: DocumentId = '';
  @property({ type: Number }) revision = 0;
  @property({ attribute: false }) place: Place | null = null;
  @property({ attribute: false }) hits = Matches.NONE;
  @property({ attribute: false }) match: Stretch | null = null;
  /** Those of the whole library. */
  @property({ attribute: false }) notes: readonly Note[] = [];
  @property({ type: Boolean }) showLayout = false;
}

/**
 * One page. It has no shadow root of its own, so that a selection can run on to the next. It fires
 * `words` when its text layer is new.
 */
@customElement('fr-page')
export class PageView extends DocumentView {
  @property({ type: Number }) number = 1;
  @property({ type: Number }) scale = 1;
  /** The part of the page that is in view, if any is. */
  @property({ attribute: false }) inView: Rect | null = null;
  /** What the next question is about, if it is on this page. */
  @property({ attribute: false }) mark: Mark | null = null;
  /** False if it is far from the view, and is kept only as an end of the selection. */
  @property({ type: Boolean }) near = true;
  @state() private layer?: TextLayer;
  private words?: Words;
  @state() private fault = '';
  private readonly overall = this.painter();
  private readonly detail = this.painter();

  private painter() {
    return new Painter(
      (options) => this.reader.render(this.document, this.number, options),
      (error) => {
        this.fault = reason(error);
      },
    );
  }

  /** Its words, once they are in place. */
  get text(): TextLayer | undefined {
    return this.layer?.element.isConnected ? this.layer : undefined;
  }

  private get frame(): Rect {
    return whole(this.contents.pages[this.number - 1] ?? { width: 1, height: 1 });
  }

  override createRenderRoot() {
    return this;
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.overall.clear();
    this.detail.clear();
  }

  override updated(changed: PropertyValues) {
    if (!this.isConnected) return;
    if (changed.has('revision')) void this.load();
    if (changed.has('layer')) {
      this.dispatchEvent(new Event('words'));
      // Matches are measured on the words, which had to be in place first.
      if (this.hits.length > 0) this.requestUpdate();
    }
    const sharp = this.scale * devicePixelRatio;
    const affordable = Math.sqrt(MOST_PIXELS / (this.frame.x1 * this.frame.y1));
    if (this.near) this.overall.paint(Math.min(sharp, affordable), this.inView ? 1 : 0);
    else this.overall.clear();
    if (sharp > affordable && this.inView) this.detail.paint(sharp, 2, snap(this.inView, sharp));
    else this.detail.clear();
  }

  private async load() {
    // The picture is worth showing without its text, and reports its own faults.
    const words = await this.reader.textLayer(this.document, this.number).catch(() => undefined);
    // OCR of another page must not disturb a selection on this one.
    if (JSON.stringify(words) === JSON.stringify(this.words)) return;
    this.words = words;
    this.layer = words && new TextLayer(this.number, sizeOf(this.frame), words.blocks);
  }

  /** Tab would otherwise scroll through every link of the document, and lose the reader's place. */
  private tabIndexOf({ y0, y1 }: Rect): number {
    const { inView } = this;
    return inView && inView.y0 <= y0 && y1 <= inView.y1 ? 0 : -1;
  }

  private get notesHere() {
    const own = this.notes.filter(({ document }) => document === this.document);
    return own.flatMap((note) =>
      note.marks.filter(({ page }) => page === this.number).map((mark) => ({ note, mark })),
    );
  }

  private renderKept({ lines }: Mark) {
    return lines.map((line) => html`<div class="kept" ${style(position(line, this.frame))}></div>`);
  }

  /** In the nearer margin, so that the words under a highlight can still be selected. */
  private renderPin(note: Note, { rect }: Mark) {
    const { top = '' } = position(rect, this.frame);
    const side = rect.x1 < this.frame.x1 / 2 + 10 && rect.x0 < this.frame.x1 / 4 ? 'left' : 'right';
    const label = note.text ? `Note: ${note.text}` : `Highlight: ${note.quote}`;
    return html`<button class="pin" title=${label} aria-label=${label} tabindex=${this.tabIndexOf({ ...rect, y1: rect.y0 })}
      ${style({ top, [side]: '3px' })} @click=${() => writeNote(this.reader, note)}>${icon(note.text ? NotebookPen : Highlighter)}</button>`;
  }

  private renderLink({ rect, target }: Link) {
    const place = style(position(rect, this.frame));
    const stop = this.tabIndexOf(rect);
    if ('external' in target) {
      return WEB_LINK.test(target.external)
        ? html`<a href=${target.external} target="_blank" rel="noopener noreferrer"
            title=${target.external} aria-label=${target.external} tabindex=${stop} ${place}></a>`
        : nothing;
    }
    const label = `Go to page ${this.contents.pages[target.internal.page - 1]?.label}`;
    const follow = (event: Event) => {
      event.preventDefault();
      emit(this, 'fr-go', target.internal);
    };
    return html`<a href="#" title=${label} aria-label=${label} tabindex=${stop} @click=${follow} ${place}></a>`;
  }

  private renderHighlight({ rects, quote }: Place) {
    if (rects.length === 0) return nothing;
    const bounds = union(rects);
    // A wash of colour would spoil a figure or a whole table, so those are framed.
    const part = (rect: Rect) =>
      html`<i class=${rect.y1 - rect.y0 > 60 ? 'large' : ''} ${style(position(rect, bounds))}></i>`;
    return html`<mark part="highlight" ${style(position(bounds, this.frame))}
      >${rects.map(part)}<span class="spoken">${quote}</span></mark>`;
  }

  private renderMark({ rect, lines }: Mark) {
    const box = (kind: string, rect: Rect) =>
      html`<div class=${kind} ${style(position(rect, this.frame))}></div>`;
    return lines.length > 0 ? lines.map((line) => box('region line', line)) : box('region', rect);
  }

  private renderMatches(text: TextLayer) {
    const boxes = (match: Stretch) => {
      const isCurrent = this.match && compare(match.from, this.match.from) === 0;
      const box = (rect: Rect) =>
        html`<div class="match ${isCurrent ? 'current' : ''}" ${style(position(rect, this.frame))}></div>`;
      return text.boxes(match).map(box);
    };
    return this.hits.on(this.number).flatMap(boxes);
  }

  private renderLayout() {
    return until(this.reader.page(this.document, this.number).then(layoutOverlay, () => nothing));
  }

  override render() {
    const { text, words, place, mark, fault } = this;
    return html`
      ${this.overall.canvas}${this.detail.canvas}
      ${fault ? html`<p class="fault">This page cannot be shown. ${fault}</p>` : nothing}
      ${guard([this.notes], () => this.notesHere.map(({ mark }) => this.renderKept(mark)))}
      ${guard([this.hits, this.match, text], () => text && this.renderMatches(text))}
      ${place ? keyed(place, this.renderHighlight(place)) : nothing}
      ${this.layer?.element}
      ${words?.links.map((link) => this.renderLink(link))}
      ${this.notesHere.map(({ note, mark }) => this.renderPin(note, mark))}
      ${mark ? this.renderMark(mark) : nothing}
      ${this.showLayout ? guard([this.revision], () => this.renderLayout()) : nothing}`;
  }
}

/** The region grown to whole pixels at this scale. */
function snap({ x0, y0, x1, y1 }: Rect, scale: number): Rect {
  const down = (value: number) => Math.floor(value * scale) / scale;
  const up = (value: number) => Math.ceil(value * scale) / scale;
  return { x0: down(x0), y0: down(y0), x1: up(x1), y1: up(y1) };
}
