// Where each page lies in the scroller. Lengths are CSS pixels, and scales are pixels per point.

import type { Size } from '../common/boxes.ts';

/** A way to fit the pages, or a multiple of their printed size. */
export type Zoom = 'auto' | 'width' | 'page' | number;

export const PRINTED_SCALE = 96 / 72;
export const ZOOM_STEPS = [0.25, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4, 6];
const LARGEST_AUTO_ZOOM = 1.35;
/** Firefox lays nothing out beyond about 17 million pixels. */
const TALLEST = 16e6;

export interface Slot extends Size {
  readonly page: number;
  readonly left: number;
  readonly top: number;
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
    return {
      scale,
      width: Math.round(page.width * scale),
      height: Math.round(page.height * scale),
    };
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

function scaleOf(page: Size, zoom: Zoom, room: Size): number {
  const across = room.width / page.width;
  switch (zoom) {
    case 'auto':
      return Math.min(across, LARGEST_AUTO_ZOOM * PRINTED_SCALE);
    case 'width':
      return across;
    case 'page':
      return Math.min(across, room.height / page.height);
    default:
      return zoom * PRINTED_SCALE;
  }
}

/** The last page that starts at or above `y`, or else the first. */
export function slotAt({ slots }: Layout, y: number): Slot | undefined {
  return slots.findLast(({ top }) => top <= y) ?? slots[0];
}

export function clampZoom(zoom: number): number {
  return Math.min(Math.max(zoom, Math.min(...ZOOM_STEPS)), Math.max(...ZOOM_STEPS));
}

/** The next step above or below the zoom in force. */
export function stepZoom(zoom: number, direction: 1 | -1): number {
  const steps = direction > 0 ? ZOOM_STEPS : ZOOM_STEPS.toReversed();
  return steps.find((step) => (step - zoom) * direction > 0.02) ?? zoom;
}
