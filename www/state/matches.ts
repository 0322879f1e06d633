// Places in a document's text, and those that a search has found.

import type { Caret, Stretch } from '#wasm';

/** The numbers that the engine gives for each match. */
const STRIDE = 6;
/** Past the last word of any page. */
const LAST_WORD = 2 ** 32 - 1;

export const startOf = (page: number): Caret => ({ page, word: 0, offset: 0 });
export const endOf = (page: number): Caret => ({ page, word: LAST_WORD, offset: 0 });

/** Negative if `a` is read first. */
export function compare(a: Caret, b: Caret): number {
  return a.page - b.page || a.word - b.word || a.offset - b.offset;
}

/** In reading order. There may be millions, so each is made only when it is asked for. */
export class Matches {
  static readonly NONE = new Matches(new Uint32Array());
  readonly length: number;

  constructor(private readonly numbers: Uint32Array) {
    this.length = numbers.length / STRIDE;
  }

  at(index: number): Stretch {
    const caret = (at: number) => {
      const [page = 0, word = 0, offset = 0] = this.numbers.subarray(at, at + 3);
      return { page, word, offset };
    };
    return { from: caret(index * STRIDE), to: caret(index * STRIDE + 3) };
  }

  /** How many start before this caret. */
  before(caret: Caret): number {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compare(this.at(middle).from, caret) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Those that start or end on a page. */
  on(page: number): Stretch[] {
    const [first, end] = [this.before(startOf(page - 1)), this.before(endOf(page))];
    const near = Array.from({ length: end - first }, (_, at) => this.at(first + at));
    return near.filter(({ to }) => to.page >= page);
  }
}
