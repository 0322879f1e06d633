// How a document's file reaches a worker. A browser keeps a deleted file's room for as long as any
// handle to it exists, and only the end of a worker is sure to drop one. So the page takes none.

import { type Failure, failure } from '../base/failure.ts';
import { asWritten } from './blobs.ts';
import { reopen } from './connection.ts';
import type { DocumentId } from './records.ts';

interface Place {
  readonly database: string;
  readonly id: DocumentId;
  readonly size: number;
}

/** The file itself while only this tab has it, and afterwards where it is stored. */
export type Original = Blob | Place;

export function lostFile(): Failure {
  const hint = 'Add it again, or import a backup.';
  return failure('storage', 'The browser no longer has the file.', hint);
}

export async function fileOf(original: Original): Promise<Blob> {
  const file = original instanceof Blob ? original : await stored(original).catch(() => {});
  if (!file) throw lostFile();
  return file;
}

async function stored({ database, id }: Place): Promise<Blob | undefined> {
  const connection = await reopen(database);
  return asWritten(await connection.get('files', id).finally(() => connection.close()));
}
