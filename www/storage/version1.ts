// What version 1 stored, for all copies of the app on an origin. The first to open it inherits it.

import { type IDBPDatabase, openDB } from 'idb';
import * as v from 'valibot';
import { storedTurn, time } from '../conversation/stored.ts';
import type { Turn } from '../conversation/turn.ts';
import { readItem, writeItem } from './items.ts';
import { APP_NAME, addTables, FORMAT_VERSION, KEYS_ITEM, SHARED_NAME } from './schema.ts';

const HEIR_KEY = 'heir';
const SHARED_KEYS_ITEM = 'flowreader.keys';

const UNREADABLE = {
  message: 'This answer was damaged in storage, and cannot be shown.',
  hint: 'Ask again.',
};

const Salvaged = v.fallback(
  v.object({ asked: v.fallback(time, 0), question: v.fallback(v.string(), '') }),
  { asked: 0, question: '' },
);

/** Upgrades the shared database if no copy has, and reports whether it is this copy's. */
export async function inherit(): Promise<boolean> {
  let database = await openDB(SHARED_NAME);
  if (database.version === 1) {
    database.close();
    database = await upgraded();
  }
  const heir = await database.get('settings', HEIR_KEY).finally(() => database.close());
  if (heir === APP_NAME) moveKeys();
  return heir === APP_NAME;
}

/** Done on every visit, since each tab has keys of its own. */
function moveKeys(): void {
  for (const area of ['localStorage', 'sessionStorage'] as const) {
    const keys = readItem(area, SHARED_KEYS_ITEM);
    const isMoved = keys && writeItem(area, KEYS_ITEM, readItem(area, KEYS_ITEM) ?? keys);
    if (isMoved) writeItem(area, SHARED_KEYS_ITEM, null);
  }
}

/** It is one transaction, so an upgrade that fails or is interrupted leaves version 1 as it was. */
function upgraded(): Promise<IDBPDatabase> {
  return openDB(SHARED_NAME, FORMAT_VERSION, {
    async upgrade(database, _from, _to, transaction) {
      transaction.done.catch(() => {});
      try {
        addTables(database);
        await transaction.objectStore('settings').put(APP_NAME, HEIR_KEY);
        for await (const turn of transaction.objectStore('turns')) {
          await turn.update(migrated(turn.value, String(turn.key)));
        }
      } catch {
        // A request that fails aborts the transaction by itself, but one that throws does not.
        if (!transaction.error) transaction.abort();
      }
    },
  });
}

/** A malformed turn becomes a failed one, which keeps all that it had under `damaged`. */
function migrated(value: unknown, key: string): Turn {
  try {
    return storedTurn(value, 1);
  } catch {
    const unanswered = { focus: null, events: [], draft: null, answer: null };
    const id = key.split('/')[1];
    const failed = { ...v.parse(Salvaged, value), ...unanswered, id, status: 'failed' };
    return { ...storedTurn({ ...failed, error: UNREADABLE }, 1), damaged: value };
  }
}
