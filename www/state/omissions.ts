// What a question does not search of the documents that it covers. The engine cannot say so, since
// it never hears of a document that did not open.

import type { Diagnostic } from '#wasm';
import { failure } from '../base/failure.ts';
import type { LibraryDocument } from './types.ts';

/** A warning, under the document's name, for each part of it that a question cannot reach. */
export function omissionsOf({
  name,
  error,
  unread_pages,
  warnings,
}: LibraryDocument): Diagnostic[] {
  if (error) return [warning(error.code, `${name} was left out. ${error.message}`, error.hint)];
  const omissions = [];
  const unreadable = new Set(warnings.flatMap(({ page }) => page ?? [])).size;
  if (unreadable > 0) {
    const cause = unreadable === 1 ? 'it could not be read' : 'they could not be read';
    const message = `${name}: ${unsearched(unreadable, 'page')}, since ${cause}.`;
    omissions.push(warning('page_unreadable', message, 'The document’s banner has the reason.'));
  }
  if (unread_pages > 0) {
    const cause = `OCR has not read ${unread_pages === 1 ? 'it' : 'them'}`;
    const message = `${name}: ${unsearched(unread_pages, 'scanned page')}, since ${cause}.`;
    omissions.push(warning('ocr', message, 'Ask again once the scans are read.'));
  }
  return omissions;
}

/** Whether the engine's warning only totals the scans that these omissions give by name. */
export function isTotalOf(omissions: readonly Diagnostic[], { code }: Diagnostic): boolean {
  return code === 'ocr' && omissions.some((omission) => omission.code === code);
}

function unsearched(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? ' was' : 's were'} not searched`;
}

function warning(...parts: Parameters<typeof failure>): Diagnostic {
  return failure(...parts).diagnostic;
}
