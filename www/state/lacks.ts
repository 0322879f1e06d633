// What an answer has to do without, and when that has come.

import type { Lack } from '../conversation/format.ts';
import type { LibraryDocument, State } from './types.ts';

/** Whether a document is on its way to being one that can be asked. */
export function isComing(document?: LibraryDocument): boolean {
  return document?.status === 'waiting' || document?.status === 'reading';
}

/** What these documents' indexes lack now. */
export function lackedBy(documents: readonly LibraryDocument[]): Lack[] {
  const lacks: Lack[] = [];
  if (documents.some(({ has_vectors }) => !has_vectors)) lacks.push('vectors');
  if (documents.some(({ unread_pages }) => unread_pages > 0)) lacks.push('ocr');
  return lacks;
}

/** Those of an answer's lacks that the same question would not have now. */
export function arrived(lacked: readonly Lack[], { documents, reader }: State): Lack[] {
  const ticked = documents.filter(({ selected, error }) => selected && !error);
  // Of a document that is still opening, nothing can be promised.
  if (ticked.length === 0 || ticked.some(({ status }) => status !== 'ready')) return [];
  const still = lackedBy(ticked);
  if (reader?.phase !== 'ready') still.push('reader');
  return lacked.filter((lack) => !still.includes(lack));
}
