// How citations and evidence are named, and where they lead.

import type { Citation, Passage } from '../../conversation/format.ts';
import type { Place } from '../common/events.ts';
import { stem } from '../common/format.ts';

const LONGEST_NAME = 22;

/** The same for all passages of one page. */
export const pageKey = ({ document, page }: Passage) => `${document} ${page}`;

export function spansDocuments(passages: readonly Passage[]): boolean {
  return passages.some(({ document }) => document !== passages[0]?.document);
}

/** A file's name, shortened in the middle: similar files tend to differ at their ends. */
export function shortName(file: string): string {
  const letters = [...stem(file)];
  if (letters.length <= LONGEST_NAME) return letters.join('');
  return `${letters.slice(0, LONGEST_NAME - 10).join('')}…${letters.slice(-9).join('')}`;
}

export function passagePlace({ document, page, rect, summary }: Passage): Place {
  return { document, page, rects: [rect], quote: summary };
}

/** A draft may still cite by the first look's numbers, so the page must agree too. */
export function cites(citation: Citation, { number, document, page }: Passage): boolean {
  return citation.number === number && citation.document === document && citation.page === page;
}

export function samePlace(a: Place, b: Place | null): boolean {
  return a.document === b?.document && a.page === b.page && a.quote === b.quote;
}
