// Invisible words over the picture of a page, for selection and screen readers.

import { css } from 'lit';
import type { Block, Page, Rect, Word } from '#wasm';

/** Words are set at one size and stretched to their boxes, so no minimum font size applies. */
const FONT_SIZE = 20;
const CELL_SEPARATOR = ' | ';

export const textLayerStyles = css`
  .text {
    position: absolute;
    transform: scale(var(--scale));
    transform-origin: 0 0;
    font: ${FONT_SIZE}px / 1 sans-serif;
    forced-color-adjust: none;
  }
  .text span {
    position: absolute;
    top: 0;
    left: 0;
    z-index: 1;
    color: transparent;
    white-space: pre;
    tab-size: 1;
    transform-origin: 0 0;
    cursor: text;
  }
  .text ::selection { background: #1b8a9452; color: transparent; }
  .text br::selection { background: none; }
  .backstop { position: absolute; inset: 0; user-select: none; -webkit-user-select: none; }
`;

const decoder = new TextDecoder();
const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
ruler.font = `${FONT_SIZE}px sans-serif`;

/** The layer is in points, and the page's `--scale` sizes it, so zooming does not rebuild it. */
export function textLayer(page: Page): HTMLElement {
  const layer = Object.assign(document.createElement('div'), { className: 'text' });
  Object.assign(layer.style, { width: `${page.width}px`, height: `${page.height}px` });
  for (const block of page.blocks) layer.append(paragraph(block));
  steadySelection(layer);
  return layer;
}

function paragraph({ text, words, kind }: Block): HTMLElement {
  const element = document.createElement('p');
  const bytes = new TextEncoder().encode(text);
  const slice = (start: number, end?: number) => decoder.decode(bytes.subarray(start, end));
  const isTable = typeof kind === 'object' && 'table' in kind;
  // The blank cells that open a row lie between the last word of the row above and its first.
  const opening = slice(0, words[0]?.start).split('\n').at(-1) ?? '';
  let indent = opening.replaceAll(CELL_SEPARATOR, '\t');
  words.forEach((word, index) => {
    const next = words[index + 1];
    const gap = slice(word.end, next?.start);
    const spaced = isTable ? gap.replaceAll(CELL_SEPARATOR, '\t') : gap;
    const [space = '', ...lines] = spaced.split('\n');
    element.append(span(indent + slice(word.start, word.end) + space, reach(word, next)));
    if (lines.length > 0 || !next) element.append(document.createElement('br'));
    indent = lines.at(-1) ?? '';
  });
  return element;
}

/** A word's box, stretched over the space after it so that a selection has no holes. */
function reach({ rect }: Word, next: Word | undefined): Rect {
  if (!next) return rect;
  const height = rect.y1 - rect.y0;
  const gap = next.rect.x0 - rect.x1;
  const adjoins = Math.abs(next.rect.y1 - rect.y1) < height / 2 && gap > 0 && gap < height;
  return adjoins ? { ...rect, x1: next.rect.x0 } : rect;
}

function span(text: string, { x0, y0, x1, y1 }: Rect): HTMLElement {
  const element = Object.assign(document.createElement('span'), { textContent: text });
  const stretch = (x1 - x0) / (ruler.measureText(text).width || 1);
  element.style.transform = `matrix(${stretch}, 0, 0, ${(y1 - y0) / FONT_SIZE}, ${x0}, ${y0})`;
  return element;
}

/**
 * A drag that strays between words would select up to the start of the page. An unselectable
 * sheet under the words, kept next to the last one touched, holds the selection there instead.
 */
function steadySelection(layer: HTMLElement): void {
  const backstop = Object.assign(document.createElement('div'), { className: 'backstop' });
  const follow = ({ target, buttons }: PointerEvent) => {
    if (buttons === 0) backstop.remove();
    else if (target instanceof HTMLSpanElement) target.after(backstop);
  };
  for (const type of ['pointerdown', 'pointerover', 'pointerup'] as const) {
    layer.addEventListener(type, follow);
  }
}
