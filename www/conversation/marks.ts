// What a question is about: the user's marks, and what the engine found under them.

import type * as engine from '#wasm';
import type { Focus, Passage } from './format.ts';
import type { Turn } from './turn.ts';

/** What is marked on one page. */
export interface MarkedPage {
  readonly passages: readonly [Passage, ...Passage[]];
  /** The region, if it lies on a picture or on no words. */
  readonly crop?: engine.Rect;
  readonly words: string;
}

/** The focus as a turn keeps it. It holds no text, so it is kept whatever becomes of its document. */
export function keptFocus({ document, marks }: engine.Focus): Focus | null {
  const [first] = marks;
  return first ? { document, page: first.page, rect: first.rect, marks } : null;
}

export function engineFocus({ focus }: Turn): engine.Focus | undefined {
  if (!focus) return undefined;
  const { document, page, rect, marks = [{ page, rect, lines: [] }] } = focus;
  return { document, marks };
}

/** What the turn's evidence has of its own marks or, if it has none, of those that it follows up. */
export function markedPages({ evidence }: Turn): MarkedPage[] {
  const marked = evidence?.passages.filter(({ marked }) => marked) ?? [];
  return [...Map.groupBy(marked, ({ page }) => page).values()].map((passages) => ({
    passages: passages as [Passage, ...Passage[]],
    crop: passages.find(({ modality }) => modality === 'figure')?.rect,
    words: passages.flatMap(({ summary }) => summary || []).join(' '),
  }));
}

/** What introduces the marks. */
export function aboutWhat({ focus }: Turn): string {
  return focus ? 'About' : 'Still about';
}
