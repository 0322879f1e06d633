// IndexedDB, behind a write-back buffer: what storage refuses stays readable for as long as the
// tab lives, and is tried again. Every write is one transaction, so none is ever half made.

import type { IDBPDatabase } from 'idb';
import { asBytes, asWritten } from './blobs.ts';
import { Connection, type Fault, isDropped, isNamed } from './connection.ts';
import type { Original } from './original.ts';
import {
  APP_NAME,
  type Entry,
  OWNER_TABLE,
  ownerOf,
  TABLES,
  type Table,
  type Tables,
} from './schema.ts';

const RETRY_MS = 10_000;
const WORK: readonly Table[] = ['files', 'turns', 'notes', 'grids', 'cells'];
const UNUSED_KEY = 'probe';

/** Keys that another tab wrote or removed. */
export interface Change {
  readonly table: Table;
  readonly prefix: string;
}

export interface DatabaseEvents {
  /** Called after every write, with what keeps anything from being saved. */
  readonly onWritten: (fault: Fault | null) => void;
  readonly onChangeElsewhere: (changes: readonly Change[]) => void;
}

/** A `new` entry makes its owner; a `secret` is never written. */
type Buffered = Entry & { readonly mode: 'new' | 'update' | 'secret' };

const range = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

export class Database {
  readonly #buffer = new Map<string, Buffered>();
  readonly #channel = new BroadcastChannel(APP_NAME);
  readonly #connection = new Connection((fault) => this.#report(fault));
  /** What other tabs have written, and this one has yet to read. */
  readonly #unfollowed: Change[] = [];
  #fault: Fault | null = null;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(private readonly events: DatabaseEvents) {
    this.#channel.onmessage = ({ data }) => {
      this.#unfollowed.push(...data);
      void this.#follow();
    };
  }

  async get<T extends Table>(table: T, key: string): Promise<Tables[T] | undefined> {
    const buffered = this.#buffer.get(`${table}/${key}`)?.value;
    return buffered ?? asWritten(await this.#read((connection) => connection.get(table, key)));
  }

  /** A document's file, without a handle to what is stored. */
  async original(id: string, size: number): Promise<Original | undefined> {
    const buffered = this.#buffer.get(`files/${id}`);
    if (buffered?.table === 'files') return buffered.value;
    return this.#read(async (connection) =>
      (await connection.count('files', id)) ? { database: connection.name, id, size } : undefined,
    );
  }

  /** The entries whose keys start with `prefix`. */
  async list<T extends Table>(table: T, prefix = ''): Promise<Map<string, Tables[T]>> {
    const before = this.#buffered(table, prefix);
    const stored = await this.#read((connection) => {
      const { store } = connection.transaction(table);
      return Promise.all([store.getAllKeys(range(prefix)), store.getAll(range(prefix))]);
    });
    const [keys, values] = stored ?? [[], []];
    const found = new Map(keys.map((key, index) => [String(key), asWritten(values[index])]));
    for (const { key, value } of [...before, ...this.#buffered(table, prefix)]) {
      found.set(key, value);
    }
    return found;
  }

  /** Whether the entry exists only in this tab. */
  isBuffered(table: Table, key: string): boolean {
    return this.#buffer.has(`${table}/${key}`);
  }

  /** Whether closing the tab now would lose a file, a note or part of a conversation or grid. */
  get hasUnsavedWork(): boolean {
    const isWork = ({ table, mode }: Buffered) => mode !== 'secret' && WORK.includes(table);
    return [...this.#buffer.values()].some(isWork);
  }

  /** Resolves once storage has taken or refused everything that was written before. */
  async settled(): Promise<void> {
    await this.#writing;
  }

  /** Stores an owner together with its entries. They can be read at once. */
  create(...entries: Entry[]): Promise<void> {
    return this.#write(entries, 'new');
  }

  /** Stores an entry, unless its owner has been removed. It can be read at once. */
  put(entry: Entry, { secret = false } = {}): Promise<void> {
    const unsaved = this.#buffer.get(`${entry.table}/${entry.key}`)?.mode === 'new';
    return this.#write([entry], secret ? 'secret' : unsaved ? 'new' : 'update');
  }

  /** Removes the entries whose keys start with `prefix`, and reports whether storage did. */
  remove(tables: readonly Table[], prefix: string): Promise<boolean> {
    for (const entry of tables.flatMap((table) => this.#buffered(table, prefix))) {
      this.#unbuffer(entry);
    }
    return this.#inTurn(async () => {
      const removed = await this.#attempt(async (connection) => {
        const transaction = connection.transaction(tables, 'readwrite');
        const removals = tables.map((table) =>
          transaction.objectStore(table).delete(range(prefix)),
        );
        await Promise.all([transaction.done, ...removals]);
        this.#channel.postMessage(tables.map((table) => ({ table, prefix })));
      });
      // The room that this made may be enough for what was refused.
      await this.#flush(() => true);
      return removed || this.#fault === 'blocked' || this.#fault === 'cleared';
    });
  }

  /** Removes one entry unless, as it is stored at that very moment, it is to be kept. */
  async removeUnless<T extends Table>(
    table: T,
    key: string,
    isKept: (value?: Tables[T]) => unknown,
  ) {
    this.#buffer.delete(`${table}/${key}`);
    const remove = async (connection: IDBPDatabase) => {
      const { store, done } = connection.transaction(table, 'readwrite');
      await Promise.all([done, store.get(key).then((value) => isKept(value) || store.delete(key))]);
      this.#channel.postMessage([{ table, prefix: key }]);
    };
    await this.#inTurn(() => this.#attempt(remove));
  }

  #write(entries: readonly Entry[], mode: Buffered['mode']): Promise<void> {
    for (const entry of entries)
      this.#buffer.set(`${entry.table}/${entry.key}`, { ...entry, mode });
    const owners = new Set(entries.map(({ key }) => ownerOf(key)));
    return this.#inTurn(() => this.#flush(({ key }) => owners.has(ownerOf(key))));
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#writing.then(work);
    this.#writing = result.catch(() => {});
    return result;
  }

  /** Writes each owner's entries together, and the user's data before what derives from it. */
  async #flush(chosen: (entry: Buffered) => boolean): Promise<void> {
    const due = () => [...this.#buffer.values()].filter(({ mode }) => mode !== 'secret');
    for (const derived of [false, true]) {
      const entries = due().filter((e) => chosen(e) && (e.table === 'derived') === derived);
      for (const [owner, group] of Map.groupBy(entries, ({ key }) => ownerOf(key))) {
        if (derived && this.#buffer.get(`documents/${owner}`)?.mode === 'new') continue;
        if (await this.#attempt((connection) => this.#commit(connection, owner, group))) {
          for (const entry of group) this.#unbuffer(entry);
        }
      }
    }
    if (this.#fault === 'full' && due().length === 0) this.#fault = null;
    this.#report(this.#fault);
    if (this.#fault === 'full') await this.#recount();
  }

  #report(fault: Fault | null): void {
    this.#fault = this.#connection.ended ?? fault;
    this.events.onWritten(this.#fault);
    if (!fault || this.#connection.ended) return;
    // Room may come from outside, and browsers give back a deleted file's room only later.
    this.#retry ??= setTimeout(async () => {
      this.#retry = undefined;
      if ((await this.#follow()) && this.#fault === 'unreachable') this.#fault = null;
      await this.#inTurn(() => this.#flush(() => true));
    }, RETRY_MS);
  }

  /** False if storage cannot be read, when a change would look like a removal and so must wait. */
  async #follow(): Promise<boolean> {
    const isReadable =
      (await this.#read((connection) => connection.count('settings'))) !== undefined;
    if (isReadable) this.events.onChangeElsewhere(this.#unfollowed.splice(0));
    return isReadable;
  }

  /** In a private window, Chromium counts the room in use anew only a while after a write succeeds. */
  async #recount(): Promise<void> {
    await this.#attempt(async (connection) => {
      await connection.put('derived', '.', UNUSED_KEY);
      await connection.delete('derived', UNUSED_KEY);
    });
  }

  async #commit(connection: IDBPDatabase, owner: string, group: Buffered[]): Promise<void> {
    const values = group.map(({ value }) => value);
    await this.#transact(connection, owner, group, values).catch(async (thrown) => {
      if (!isNamed(thrown, 'UnknownError', 'DataCloneError')) throw thrown;
      await this.#transact(connection, owner, group, await Promise.all(values.map(asBytes)));
    });
    this.#channel.postMessage(group.map(({ table, key }) => ({ table, prefix: key })));
  }

  async #transact(connection: IDBPDatabase, owner: string, group: Buffered[], values: unknown[]) {
    const transaction = connection.transaction(TABLES, 'readwrite');
    const write = async () => {
      for (const [at, { table, key, mode }] of group.entries()) {
        const owners = transaction.objectStore(OWNER_TABLE[table]);
        if (mode === 'new' || (await owners.count(owner)) > 0) {
          await transaction.objectStore(table).put(values[at], key);
        }
      }
    };
    await Promise.all([transaction.done, write()]).catch((thrown) => {
      throw transaction.error ?? thrown;
    });
  }

  async #attempt(write: (connection: IDBPDatabase) => Promise<void>): Promise<boolean> {
    try {
      await this.#connection.use(write);
      return true;
    } catch (thrown) {
      // A full disk goes by several names, and whatever the cause, the remedies are the same.
      this.#fault = this.#connection.ended ?? (isDropped(thrown) ? 'unreachable' : 'full');
      return false;
    }
  }

  #read<Value>(read: (connection: IDBPDatabase) => Promise<Value>): Promise<Value | undefined> {
    return this.#connection.use(read).catch(() => void this.#report('unreachable'));
  }

  #buffered(table: Table, prefix: string): Buffered[] {
    return [...this.#buffer.values()].filter((e) => e.table === table && e.key.startsWith(prefix));
  }

  /** A newer value under the same key stays. */
  #unbuffer(entry: Buffered): void {
    const name = `${entry.table}/${entry.key}`;
    if (this.#buffer.get(name) === entry) this.#buffer.delete(name);
  }
}
