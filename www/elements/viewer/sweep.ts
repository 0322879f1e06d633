// Selecting with a mouse. A browser goes by the order of elements wherever the pointer is not on a
// word, and so jumps about in margins and between pages. This goes by the nearest word.

import type { Stretch } from '#wasm';
import { compare } from '../../state/matches.ts';
import { distances, type Point } from '../common/boxes.ts';
import type { PageSelection } from './selection.ts';

/** In pixels. A shorter drag is a click. */
const SLIP = 3;
/** So near an edge of the view, or past it, a drag scrolls. */
const EDGE = 24;
/** Pixels a second, for each pixel that the pointer is past that. */
const PULL = 30;

/** What so many clicks at a point of the window select. */
type Pick = (point: Point, clicks: number) => Stretch;

/** Follows a press until it is released. Resolves to whether it was more than a plain click. */
export function sweep(
  start: MouseEvent,
  viewport: HTMLElement,
  selection: PageSelection,
  pick: Pick,
): Promise<boolean> {
  start.preventDefault();
  const extended = start.shiftKey && selection.ends?.anchor;
  const clicks = extended ? 1 : start.detail;
  let pointer: Point = start;
  let hasMoved = false;
  const origin = extended ? { from: extended, to: extended } : pick(start, clicks);

  const reach = () => {
    const { left, top, right, bottom } = viewport.getBoundingClientRect();
    const x = Math.min(Math.max(pointer.x, left), right);
    const { from, to } = pick({ x, y: Math.min(Math.max(pointer.y, top), bottom) }, clicks);
    const isBackward = compare(from, origin.from) < 0;
    selection.select(
      isBackward ? { anchor: origin.to, focus: from } : { anchor: origin.from, focus: to },
    );
  };
  const pull = (seconds: number) => {
    const { left, top, right, bottom } = viewport.getBoundingClientRect();
    const calm = { x0: left + EDGE, y0: top + EDGE, x1: right - EDGE, y1: bottom - EDGE };
    const { x, y } = distances(calm, pointer);
    const step = (past: number, isBack: boolean) =>
      Math.ceil(past * PULL * seconds) * (isBack ? -1 : 1);
    viewport.scrollBy(step(x, pointer.x < calm.x0), step(y, pointer.y < calm.y0));
  };

  const drag = new AbortController();
  const { signal } = drag;
  // Pages also pass under a pointer that is still.
  const frame = (before: number) =>
    requestAnimationFrame((now) => {
      if (signal.aborted) return;
      if (hasMoved) {
        pull(Math.max(0, now - before) / 1000);
        reach();
      }
      frame(now);
    });
  const moved = (event: MouseEvent) => {
    pointer = event;
    hasMoved ||= Math.hypot(event.x - start.x, event.y - start.y) >= SLIP;
  };
  reach();
  frame(performance.now());
  return new Promise((resolve) => {
    const released = (event: MouseEvent) => {
      drag.abort();
      moved(event);
      if (hasMoved) reach();
      selection.settle();
      resolve(hasMoved || clicks > 1 || Boolean(extended));
    };
    window.addEventListener('mousemove', (it) => (it.buttons ? moved(it) : released(it)), {
      signal,
    });
    window.addEventListener('mouseup', released, { signal });
  });
}
