import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { Focus, Mark, Stretch } from '#wasm';
import { startOf } from '../../state/matches.ts';
import type { Bookmark } from '../../state/preferences.ts';
import type { Reader } from '../../state/reader.ts';
import { overlap, type Point } from '../common/boxes.ts';
import { emit } from '../common/events.ts';
import { style } from '../common/style.ts';
import { highlight, type Marked, writeNote } from '../notes/actions.ts';
import { Camera } from './camera.ts';
import { type Slot, slotAt } from './geometry.ts';
import { onDoubleTap, onPinch } from './gestures.ts';
import { offer, offerStyles } from './offer.ts';
import { DocumentView, PageView, pageStyles } from './page.ts';
import { dragRegion } from './region.ts';
import { PageSelection } from './selection.ts';
import { sweep } from './sweep.ts';

/** Pages are kept this many screens above and below the view, and at the ends of the selection. */
const OVERSCAN = 0.75;

/** A document's pages in a scrolling column. It fires `change` when it scrolls or zooms. */
@customElement('fr-scroller')
export class Scroller extends DocumentView {
  /** What the next question is about. */
  @property({ attribute: false }) subject: Focus | null = null;
  /** Whether a drag draws a box instead of selecting words. */
  @property({ type: Boolean, reflect: true }) boxing = false;
  /** Where it opens. */
  @property({ attribute: false }) start: Bookmark | null = null;
  @state() private dragged: Mark | null = null;
  @query('.view') viewport!: HTMLElement;
  @query('.sheet') private sheet!: HTMLElement;

  private readonly views = new Map<number, PageView>();
  readonly camera = new Camera(this);
  readonly selection = new PageSelection(this, this.views);
  /** Whether the last press selected, and so is not to follow a link. */
  private hasSwept = false;

  override focus() {
    this.viewport.focus({ preventScroll: true });
    this.selection.restore();
  }

  override firstUpdated() {
    this.camera.start(this.start);
    onDoubleTap(this.sheet, (point) => this.toggleColumn(point));
    onPinch(this.viewport, (factor, point) => this.camera.zoomBy(factor, this.inView(point)));
  }

  /** The pages must be in place before the selection is shown on them. */
  override update(changed: PropertyValues) {
    super.update(changed);
    this.placePages();
  }

  /** A point of the window, as one of the view. */
  private inView({ x, y }: Point): Point {
    const { left, top } = this.viewport.getBoundingClientRect();
    return { x: x - left, y: y - top };
  }

  private toggleColumn(point: Point) {
    const { camera } = this;
    const about = this.inView(point);
    const column = this.views.get(camera.spotAt(about).page)?.text?.columnAt(point);
    if (camera.overflows) camera.zoomTo('auto', about);
    else if (column) camera.zoomToColumn(column, about);
  }

  private async startSweep(event: MouseEvent) {
    if ((event.target as Element).closest('button')) return;
    if (event.button !== 0 || event.ctrlKey || event.altKey || this.boxing) return;
    this.viewport.focus({ preventScroll: true });
    const pick = (point: Point, clicks: number) => {
      const { page } = this.camera.spotAt(this.inView(point));
      const blank = { from: startOf(page), to: startOf(page) };
      return this.views.get(page)?.text?.pick(point, clicks) ?? blank;
    };
    this.hasSwept = await sweep(event, this.viewport, this.selection, pick);
  }

  /** It goes before a link's own handler. A tap may be the first of two, and so clears nothing. */
  private readonly clicked = {
    capture: true,
    handleEvent: (event: PointerEvent) => {
      if (event.detail !== 1) return;
      if (this.hasSwept) {
        event.preventDefault();
        event.stopPropagation();
      } else if (event.pointerType !== 'touch') emit(this, 'fr-unmark', null);
      this.hasSwept = false;
    },
  };

  /** Ends the selection, and gives what it marked. */
  private async take(stretch: Stretch) {
    const { reader, document } = this;
    this.selection.select(null);
    const [marks, text] = await Promise.all([
      reader.marks(document, stretch),
      reader.copy(document, stretch),
    ]);
    return { document, marks, quote: text.replace(/\s+/g, ' ').trim() };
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

  /** By hand, since Lit's lists move elements about, and a selection does not survive that. */
  private placePages() {
    const { views } = this;
    const { layout, frame } = this.camera;
    const first = slotAt(layout, frame.top - frame.height * OVERSCAN)?.page ?? 1;
    const last = slotAt(layout, frame.bottom + frame.height * OVERSCAN)?.page ?? 0;
    const near = frame.width > 0 ? layout.slots.slice(first - 1, last) : [];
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
    const { reader, contents, document, revision, hits, match, notes, showLayout } = this;
    const marks = this.dragged ? [this.dragged] : this.subject?.marks;
    Object.assign(view, { reader, contents, document, revision, hits, match, notes, showLayout });
    Object.assign(view, {
      scale,
      near,
      inView: overlap(this.camera.frame, slot, scale),
      place: this.place?.page === page ? this.place : null,
      mark: marks?.find((mark) => mark.page === page) ?? null,
    });
    const box = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
    Object.assign(view.style, box).setProperty('--scale', `${scale}`);
  }

  private renderOffer() {
    const { stretch, ends, isSettled } = this.selection;
    const slot = ends && this.camera.layout.slots[ends.focus.page - 1];
    if (!stretch || !slot || !isSettled) return nothing;
    const rect = this.views.get(slot.page)?.text?.rectAt(ends.focus);
    const keeping = (keep: (reader: Reader, marked: Marked) => unknown) => async (own: Stretch) => {
      const marked = await this.take(own);
      this.focus();
      if (marked.marks.length > 0) keep(this.reader, marked);
    };
    return offer(stretch, slot, rect, this.camera.frame, {
      ask: (own) => this.take(own).then(({ marks, quote }) => this.point(marks, quote)),
      keep: keeping(highlight),
      annotate: keeping(writeNote),
    });
  }

  override render() {
    const { width, height } = this.camera.layout;
    return html`
      <div class="view" tabindex="0" role="document" aria-label="Pages">
        ${this.renderOffer()}
        <div class="sheet" ${style({ width: `${width}px`, height: `${height}px` })}
          @pointerdown=${this.startBox} @mousedown=${this.startSweep} @click=${this.clicked}></div>
      </div>
      <div class="ring"></div>`;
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
        touch-action: pan-x pan-y;
        user-select: none;
        -webkit-user-select: none;
      }
      /* The pages would cover an outline. */
      .view:focus-visible { outline: 0; }
      .view:focus-visible + .ring { position: absolute; inset: 0; border: 1px solid var(--fr-accent); border-top-width: 2px; pointer-events: none; }
      .sheet { position: relative; }
      :host([boxing]) fr-page { cursor: crosshair; touch-action: none; }
      :host([boxing]) fr-page > * { pointer-events: none; }
    `,
  ];
}
