// Invisible words over the picture of a page, for selection and screen readers.

import { css } from 'lit';
import type { Caret, PrintedWord, Rect, Stretch } from '#wasm';
import { endOf, startOf } from '../../state/matches.ts';
import { distances, overlap, type Point, type Size, sizeOf, union } from '../common/boxes.ts';

/** Words are set at one size and stretched to their boxes, so no minimum font size applies. */
const FONT_SIZE = 20;
/** In points. A heading or a short line is as wide as the text this near to it. */
const COLUMN_REACH = 36;

export const textLayerStyles = css`
  .text {
    position: absolute;
    transform: scale(var(--scale));
    transform-origin: 0 0;
    font: ${FONT_SIZE}px / 1 sans-serif;
    forced-color-adjust: none;
    user-select: text;
    -webkit-user-select: text;
  }
  .text span {
    position: absolute;
    top: 0;
    left: 0;
    z-index: 1;
    color: transparent;
    white-space: pre;
    transform-origin: 0 0;
    cursor: text;
  }
  .text ::selection { background: #1b8a9452; color: transparent; }
  .text br::selection { background: none; }
  .backstop { position: absolute; inset: 0; user-select: none; -webkit-user-select: none; }
`;

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
ruler.font = `${FONT_SIZE}px sans-serif`;
const SPACE = ruler.measureText(' ').width;
const letters = new Intl.Segmenter();
const vocables = new Intl.Segmenter(undefined, { granularity: 'word' });

/** A place in the page's own tree, as a `Range` takes it. */
export type Boundary = [node: Node, offset: number];

interface Word extends PrintedWord {
  readonly caret: Caret;
  readonly span: HTMLElement;
  /** The words of its block, itself among them. */
  readonly block: readonly Word[];
}

/** The layer is in points, and the page's `--scale` sizes it, so zooming does not rebuild it. */
export class TextLayer {
  readonly element = Object.assign(document.createElement('div'), { className: 'text' });
  private readonly backstop = Object.assign(document.createElement('div'), {
    className: 'backstop',
  });
  private readonly words: Word[] = [];

  constructor(
    private readonly page: number,
    private readonly size: Size,
    blocks: readonly PrintedWord[][],
  ) {
    Object.assign(this.element.style, { width: `${size.width}px`, height: `${size.height}px` });
    for (const printed of blocks) {
      const paragraph = this.element.appendChild(document.createElement('p'));
      const block: Word[] = [];
      for (const each of printed) {
        const caret = { page, word: this.words.length, offset: 0 };
        const word = { ...each, caret, block, span: paragraph.appendChild(spanOf(each)) };
        if (word.ends_line) paragraph.append(document.createElement('br'));
        block.push(word);
        this.words.push(word);
      }
    }
  }

  /** The caret at a boundary that lies anywhere in the page's element. */
  caretAt([node, offset]: Boundary): Caret {
    const before = new Range();
    before.setStart(node, offset);
    const holder = this.words.find(({ span }) => span.firstChild === node);
    if (holder) return { ...holder.caret, offset };
    const next = this.words.find(({ span }) => before.comparePoint(span, 0) >= 0);
    return next?.caret ?? endOf(this.page);
  }

  boundaryOf({ word, offset }: Caret): Boundary {
    const text = this.words[word]?.span.firstChild as Text | null | undefined;
    if (text) return [text, Math.min(offset, text.length)];
    return [this.element, word === 0 ? 0 : this.element.childNodes.length];
  }

  /** The box of the word at a caret, or of the last one. */
  rectAt({ word }: Caret): Rect | undefined {
    return (this.words[word] ?? this.words.at(-1))?.rect;
  }

  /** The box of the block at a point of the window, with those just above and below it. */
  columnAt(point: Point): Rect | undefined {
    const word = this.nearest(point);
    if (!word || word.turns % 2 > 0) return undefined;
    const blocks = [...new Set(this.words.map(({ block }) => block))];
    const boxes = blocks.map((block) => union(block.map(({ rect }) => rect)));
    const own = union(word.block.map(({ rect }) => rect));
    const isInLine = ({ x0, x1, y0, y1 }: Rect) =>
      x0 < own.x1 && own.x0 < x1 && y0 < own.y1 + COLUMN_REACH && own.y0 - COLUMN_REACH < y1;
    return union([own, ...boxes.filter(isInLine)]);
  }

  /** What one, two or three clicks at a point of the window select: a caret, a word or a block. */
  pick(point: Point, clicks: number): Stretch {
    const word = this.nearest(point);
    if (!word) return { from: startOf(this.page), to: startOf(this.page) };
    const at = (offset: number, { caret } = word) => ({ ...caret, offset });
    const [first = word, last = word] = [word.block[0], word.block.at(-1)];
    if (clicks > 2) return { from: first.caret, to: at(last.text.length, last) };

    const away = (offset: number) => {
      const { x, y, width, height } = boxOf(word, offset, offset);
      return Math.hypot(x + width / 2 - point.x, y + height / 2 - point.y);
    };
    const starts = Array.from(letters.segment(word.text), ({ index }) => index);
    const offset = least([...starts, word.text.length], away) ?? 0;
    if (clicks < 2) return { from: at(offset), to: at(offset) };
    const parts = vocables.segment(word.text);
    const touched = [offset, offset - 1].flatMap((index) => parts.containing(index) ?? []);
    const { index = 0, segment = '' } = touched.find((it) => it.isWordLike) ?? touched[0] ?? {};
    return { from: at(index), to: at(index + segment.length) };
  }

  /** The boxes of what a stretch has of this page's words, in points. */
  boxes({ from, to }: Stretch): Rect[] {
    const frame = this.element.getBoundingClientRect();
    const first = from.page < this.page ? 0 : from.word;
    const last = to.page > this.page ? this.words.length : to.word;
    return this.words.slice(first, last + 1).flatMap((word) => {
      const start = from.page === this.page && word.caret.word === first ? from.offset : 0;
      const end = word.caret.word === last ? to.offset : undefined;
      // A font's letters may reach out of the line that they are set in.
      const [part, whole] = [boxOf(word, start, end), word.span.getBoundingClientRect()];
      const inner = overlap(part, whole, 1);
      if (!inner) return [];
      const { width, height } = sizeOf(inner);
      const box = new DOMRect(whole.x + inner.x0, whole.y + inner.y0, width, height);
      return overlap(box, frame, frame.width / this.size.width) ?? [];
    });
  }

  /**
   * A touch screen's handle that strays between words would select to an end of the page. An
   * unselectable sheet under the words, kept next to the one that it is at, holds it there instead.
   */
  steady({ word }: Caret): void {
    this.words[word]?.span.after(this.backstop);
  }

  /** The nearest word tells the block. In that, a line at the point's height goes first. */
  private nearest({ x, y }: Point): Word | undefined {
    const frame = this.element.getBoundingClientRect();
    const scale = frame.width / this.size.width;
    const point = { x: (x - frame.x) / scale, y: (y - frame.y) / scale };
    const away = (across: number) => (word: Word) => {
      const { x, y } = distances(word.rect, point);
      return word.turns % 2 === 0 ? x + across * y : y + across * x;
    };
    return least(least(this.words, away(4))?.block ?? [], away(1000));
  }
}

function least<Item>(items: readonly Item[], measure: (item: Item) => number): Item | undefined {
  const measures = items.map(measure);
  return items[measures.indexOf(measures.reduce((a, b) => Math.min(a, b), Infinity))];
}

/** Where some of a word's characters are in the window. By default they run to the end of its space. */
function boxOf({ span }: Word, start: number, end = Infinity): DOMRect {
  const text = span.firstChild as Text;
  const range = new Range();
  range.setStart(text, Math.min(start, text.length));
  range.setEnd(text, Math.min(end, text.length));
  return range.getBoundingClientRect();
}

/** It has the space after its word, so that a selection has no holes. */
function spanOf({ text, rect, turns, leftward, space }: PrintedWord): HTMLElement {
  const span = document.createElement('span');
  span.append(space > 0 ? `${text} ` : text);
  if (leftward) span.dir = 'rtl';
  const { width, height } = sizeOf(rect);
  const [length, thickness] = turns % 2 === 0 ? [width, height] : [height, width];
  const stretch = length / (ruler.measureText(text).width || 1) || 1;
  span.style.wordSpacing = space > 0 ? `${space / stretch - SPACE}px` : '';
  span.style.transform = `translate(${rect.x0 + width / 2}px, ${rect.y0 + height / 2}px)
    rotate(${90 * turns}deg) translate(${-length / 2 - (leftward ? space : 0)}px, ${-thickness / 2}px)
    scale(${stretch}, ${thickness / FONT_SIZE})`;
  return span;
}
