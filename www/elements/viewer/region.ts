// Dragging a box around a part of a page.

import type { Mark } from '#wasm';
import { overlap } from '../common/boxes.ts';
import type { PageView } from './page.ts';

/** In points. A smaller drag is taken for a click. */
const SMALLEST_REGION = 6;

/** Follows a drag that began on a page. Resolves to its box, or null if it came to nothing. */
export function dragRegion(
  view: PageView,
  start: PointerEvent,
  moved: (region: Mark | null) => void,
): Promise<Mark | null> {
  const origin = view.getBoundingClientRect();
  const regionTo = ({ clientX, clientY }: PointerEvent) => {
    // The page may have scrolled under the pointer.
    const now = view.getBoundingClientRect();
    const x = start.clientX + now.left - origin.left;
    const y = start.clientY + now.top - origin.top;
    const rect = overlap(new DOMRect(x, y, clientX - x, clientY - y), now, view.scale);
    const large = rect && Math.min(rect.x1 - rect.x0, rect.y1 - rect.y0) >= SMALLEST_REGION;
    return large ? { page: view.number, rect, lines: [] } : null;
  };

  start.preventDefault();
  view.setPointerCapture(start.pointerId);
  const drag = new AbortController();
  const { signal } = drag;
  return new Promise<Mark | null>((resolve) => {
    view.addEventListener('pointermove', (event) => moved(regionTo(event)), { signal });
    view.addEventListener('pointerup', (event) => resolve(regionTo(event)), { signal });
    view.addEventListener('lostpointercapture', () => resolve(null), { signal });
  }).finally(() => drag.abort());
}
