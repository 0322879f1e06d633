// What part of the pages is in view: their layout at the zoom in force, and how far they are scrolled.

import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Contents, Destination, Rect } from '#wasm';
import type { Spot, Zoom } from '../../state/preferences.ts';
import type { Point, Size } from '../common/boxes.ts';
import { type Layout, layOut, type Slot, slotAt } from './geometry.ts';
import { clampZoom, PRINTED_SCALE, stepZoom } from './zoom.ts';

/** The pixels that are left before a place that is gone to. */
const MARGIN = 8;
/** In pixels. A shorter move loses nobody. */
const NEAR = 48;
/** The most that a column is zoomed to, however narrow it is. */
const CLOSEST_COLUMN = 1.5;
/** Stands in for a page until there is a layout. */
const NOWHERE = { page: 1, left: 0, top: 0, scale: 1 };

/** What a move is for, which is asked once it has been made. */
type Goal = () => Destination | undefined;

interface Host extends ReactiveControllerHost, EventTarget {
  readonly contents: Contents;
  readonly viewport: HTMLElement;
}

/** It fires `change` on its host when it has moved, or has been told to. */
export class Camera implements ReactiveController {
  zoom: Zoom = 'auto';
  layout: Layout = { slots: [], width: 0, height: 0 };
  private view: Size = { width: 0, height: 0 };
  private scrolled: Point = { x: 0, y: 0 };
  /** What the layout was made from. */
  private laidOut: readonly unknown[] = [];
  /** Applied as soon as the pages have been laid out. */
  private pending?: () => void;
  /** What was last gone to. It counts until the view moves, since the last pages cannot reach the top. */
  private goal?: { destination: Destination; top: number };
  private reported = '';
  private readonly resizing = new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height } = this.host.viewport;
    this.view = { width, height };
    this.host.requestUpdate();
  });

  constructor(private readonly host: Host) {
    host.addController(this);
  }

  /** The view, in the layout's pixels. */
  get frame(): DOMRect {
    return new DOMRect(this.scrolled.x, this.scrolled.y, this.view.width, this.view.height);
  }

  /** Where the reader is: what was gone to, or else a line a third of the way down the view. */
  get here(): Destination {
    if (this.goal?.top === this.scrolled.y) return this.goal.destination;
    const [{ y }, { height }] = [this.scrolled, this.view];
    const atEnd = y > 0 && y + height >= this.layout.height - 1;
    const line = this.spotAt({ x: 0, y: atEnd ? height : Math.min(y, height / 3) });
    return { page: line.page, y: Math.max(0, line.y) };
  }

  get page(): number {
    return this.here.page;
  }

  get spot(): Spot {
    return this.spotAt({ x: 0, y: 0 }, this.layout.slots[this.page - 1]);
  }

  /** The multiple of the printed size that is in force. */
  get magnification(): number {
    return (this.layout.slots[this.page - 1]?.scale ?? PRINTED_SCALE) / PRINTED_SCALE;
  }

  /** Whether the pages are wider than the view. */
  get overflows(): boolean {
    return this.layout.width > this.view.width;
  }

  /** What lies at a point of the view. */
  spotAt(point: Point, slot = slotAt(this.layout, this.scrolled.y + point.y)): Spot {
    const { page, left, top, scale } = slot ?? NOWHERE;
    const [x, y] = [this.scrolled.x + point.x, this.scrolled.y + point.y];
    return { page, x: (x - left) / scale, y: (y - top) / scale };
  }

  isAt({ page, y }: Spot): boolean {
    const { top, scale } = this.layout.slots[page - 1] ?? NOWHERE;
    return Math.abs(top + y * scale - this.scrolled.y) < NEAR;
  }

  /** Begins to follow the host's viewport, at a place unless it has been sent to one. */
  start(from: (Spot & { zoom: Zoom }) | null): void {
    const { viewport } = this.host;
    this.resizing.observe(viewport);
    viewport.addEventListener('scroll', () => this.noteScroll());
    this.zoom = from?.zoom ?? this.zoom;
    if (from && !this.pending) this.returnTo(from);
  }

  goTo(destination: Destination): void {
    this.align(destination, () => destination);
  }

  turnTo(page: number): void {
    this.align({ page, y: 0 }, () => this.lineOf(page));
  }

  returnTo(spot: Spot): void {
    const goal = () => (this.page === spot.page ? undefined : this.lineOf(spot.page));
    this.put(spot, { x: 0, y: 0 }, goal);
  }

  /** Brings a box into view, unless it is comfortably there already. */
  reveal(page: number, rect: Rect): void {
    const along = (start: number, end: number, at: number, room: number, margin: number) => {
      if (start >= at + margin && end <= at + room - margin) return at;
      return start - Math.max(room / 24, (room - (end - start)) * 0.4);
    };
    const goal = () => ({ page, y: rect.y1 });
    this.move(page, goal, ({ left, top, scale }) => {
      const { x, y, width, height } = this.frame;
      return {
        left: along(left + rect.x0 * scale, left + rect.x1 * scale, x, width, 0),
        top: along(top + rect.y0 * scale, top + rect.y1 * scale, y, height, height / 10),
      };
    });
  }

  /** Zooms about a point of the view, by default its middle. */
  zoomTo(zoom: Zoom, about: Point = { x: this.view.width / 2, y: this.view.height / 2 }): void {
    this.zoom = typeof zoom === 'number' ? clampZoom(zoom) : zoom;
    if (zoom === 'page') this.turnTo(this.page);
    else if (!this.pending) this.put(this.spotAt(about), about);
  }

  zoomBy(factor: number, about: Point): void {
    this.zoomTo(factor * (typeof this.zoom === 'number' ? this.zoom : this.magnification), about);
  }

  stepZoom(direction: 1 | -1): void {
    this.zoomTo(stepZoom(this.magnification, direction));
  }

  /** Fills the view's width with a box of the page that is at a point of it. */
  zoomToColumn({ x0, x1 }: Rect, about: Point): void {
    const scale = (this.view.width - 2 * MARGIN) / (x1 - x0);
    this.zoom = clampZoom(Math.min(scale / PRINTED_SCALE, CLOSEST_COLUMN));
    this.put({ ...this.spotAt(about), x: x0 }, { x: MARGIN, y: about.y });
  }

  hostDisconnected(): void {
    this.resizing.disconnect();
  }

  hostUpdate(): void {
    const { pages } = this.host.contents;
    const source = [pages, this.zoom, this.view];
    if (this.view.width === 0 || source.every((part, at) => part === this.laidOut[at])) return;
    if (this.scrolled.y > 0 && !this.pending) {
      const corner = { x: 0, y: 0 };
      const goal = this.goal?.top === this.scrolled.y ? this.goal.destination : undefined;
      this.put(this.spotAt(corner), corner, () => goal);
    }
    [this.layout, this.laidOut] = [layOut(pages, this.zoom, this.view), source];
  }

  hostUpdated(): void {
    if (this.layout.slots.length === 0) return;
    const { pending } = this;
    this.pending = undefined;
    pending?.();
    const report = JSON.stringify([this.spot, this.zoom, this.magnification]);
    if (pending || report !== this.reported) this.host.dispatchEvent(new Event('change'));
    this.reported = report;
  }

  /** Where the reader is on a page that is at the top of the view. */
  private lineOf(page: number): Destination {
    const { height = 0, scale = 1 } = this.layout.slots[page - 1] ?? {};
    return { page, y: Math.min(height, this.view.height) / 3 / scale };
  }

  private align({ page, y }: Destination, goal: Goal): void {
    this.move(page, goal, ({ top, scale }) => ({ top: top + y * scale - MARGIN }));
  }

  /** Has a point of a page lie at a point of the view. */
  private put({ page, x, y }: Spot, inView: Point, goal: Goal = () => undefined): void {
    this.move(page, goal, ({ left, top, scale }) => ({
      left: left + x * scale - inView.x,
      top: top + y * scale - inView.y,
    }));
  }

  private move(page: number, goal: Goal, to: (slot: Slot) => ScrollToOptions) {
    this.pending = () => {
      const slot = this.layout.slots[page - 1];
      if (!slot) return;
      this.host.viewport.scrollTo(to(slot));
      this.noteScroll();
      this.goal = undefined;
      const destination = goal();
      this.goal = destination && { destination, top: this.scrolled.y };
    };
    this.host.requestUpdate();
  }

  private noteScroll(): void {
    const { scrollLeft: x, scrollTop: y } = this.host.viewport;
    this.scrolled = { x, y };
    this.host.requestUpdate();
  }
}
