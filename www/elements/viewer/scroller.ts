import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { Destination, Focus, Mark, Rect, Stretch } from '#wasm';
import { startOf } from '../../state/matches.ts';
import type { Bookmark, Spot, Zoom } from '../../state/preferences.ts';
import { overlap, type Point, type Size } from '../common/boxes.ts';
import { emit } from '../common/events.ts';
import { style } from '../common/style.ts';
import { type Layout, layOut, type Slot, slotAt } from './geometry.ts';
import { offer, offerStyles } from './offer.ts';
import { DocumentView, PageView, pageStyles } from './page.ts';
import { onPinch } from './pinch.ts';
import { dragRegion } from './region.ts';
import { PageSelection } from './selection.ts';
import { sweep } from './sweep.ts';
import { clampZoom, PRINTED_SCALE } from './zoom.ts';

/** Pages are kept this many screens above and below the view, and at the ends of the selection. */
const OVERSCAN = 0.75;
/** The pixels that are left above a place that is gone to. */
const HEADROOM = 8;
/** Stands in for a page until there is a layout. */
const NOWHERE = { page: 1, left: 0, top: 0, scale: 1 };

/** A point of a page, in points, that is to lie at a point of the view, in pixels. */
interface Anchor {
  readonly page: number;
  readonly onPage: Point;
  readonly inView: Point;
}

/** A document's pages in a scrolling column. It fires `change` when it scrolls or zooms. */
@customElement('fr-scroller')
export class Scroller extends DocumentView {
  /** What the next question is about. */
  @property({ attribute: false }) subject: Focus | null = null;
  /** Whether a drag draws a box instead of selecting words. */
  @property({ type: Boolean, reflect: true }) boxing = false;
  /** Where it opens. */
  @property({ attribute: false }) start: Bookmark | null = null;
  @state() zoom: Zoom = 'auto';
  @state() private view: Size = { width: 0, height: 0 };
  @state() private scrolled: Point = { x: 0, y: 0 };
  @state() private dragged: Mark | null = null;
  @query('.view') private viewport!: HTMLElement;
  @query('.sheet') private sheet!: HTMLElement;

  private readonly views = new Map<number, PageView>();
  readonly selection = new PageSelection(this, this.views);
  private layout: Layout = { slots: [], width: 0, height: 0 };
  /** Applied as soon as the pages have been laid out. */
  private pending?: () => void;
  /** What was last gone to. It counts until the view moves, since the last pages cannot reach the top. */
  private goal?: { destination: Destination; top: number };
  private reported = '';
  /** Whether the last press selected, and so is not to follow a link. */
  private hasSwept = false;
  private readonly resizing = new ResizeObserver(() => {
    this.view = { width: this.viewport.clientWidth, height: this.viewport.clientHeight };
  });

  /** Where the reader is: what was gone to, or else a line a third of the way down the view. */
  get here(): Destination {
    if (this.goal?.top === this.scrolled.y) return this.goal.destination;
    const [{ y }, { height }] = [this.scrolled, this.view];
    const atEnd = y > 0 && y + height >= this.layout.height - 1;
    const { page, onPage } = this.anchorAt({ x: 0, y: atEnd ? height : Math.min(y, height / 3) });
    return { page, y: Math.max(0, onPage.y) };
  }

  get page(): number {
    return this.here.page;
  }

  /** Whether the pages are wider than the view. */
  get overflows(): boolean {
    return this.layout.width > this.view.width;
  }

  /** The multiple of the printed size that is in force. */
  get magnification(): number {
    return (this.layout.slots[this.page - 1]?.scale ?? PRINTED_SCALE) / PRINTED_SCALE;
  }

  get spot(): Spot {
    const { page, left, top, scale } = this.layout.slots[this.page - 1] ?? NOWHERE;
    return { page, x: (this.scrolled.x - left) / scale, y: (this.scrolled.y - top) / scale };
  }

  override focus() {
    this.viewport.focus({ preventScroll: true });
    this.selection.restore();
  }

  goTo(destination: Destination) {
    this.whenLaidOut(destination, ({ top, scale }) => ({
      top: top + destination.y * scale - HEADROOM,
    }));
  }

  returnTo({ page, x, y }: Spot) {
    this.whenLaidOut({ page, y: Math.max(0, y) }, ({ left, top, scale }) => ({
      left: left + x * scale,
      top: top + y * scale,
    }));
  }

  /** Brings a box into view, unless it is comfortably there already. */
  reveal(page: number, rect: Rect) {
    this.whenLaidOut({ page, y: rect.y1 }, ({ left, top, scale }) => {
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

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.resizing.disconnect();
  }

  override firstUpdated() {
    this.resizing.observe(this.viewport);
    if (this.start) {
      this.zoom = this.start.zoom;
      if (!this.pending) this.returnTo(this.start);
    }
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

  /** The pages must be in place before the selection is shown on them. */
  override update(changed: PropertyValues) {
    super.update(changed);
    this.placePages();
  }

  override updated() {
    if (this.layout.slots.length === 0) return;
    const { pending } = this;
    this.pending = undefined;
    pending?.();
    const report = JSON.stringify([this.spot, this.zoom, this.magnification]);
    if (pending || report !== this.reported) this.dispatchEvent(new Event('change'));
    this.reported = report;
  }

  private whenLaidOut(destination: Destination, target: (slot: Slot) => ScrollToOptions) {
    this.pending = () => {
      const slot = this.layout.slots[destination.page - 1];
      if (slot) this.scrollView(target(slot), destination);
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
    const goal = this.goal?.destination === this.here ? this.here : undefined;
    this.pending ??= () => {
      const slot = this.layout.slots[page - 1];
      if (!slot) return;
      const left = slot.left + onPage.x * slot.scale - inView.x;
      const top = slot.top + onPage.y * slot.scale - inView.y;
      // A point lower down may be another page's.
      this.scrollView({ left, top }, inView.y === 0 ? goal : undefined);
    };
  }

  private scrollView(options: ScrollToOptions, destination?: Destination) {
    this.viewport.scrollTo(options);
    this.noteScroll();
    this.goal = destination && { destination, top: this.scrolled.y };
  }

  private noteScroll() {
    this.scrolled = { x: this.viewport.scrollLeft, y: this.viewport.scrollTop };
  }

  private async startSweep(event: MouseEvent) {
    if (event.button !== 0 || event.ctrlKey || event.altKey || this.boxing) return;
    this.viewport.focus({ preventScroll: true });
    const pick = (point: Point, clicks: number) => {
      const y = point.y - this.sheet.getBoundingClientRect().top;
      const { page } = slotAt(this.layout, y) ?? NOWHERE;
      const blank = { from: startOf(page), to: startOf(page) };
      return this.views.get(page)?.text?.pick(point, clicks) ?? blank;
    };
    this.hasSwept = await sweep(event, this.viewport, this.selection, pick);
  }

  private readonly clicked = {
    capture: true,
    handleEvent: (event: MouseEvent) => {
      if (this.hasSwept && event.detail === 1) {
        event.preventDefault();
        event.stopPropagation();
      } else if (event.detail === 1) emit(this, 'fr-unmark', null);
      this.hasSwept = false;
    },
  };

  private async askAbout(stretch: Stretch) {
    const { reader, document } = this;
    this.selection.select(null);
    const [marks, text] = await Promise.all([
      reader.marks(document, stretch),
      reader.copy(document, stretch),
    ]);
    this.point(marks, text.replace(/\s+/g, ' ').trim());
  }

  private async startBox(event: PointerEvent) {
    const view = event.composedPath().find((node) => node instanceof PageView);
    if (!view || event.button !== 0 || !(this.boxing || event.altKey)) return;
    const region = await dragRegion(view, event, (dragged) => {
      this.dragged = dragged;
    });
    this.dragged = null;
    if (region) this.point([region], '');
  }

  private point(marks: Mark[], text: string) {
    if (marks.length === 0) return;
    const labels = marks.map(({ page }) => this.contents.pages[page - 1]?.label ?? `${page}`);
    emit(this, 'fr-subject', { focus: { document: this.document, marks }, labels, text });
  }

  private get frame(): DOMRect {
    return new DOMRect(this.scrolled.x, this.scrolled.y, this.view.width, this.view.height);
  }

  /** By hand, since Lit's lists move elements about, and a selection does not survive that. */
  private placePages() {
    const { layout, view, scrolled, views } = this;
    const first = slotAt(layout, scrolled.y - view.height * OVERSCAN)?.page ?? 1;
    const last = slotAt(layout, scrolled.y + view.height * (1 + OVERSCAN))?.page ?? 0;
    const near = view.width > 0 ? layout.slots.slice(first - 1, last) : [];
    const ends = this.selection.pages.flatMap((page) => layout.slots[page - 1] ?? []);
    const kept = [...new Set([...near, ...ends])].sort((a, b) => b.page - a.page);
    for (const [page, gone] of views) {
      if (kept.some((slot) => slot.page === page)) continue;
      gone.remove();
      views.delete(page);
    }
    let next: PageView | null = null;
    for (const slot of kept) {
      next = views.get(slot.page) ?? this.addPage(slot.page, next);
      this.updatePage(next, slot, near.includes(slot));
    }
  }

  private addPage(number: number, next: PageView | null): PageView {
    const ariaLabel = `Page ${this.contents.pages[number - 1]?.label}`;
    const view = Object.assign(new PageView(), { number, role: 'group', ariaLabel });
    view.dataset.page = `${number}`;
    view.addEventListener('words', () => this.selection.mend(view));
    this.views.set(number, view);
    return this.sheet.insertBefore(view, next);
  }

  private updatePage(view: PageView, slot: Slot, near: boolean) {
    const { page, left, top, width, height, scale } = slot;
    const { reader, contents, document, revision, hits, match, showLayout } = this;
    const marks = this.dragged ? [this.dragged] : this.subject?.marks;
    Object.assign(view, { reader, contents, document, revision, hits, match, showLayout });
    Object.assign(view, {
      scale,
      near,
      inView: overlap(this.frame, slot, scale),
      place: this.place?.page === page ? this.place : null,
      mark: marks?.find((mark) => mark.page === page) ?? null,
    });
    const box = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
    Object.assign(view.style, box).setProperty('--scale', `${scale}`);
  }

  private renderOffer() {
    const { stretch, ends, isSettled } = this.selection;
    const slot = ends && this.layout.slots[ends.focus.page - 1];
    if (!stretch || !slot || !isSettled) return nothing;
    const rect = this.views.get(slot.page)?.text?.rectAt(ends.focus);
    return offer(stretch, slot, rect, this.frame, (asked) => this.askAbout(asked));
  }

  override render() {
    const { width, height } = this.layout;
    return html`
      <div class="view" tabindex="0" role="document" aria-label="Pages" @scroll=${this.noteScroll}>
        ${this.renderOffer()}
        <div class="sheet" ${style({ width: `${width}px`, height: `${height}px` })}
          @pointerdown=${this.startBox} @mousedown=${this.startSweep} @click=${this.clicked}></div>
      </div>`;
  }

  static override styles = [
    offerStyles,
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
        user-select: none;
        -webkit-user-select: none;
      }
      .sheet { position: relative; }
      :host([boxing]) fr-page { cursor: crosshair; touch-action: none; }
      :host([boxing]) fr-page > * { pointer-events: none; }
    `,
  ];
}
