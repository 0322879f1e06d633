// How citations and evidence are named, and where they lead.

import type { Citation, Evidence, Selection } from '#wasm';
import type { Turn } from '../../conversation/turn.ts';
import type { Place } from '../common/events.ts';
import { stem } from '../common/format.ts';

const LONGEST_NAME = 22;

/** The evidence that the turn's text cites. */
export function selectionOf({ answer, events }: Turn): Selection | null {
  return (
    answer?.selection ?? events.findLast((event) => event.type === 'evidence')?.selection ?? null
  );
}

export function spansDocuments(selection: Selection | null): boolean {
  return new Set(selection?.evidence.map(({ document }) => document)).size > 1;
}

/** A file's name, shortened in the middle: similar files tend to differ at their ends. */
export function shortName(file: string): string {
  const letters = [...stem(file)];
  if (letters.length <= LONGEST_NAME) return letters.join('');
  return `${letters.slice(0, LONGEST_NAME - 10).join('')}…${letters.slice(-9).join('')}`;
}

/** What a citation points at, in words. A table's cells come with their headers. */
export function citedWords({ quote, table }: Citation): string {
  return table?.text ?? quote;
}

export function citedPlace(citation: Citation): Place {
  const { document, page, rects } = citation;
  return { document, page, rects, quote: citedWords(citation) };
}

export function evidencePlace({ document, page, rect, summary }: Evidence): Place {
  return { document, page, rects: [rect], quote: summary };
}

export function samePlace(a: Place, b: Place | null): boolean {
  return a.document === b?.document && a.page === b.page && a.quote === b.quote;
}
