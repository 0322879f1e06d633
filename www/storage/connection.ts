// The connection to this copy's database. Browsers drop one at will, so it is opened again.

import { type IDBPDatabase, openDB } from 'idb';
import { APP_NAME, addTables, FORMAT_VERSION, SHARED_NAME } from './schema.ts';

/** Why this tab is done with storage: `superseded` by a newer release, or left `outdated`. */
type Ending = 'blocked' | 'cleared' | 'outdated' | 'superseded';

/** Why storage does not take writes. Those that are not an ending may pass. */
export type Fault = Ending | 'full' | 'unreachable';

export function isNamed(thrown: unknown, ...names: string[]): boolean {
  return thrown instanceof DOMException && names.includes(thrown.name);
}

/** Safari drops the connection of a tab in the background, and may tell only by these errors. */
export function isDropped(thrown: unknown): boolean {
  return isNamed(thrown, 'InvalidStateError', 'UnknownError');
}

/** Rejects with an `AbortError` if the database has been cleared, and does not bring it back. */
export function reopen(name: string): Promise<IDBPDatabase> {
  return openDB(name, FORMAT_VERSION, {
    upgrade(_database, _from, _to, transaction) {
      transaction.done.catch(() => {});
      transaction.abort();
    },
  });
}

export class Connection {
  ended: Ending | null = null;
  #name = APP_NAME;
  #current = this.#open();

  constructor(private readonly onEnded: (ending: Ending) => void) {}

  /** Runs a transaction, and once more on a new connection if the old one has been dropped. */
  async use<Result>(work: (database: IDBPDatabase) => Promise<Result>): Promise<Result> {
    const used = this.#current;
    const database = await used.catch(() => null);
    try {
      if (database) return await work(database);
    } catch (thrown) {
      // A transaction that was running when it was dropped is only told that it was aborted.
      if (!isDropped(thrown) && !isNamed(thrown, 'AbortError')) throw thrown;
      database?.close();
    }
    if (this.#current === used && !this.ended) this.#current = this.#reopen();
    return work(await this.#current);
  }

  async #open(): Promise<IDBPDatabase> {
    let ending: Ending = 'blocked';
    try {
      // Nothing is to be reported before the constructor has returned.
      await Promise.resolve();
      const names = (await indexedDB.databases()).map(({ name }) => name);
      if (names.includes(SHARED_NAME) && !names.includes(APP_NAME)) {
        ending = 'outdated';
        const { inherit } = await import('./version1.ts');
        if (await inherit()) this.#name = SHARED_NAME;
      }
      return this.#watched(await openDB(this.#name, FORMAT_VERSION, { upgrade: addTables }));
    } catch (thrown) {
      this.#end(isNamed(thrown, 'VersionError') ? 'superseded' : ending);
      throw thrown;
    }
  }

  async #reopen(): Promise<IDBPDatabase> {
    try {
      return this.#watched(await reopen(this.#name));
    } catch (thrown) {
      if (isNamed(thrown, 'VersionError')) this.#end('superseded');
      if (isNamed(thrown, 'AbortError')) this.#end('cleared');
      throw thrown;
    }
  }

  #watched(database: IDBPDatabase): IDBPDatabase {
    database.onversionchange = ({ newVersion }) => {
      database.close();
      this.#end(newVersion === null ? 'cleared' : 'superseded');
    };
    // Opening it again tells whether the library went with it.
    database.onclose = () => this.use((each) => each.count('settings')).catch(() => {});
    return database;
  }

  #end(ending: Ending): void {
    this.ended = ending;
    this.onEnded(ending);
  }
}
