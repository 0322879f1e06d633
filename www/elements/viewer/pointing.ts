// The two ways to point at a part of a page: selecting its words, and dragging a box.

import type { Rect } from '#wasm';
import { overlap, union } from '../common/boxes.ts';
import type { PageView } from './page.ts';

/** In points. A smaller drag is taken for a click. */
const SMALLEST_REGION = 6;

export interface Pointed {
  readonly page: number;
  readonly rect: Rect;
  readonly text: string;
}

/** A box of the window, as a box on the page; null if it misses the page. */
function onPage(view: PageView, box: DOMRect): Rect | null {
  return overlap(box, view.getBoundingClientRect(), view.scale);
}

function composedRanges(selection: Selection, root: ShadowRoot): StaticRange[] {
  try {
    return selection.getComposedRanges?.({ shadowRoots: [root] }) ?? [];
  } catch {
    // Safari 17 takes the roots themselves.
    return Reflect.apply(selection.getComposedRanges, selection, [root]);
  }
}

/** The selection, if it lies among the pages under `root`. */
export function selectedRange(root: ShadowRoot): Range | null {
  // Browsers differ in how they reveal a selection inside a shadow root.
  const own = (root as { getSelection?: () => Selection | null }).getSelection?.();
  const selection = own ?? document.getSelection();
  if (!selection?.rangeCount) return null;
  const ends = [selection.getRangeAt(0), ...composedRanges(selection, root)];
  const inside = ends.find(
    (each) =>
      !each.collapsed && root.contains(each.startContainer) && root.contains(each.endContainer),
  );
  if (!inside) return null;
  const range = new Range();
  range.setStart(inside.startContainer, inside.startOffset);
  range.setEnd(inside.endContainer, inside.endOffset);
  return range;
}

/** The words of a range that are on the first page that it touches. */
export function selectedWords(root: ShadowRoot, range: Range): Pointed | null {
  for (const view of root.querySelectorAll<PageView>('fr-page')) {
    const words = [...view.querySelectorAll('.text span')].filter((word) =>
      range.intersectsNode(word),
    );
    const rects = words.flatMap((word) => onPage(view, word.getBoundingClientRect()) ?? []);
    if (rects.length === 0) continue;
    const text = words.map(
      (word) => word.textContent + (word.nextSibling?.nodeName === 'BR' ? ' ' : ''),
    );
    return { page: view.number, rect: union(rects), text: text.join('').trim() };
  }
  return null;
}

/** Follows a drag that began on a page. Resolves to its box, or null if it came to nothing. */
export function dragRegion(
  view: PageView,
  start: PointerEvent,
  moved: (region: Pointed | null) => void,
): Promise<Pointed | null> {
  const origin = view.getBoundingClientRect();
  const regionTo = ({ clientX, clientY }: PointerEvent) => {
    // The page may have scrolled under the pointer.
    const now = view.getBoundingClientRect();
    const x = start.clientX + now.left - origin.left;
    const y = start.clientY + now.top - origin.top;
    const rect = onPage(view, new DOMRect(x, y, clientX - x, clientY - y));
    const large = rect && Math.min(rect.x1 - rect.x0, rect.y1 - rect.y0) >= SMALLEST_REGION;
    return large ? { page: view.number, rect, text: '' } : null;
  };

  start.preventDefault();
  view.setPointerCapture(start.pointerId);
  const drag = new AbortController();
  const { signal } = drag;
  return new Promise<Pointed | null>((resolve) => {
    view.addEventListener('pointermove', (event) => moved(regionTo(event)), { signal });
    view.addEventListener('pointerup', (event) => resolve(regionTo(event)), { signal });
    view.addEventListener('lostpointercapture', () => resolve(null), { signal });
  }).finally(() => drag.abort());
}
