import { css, html, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { MessageCircleQuestionMark } from 'lucide';
import type { Destination, Focus, Mark, Rect } from '#wasm';
import { overlap, type Size } from '../common/boxes.ts';
import { emit } from '../common/events.ts';
import { float, floating } from '../common/float.ts';
import { icon } from '../common/icon.ts';
import { style } from '../common/style.ts';
import { type Layout, layOut, type Slot, slotAt } from './geometry.ts';
import { DocumentView, PageView, pageStyles } from './page.ts';
import { onPinch, type Point } from './pinch.ts';
import {
  dragRegion,
  type Pointed,
  selectedPages,
  selectedRange,
  selectedWords,
} from './pointing.ts';
import { clampZoom, PRINTED_SCALE, type Zoom } from './zoom.ts';

/** Pages are kept this many screens above and below the view, and no others unless selected. */
const OVERSCAN = 0.75;
/** A selection would end with its first page, so this many of its pages are kept too. */
const SELECTED_PAGES = 10;
const SELECTION_SETTLE_MS = 200;
/** Stands in for a page until there is a layout. */
const NOWHERE = { page: 1, left: 0, top: 0, scale: 1 };

/** A point of a page, in points, that is to lie at a point of the view, in pixels. */
interface Anchor {
  readonly page: number;
  readonly onPage: Point;
  readonly inView: Point;
}

/** A document's pages in a scrolling column. It fires `change` when its page or zoom does. */
@customElement('fr-scroller')
export class Scroller extends DocumentView {
  /** What the next question is about. */
  @property({ attribute: false }) subject: Focus | null = null;
  /** Whether a drag draws a box instead of selecting words. */
  @property({ type: Boolean, reflect: true }) boxing = false;
  @state() zoom: Zoom = 'auto';
  @state() private view: Size = { width: 0, height: 0 };
  @state() private scrolled: Point = { x: 0, y: 0 };
  @state() private dragged: Mark | null = null;
  @state() private selected: readonly number[] = [];
  @query('.view') private viewport!: HTMLElement;
  @query('[popover]') private offer!: HTMLElement;

  private layout: Layout = { slots: [], width: 0, height: 0 };
  /** Applied as soon as the pages have been laid out. */
  private pending?: () => void;
  /** The page last gone to. It stays the current one while in view, since the last pages cannot reach the top. */
  private goal?: { page: number; y: number };
  private reported = '';
  private selectionTimer?: number;
  private releaseOffer?: () => void;
  private readonly resizing = new ResizeObserver(() => {
    this.view = { width: this.viewport.clientWidth, height: this.viewport.clientHeight };
  });

  /** The page that the reader is on. */
  get page(): number {
    if (this.goal?.y === this.scrolled.y) return this.goal.page;
    const [{ y }, { height }] = [this.scrolled, this.view];
    const atEnd = y > 0 && y + height >= this.layout.height - 1;
    const line = y + (atEnd ? height : Math.min(y, height / 3));
    return slotAt(this.layout, line)?.page ?? 1;
  }

  /** The multiple of the printed size that is in force. */
  get magnification(): number {
    return (this.layout.slots[this.page - 1]?.scale ?? PRINTED_SCALE) / PRINTED_SCALE;
  }

  /** What is at the top of the view. */
  get destination(): Destination {
    const { page, onPage } = this.anchorAt({ x: 0, y: 0 });
    // The top of the view may still show the foot of the page before.
    return page === this.page ? { page, y: onPage.y } : { page: this.page, y: 0 };
  }

  override focus() {
    this.viewport.focus({ preventScroll: true });
  }

  goTo({ page, y }: Destination) {
    this.whenLaidOut(page, (slot) => ({ top: slot.top + y * slot.scale - 8 }));
  }

  /** Brings a box into view, unless it is comfortably there already. */
  reveal(page: number, rect: Rect) {
    this.whenLaidOut(page, ({ left, top, scale }) => {
      const along = (start: number, end: number, at: number, room: number) => {
        const margin = room / 12;
        if (start >= at + margin && end <= at + room - margin) return at;
        return start - Math.max(margin / 2, (room - (end - start)) * 0.4);
      };
      const { scrolled, view } = this;
      return {
        left: along(left + rect.x0 * scale, left + rect.x1 * scale, scrolled.x, view.width),
        top: along(top + rect.y0 * scale, top + rect.y1 * scale, scrolled.y, view.height),
      };
    });
  }

  /** Zooms about a point of the view, by default its middle. */
  zoomTo(zoom: Zoom, about: Point = { x: this.view.width / 2, y: this.view.height / 2 }) {
    this.hold(about);
    this.zoom = typeof zoom === 'number' ? clampZoom(zoom) : zoom;
    if (zoom === 'page') this.goTo({ page: this.page, y: 0 });
  }

  override connectedCallback() {
    super.connectedCallback();
    document.addEventListener('selectionchange', this.selectionChanged);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    document.removeEventListener('selectionchange', this.selectionChanged);
    clearTimeout(this.selectionTimer);
    this.releaseOffer?.();
    this.resizing.disconnect();
  }

  override firstUpdated() {
    this.resizing.observe(this.viewport);
    onPinch(this.viewport, (factor, { x, y }) => {
      const { left, top } = this.viewport.getBoundingClientRect();
      const zoom = typeof this.zoom === 'number' ? this.zoom : this.magnification;
      this.zoomTo(zoom * factor, { x: x - left, y: y - top });
    });
  }

  override willUpdate(changed: PropertyValues) {
    const stale = ['contents', 'zoom', 'view'].some((name) => changed.has(name));
    if (!stale || this.view.width === 0) return;
    if (this.scrolled.y > 0) this.hold({ x: 0, y: 0 });
    this.layout = layOut(this.contents.pages, this.zoom, this.view);
  }

  override updated() {
    if (this.layout.slots.length === 0) return;
    const { pending } = this;
    this.pending = undefined;
    pending?.();
    const report = `${this.page} ${this.magnification} ${this.zoom}`;
    if (report !== this.reported) this.dispatchEvent(new Event('change'));
    this.reported = report;
  }

  private whenLaidOut(page: number, target: (slot: Slot) => ScrollToOptions) {
    this.pending = () => {
      const slot = this.layout.slots[page - 1];
      if (!slot) return;
      this.scrollView(target(slot));
      this.goal = { page, y: this.scrolled.y };
    };
    this.requestUpdate();
  }

  private anchorAt(inView: Point): Anchor {
    const [x, y] = [this.scrolled.x + inView.x, this.scrolled.y + inView.y];
    const { page, left, top, scale } = slotAt(this.layout, y) ?? NOWHERE;
    return { page, inView, onPage: { x: (x - left) / scale, y: (y - top) / scale } };
  }

  /** Keeps what is now at a point of the view there, through the next layout. */
  private hold(point: Point) {
    const { page, onPage, inView } = this.anchorAt(point);
    this.pending ??= () => {
      const slot = this.layout.slots[page - 1];
      if (!slot) return;
      this.scrollView({
        left: slot.left + onPage.x * slot.scale - inView.x,
        top: slot.top + onPage.y * slot.scale - inView.y,
      });
    };
  }

  private scrollView(options: ScrollToOptions) {
    this.viewport.scrollTo(options);
    this.noteScroll();
  }

  private noteScroll() {
    this.scrolled = { x: this.viewport.scrollLeft, y: this.viewport.scrollTop };
  }

  private readonly selectionChanged = () => {
    const root = this.renderRoot as ShadowRoot;
    const range = selectedRange(root);
    const pages = range ? selectedPages(root, range).slice(0, SELECTED_PAGES) : [];
    if (pages.join() !== this.selected.join()) this.selected = pages;
    clearTimeout(this.selectionTimer);
    this.selectionTimer = window.setTimeout(() => this.offerSelection(), SELECTION_SETTLE_MS);
  };

  private offerSelection() {
    this.releaseOffer?.();
    // A button under a pointer that is still dragging would catch the selection.
    if (this.viewport.matches(':active')) return this.selectionChanged();
    const range = selectedRange(this.renderRoot as ShadowRoot);
    this.offer.togglePopover(range !== null);
    if (!range) return;
    const last = range.cloneRange();
    last.collapse();
    const getBoundingClientRect = () => last.getBoundingClientRect();
    const contextElement = this.viewport.firstElementChild ?? this;
    this.releaseOffer = float({ getBoundingClientRect, contextElement }, this.offer, 'bottom');
  }

  private askAboutSelection() {
    const root = this.renderRoot as ShadowRoot;
    const range = selectedRange(root);
    this.offer.togglePopover(false);
    if (range) this.point(selectedWords(root, range));
  }

  private async startBox(event: PointerEvent) {
    const view = event.composedPath().find((node) => node instanceof PageView);
    if (!view || event.button !== 0 || !(this.boxing || event.altKey)) return;
    const region = await dragRegion(view, event, (dragged) => {
      this.dragged = dragged;
    });
    this.dragged = null;
    if (region) this.point({ marks: [region], text: '' });
  }

  private point({ marks, text }: Pointed) {
    if (marks.length === 0) return;
    const labels = marks.map(({ page }) => this.contents.pages[page - 1]?.label ?? `${page}`);
    emit(this, 'fr-subject', { focus: { document: this.document, marks }, labels, text });
  }

  private renderPage({ page, left, top, width, height, scale }: Slot) {
    const view = new DOMRect(this.scrolled.x, this.scrolled.y, this.view.width, this.view.height);
    const inView = overlap(view, { left, top, width, height }, scale);
    const marks = this.dragged ? [this.dragged] : this.subject?.marks;
    const box = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
    return html`<fr-page role="group" aria-label="Page ${this.contents.pages[page - 1]?.label}"
      data-page=${page} ${style({ ...box, '--scale': `${scale}` })}
      .reader=${this.reader} .contents=${this.contents} .document=${this.document}
      .revision=${this.revision} .number=${page} .scale=${scale} .inView=${inView}
      .place=${this.place?.page === page ? this.place : null}
      .mark=${marks?.find((mark) => mark.page === page) ?? null}
      .hits=${this.hits} .match=${this.match} .showLayout=${this.showLayout}></fr-page>`;
  }

  override render() {
    const { layout, view, scrolled } = this;
    const first = slotAt(layout, scrolled.y - view.height * OVERSCAN)?.page ?? 1;
    const last = slotAt(layout, scrolled.y + view.height * (1 + OVERSCAN))?.page ?? 0;
    const near = view.width > 0 ? layout.slots.slice(first - 1, last) : [];
    const selected = this.selected.flatMap((page) => layout.slots[page - 1] ?? []);
    const kept = [...new Set([...near, ...selected])].sort((a, b) => a.page - b.page);
    const pageOf = ({ page }: Slot) => page;
    return html`
      <div class="view" tabindex="0" role="document" aria-label="Pages"
        @scroll=${this.noteScroll} @pointerdown=${this.startBox}>
        <div class="sheet" ${style({ width: `${layout.width}px`, height: `${layout.height}px` })}>
          ${repeat(kept, pageOf, (slot) => this.renderPage(slot))}
        </div>
      </div>
      <div popover="manual">
        <button class="quiet" @mousedown=${(event: Event) => event.preventDefault()}
          @click=${this.askAboutSelection}>${icon(MessageCircleQuestionMark)}Ask about this</button>
      </div>`;
  }

  static override styles = [
    floating,
    pageStyles,
    css`
      :host { position: relative; display: block; min-width: 0; }
      .view {
        position: absolute;
        inset: 0;
        overflow: auto scroll;
        overflow-anchor: none;
        outline-offset: -2px;
        touch-action: pan-x pan-y;
      }
      .sheet { position: relative; }
      :host([boxing]) fr-page { cursor: crosshair; touch-action: none; }
      :host([boxing]) fr-page > * { pointer-events: none; }
      [popover] { padding: 2px; }
      [popover] button.quiet { color: var(--fr-text); white-space: nowrap; }
    `,
  ];
}
