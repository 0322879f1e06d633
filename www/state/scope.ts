// Which documents a question would search.

import type { LibraryDocument } from './types.ts';

/** Those that are ticked, and can be asked or are on their way to it. */
export function searched(documents: readonly LibraryDocument[]): LibraryDocument[] {
  return documents.filter(({ selected, status }) => selected && !/failed|locked/.test(status));
}

/** Such as "2 of 3". */
export function tally(documents: readonly LibraryDocument[]): string {
  return `${searched(documents).length} of ${documents.length}`;
}
