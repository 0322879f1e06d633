// How large pages are drawn. A scale is CSS pixels per point.

import type { Zoom } from '../../state/preferences.ts';
import type { Size } from '../common/boxes.ts';

export const PRINTED_SCALE = 96 / 72;
const ZOOM_STEPS = [0.25, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4, 6];
const LARGEST_AUTO_ZOOM = 1.35;

export function scaleOf(page: Size, zoom: Zoom, room: Size): number {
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

export function clampZoom(zoom: number): number {
  return Math.min(Math.max(zoom, Math.min(...ZOOM_STEPS)), Math.max(...ZOOM_STEPS));
}

/** The next step above or below the zoom in force. */
export function stepZoom(zoom: number, direction: 1 | -1): number {
  const steps = direction > 0 ? ZOOM_STEPS : ZOOM_STEPS.toReversed();
  return steps.find((step) => (step - zoom) * direction > 0.02) ?? zoom;
}
