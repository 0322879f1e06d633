// What is stored, and under which keys. `docs/storage.md` describes the format.

import type { IDBPDatabase } from 'idb';
import { siteUrl } from '../base/urls.ts';
import type { Conversation, Turn } from '../conversation/turn.ts';
import type { DocumentId, DocumentRecord, Settings } from './records.ts';
import type { CellRecord, GridRecord, Note } from './work.ts';

/** Tells this copy of the app from others on its origin, which has one set of stores and locks. */
export const APP_NAME = `flowreader ${siteUrl('').pathname}`;

/** The item of web storage that holds providers' keys. */
export const KEYS_ITEM = `${APP_NAME} keys`;

/** The database that every copy of the app shared in version 1. */
export const SHARED_NAME = 'flowreader';

/** Raise it with any change to the user's data, and migrate both the database and the export. */
export const FORMAT_VERSION = 3;

export type ConversationRecord = Pick<Conversation, 'id' | 'title'>;

/** A key is its owner's id, or that id, a slash and more. */
export interface Tables {
  documents: DocumentRecord;
  files: Blob;
  /** What can be made again from a file. */
  derived: Blob;
  conversations: ConversationRecord;
  /** Apart from their conversation, so that two tabs can add to it. */
  turns: Turn;
  grids: GridRecord;
  cells: CellRecord;
  notes: Note;
  settings: Settings;
  /** The names of the exports whose import has begun and not ended. */
  imports: string;
}

export type Table = keyof Tables;

export type Entry = { [T in Table]: { table: T; key: string; value: Tables[T] } }[Table];

/** The table that has the owner of each table's entries. Nothing outlives its owner. */
export const OWNER_TABLE: Readonly<Record<Table, Table>> = {
  documents: 'documents',
  files: 'documents',
  derived: 'documents',
  conversations: 'conversations',
  turns: 'conversations',
  grids: 'grids',
  cells: 'grids',
  notes: 'documents',
  settings: 'settings',
  imports: 'imports',
};

export const TABLES = Object.keys(OWNER_TABLE) as Table[];

/** Makes the stores that a database lacks. */
export function addTables(database: IDBPDatabase): void {
  for (const table of TABLES) {
    if (!database.objectStoreNames.contains(table)) database.createObjectStore(table);
  }
}

export const SETTINGS_KEY = 'settings';

export const derivedKey = {
  all: (id: DocumentId) => `${id}/`,
  index: (id: DocumentId) => `${id}/index`,
  password: (id: DocumentId) => `${id}/password`,
};

export function ownerOf(key: string): string {
  return key.split('/')[0] ?? key;
}
