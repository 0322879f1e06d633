// Sorting and filtering the library's documents by what they are.

import type { Order } from '../../state/preferences.ts';
import { profileOf } from '../../state/profile.ts';
import type { LibraryDocument } from '../../state/types.ts';
import { hasWords, nameOf, surname } from '../common/references.ts';
import { collator } from '../grid/order.ts';

export const ORDERS: Record<Order, string> = {
  added: 'When it was added',
  name: 'Name',
  by: 'Author or organisation',
  date: 'Date, newest first',
  kind: 'Kind',
};

function keyOf(document: LibraryDocument, order: Order): string | undefined {
  const { authors, organisation, date, kind } = profileOf(document);
  const [first] = authors?.map(surname) ?? [];
  return { added: undefined, name: nameOf(document), by: organisation ?? first, date, kind }[order];
}

/** Those that lack what is sorted by come last. */
export function sorted(
  documents: readonly LibraryDocument[],
  order: Order,
): readonly LibraryDocument[] {
  if (order === 'added') return documents;
  const keyed = documents.map((document) => ({ document, key: keyOf(document, order) }));
  keyed.sort(({ key: a }, { key: b }) =>
    a && b ? collator.compare(a, b) * (order === 'date' ? -1 : 1) : Number(!a) - Number(!b),
  );
  return keyed.map(({ document }) => document);
}

export function passes(document: LibraryDocument, filter: string): boolean {
  return (
    !filter || hasWords([document.name, ...Object.values(profileOf(document))].join(' '), filter)
  );
}
