// Where each page lies in the scroller. Lengths are CSS pixels, and scales are pixels per point.

import type { Zoom } from '../../state/preferences.ts';
import type { Placed, Size } from '../common/boxes.ts';
import { scaleOf } from './zoom.ts';

/** Firefox lays nothing out beyond about 17 million pixels. */
const TALLEST = 16e6;

export interface Slot extends Placed {
  readonly page: number;
  readonly scale: number;
}

export interface Layout extends Size {
  readonly slots: readonly Slot[];
}

export function layOut(pages: readonly Size[], zoom: Zoom, view: Size): Layout {
  const margin = view.width < 600 ? 8 : 24;
  const gap = Math.min(margin, 16);
  const ceiling = TALLEST / pages.reduce((sum, { height }) => sum + height + gap, 1);
  const room = { width: view.width - 2 * margin, height: view.height - 2 * margin };
  const sized = pages.map((page) => {
    const scale = Math.max(0.01, Math.min(scaleOf(page, zoom, room), ceiling));
    const pixels = (points: number) => Math.round(points * scale);
    return { scale, width: pixels(page.width), height: pixels(page.height) };
  });
  const width = sized.reduce((most, size) => Math.max(most, size.width + 2 * margin), view.width);
  let bottom = margin - gap;
  const slots = sized.map((size, index) => {
    const top = bottom + gap;
    bottom = top + size.height;
    return { ...size, page: index + 1, top, left: Math.round((width - size.width) / 2) };
  });
  return { slots, width, height: bottom + margin };
}

/** The last page that starts at or above `y`, or else the first. */
export function slotAt({ slots }: Layout, y: number): Slot | undefined {
  return slots.findLast(({ top }) => top <= y) ?? slots[0];
}
