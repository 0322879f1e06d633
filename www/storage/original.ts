// How a document's file reaches a worker. A browser keeps a deleted file's room for as long as any
// handle to it exists, and only the end of a worker is sure to drop one. So the page takes none.

import { openDB } from 'idb';
import { type Failure, failure } from '../base/failure.ts';
import type { DocumentId } from './records.ts';
import { DATABASE_NAME, FORMAT_VERSION } from './schema.ts';

/** The file itself while only this tab has it, and afterwards where it is stored. */
export type Original = Blob | { readonly id: DocumentId; readonly size: number };

export function lostFile(): Failure {
  return failure('storage', 'The browser no longer has the file.', 'Remove it and add it again.');
}

export async function fileOf(original: Original): Promise<Blob> {
  const file = original instanceof Blob ? original : await stored(original.id).catch(() => {});
  if (!file) throw lostFile();
  return file;
}

async function stored(id: DocumentId): Promise<Blob | undefined> {
  const connection = await openDB(DATABASE_NAME, FORMAT_VERSION, {
    // A database that has been cleared must not come back without its tables.
    upgrade(_database, _from, _to, transaction) {
      transaction.done.catch(() => {});
      transaction.abort();
    },
  });
  return connection.get('files', id).finally(() => connection.close());
}
