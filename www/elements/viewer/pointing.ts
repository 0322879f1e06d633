// The two ways to point at a part of a document: selecting its words, and dragging a box.

import type { Mark, Rect } from '#wasm';
import { overlap, union } from '../common/boxes.ts';
import type { PageView } from './page.ts';

/** In points. A smaller drag is taken for a click. */
const SMALLEST_REGION = 6;

export interface Pointed {
  readonly marks: Mark[];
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

/** The pages from a range's first to its last, whether or not those between them exist. */
export function selectedPages(root: ShadowRoot, range: Range): number[] {
  const views = [...root.querySelectorAll<PageView>('fr-page')];
  const touched = views.filter((view) => range.intersectsNode(view)).map(({ number }) => number);
  const [first = 1, last = 0] = [touched[0], touched.at(-1)];
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

/** The words of a range, with a mark for each page that has any. */
export function selectedWords(root: ShadowRoot, range: Range): Pointed {
  const pages = [...root.querySelectorAll<PageView>('fr-page')].flatMap((view) => {
    const paragraphs = [...view.querySelectorAll('.text p')].map((paragraph) =>
      [...paragraph.querySelectorAll('span')].filter((word) => isSelected(word, range)),
    );
    const lines = paragraphs.flatMap((words) =>
      linesOf(words.flatMap((word) => onPage(view, word.getBoundingClientRect()) ?? [])),
    );
    if (lines.length === 0) return [];
    return { mark: { page: view.number, rect: union(lines), lines }, words: paragraphs.flat() };
  });
  const spaced = (word: Element) =>
    word.textContent + (word.matches(':has(+ br, + .backstop + br)') ? ' ' : '');
  const text = pages.flatMap(({ words }) => words.map(spaced)).join('');
  return { marks: pages.map(({ mark }) => mark), text: text.trim() };
}

/** A range may start in the space after one word and end before the first letter of another. */
function isSelected(word: Element, range: Range): boolean {
  if (!range.intersectsNode(word)) return false;
  const end = word.contains(range.endContainer) ? range.endOffset : undefined;
  const start = word.contains(range.startContainer) ? range.startOffset : 0;
  return word.textContent.slice(start, end).trim() !== '';
}

/** One box for each run of words that stand side by side. */
function linesOf(words: readonly Rect[]): Rect[] {
  const lines: Rect[] = [];
  for (const word of words) {
    const [line, middle] = [lines.at(-1), (word.y0 + word.y1) / 2];
    if (line && line.y0 < middle && middle < line.y1) lines.splice(-1, 1, union([line, word]));
    else lines.push(word);
  }
  return lines;
}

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
    const rect = onPage(view, new DOMRect(x, y, clientX - x, clientY - y));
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
