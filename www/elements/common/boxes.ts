import type { Rect } from '#wasm';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Placed extends Size {
  readonly left: number;
  readonly top: number;
}

export function union(rects: readonly Rect[]): Rect {
  return rects.reduce((a, b) => ({
    x0: Math.min(a.x0, b.x0),
    y0: Math.min(a.y0, b.y0),
    x1: Math.max(a.x1, b.x1),
    y1: Math.max(a.y1, b.y1),
  }));
}

/** The part of a page that a box covers, in points, given both in pixels. Null if it misses. */
export function overlap(box: DOMRect, page: Placed, scale: number): Rect | null {
  const x0 = Math.max(0, box.left - page.left) / scale;
  const y0 = Math.max(0, box.top - page.top) / scale;
  const x1 = Math.min(page.width, box.right - page.left) / scale;
  const y1 = Math.min(page.height, box.bottom - page.top) / scale;
  return x0 < x1 && y0 < y1 ? { x0, y0, x1, y1 } : null;
}

/** How far a point lies outside a box, along each axis. */
export function distances({ x0, y0, x1, y1 }: Rect, { x, y }: Point): Point {
  return { x: Math.max(0, x0 - x, x - x1), y: Math.max(0, y0 - y, y - y1) };
}

export function whole({ width, height }: Size): Rect {
  return { x0: 0, y0: 0, x1: width, y1: height };
}

export function sizeOf({ x0, y0, x1, y1 }: Rect): Size {
  return { width: x1 - x0, height: y1 - y0 };
}

/** The CSS that puts an absolutely placed element at `rect`, in a parent that shows `frame`. */
export function position(rect: Rect, frame: Rect): Record<string, string> {
  const { width, height } = sizeOf(frame);
  const share = (part: number, all: number) => `${(100 * part) / (all || 1)}%`;
  return {
    left: share(rect.x0 - frame.x0, width),
    top: share(rect.y0 - frame.y0, height),
    width: share(rect.x1 - rect.x0, width),
    height: share(rect.y1 - rect.y0, height),
  };
}
