// The library's documents: adding, changing and removing them, in the state and in storage.

import type { Diagnostic, IndexSummary } from '#wasm';
import { diagnose } from '../base/failure.ts';
import type { Original } from '../storage/original.ts';
import type { DocumentId, DocumentRecord } from '../storage/records.ts';
import { derivedKey } from '../storage/schema.ts';
import { Indexer } from './indexer.ts';
import { setBookmark } from './preferences.ts';
import { profileOf } from './profile.ts';
import type { Services } from './services.ts';
import type { LibraryDocument } from './types.ts';

const UNREAD = {
  status: 'waiting',
  error: null,
  busy: true,
  progress: null,
  unread_pages: 0,
  family: null,
  has_vectors: false,
  warnings: [],
} as const;

const UNKNOWN = { title: null, facts: undefined };

export class Documents {
  readonly #indexer: Indexer;
  /** Each document as it is stored. The state has more, and may have a secret title. */
  readonly #records = new Map<DocumentId, DocumentRecord>();
  /** The files that came in this tab and have yet to prove that they are PDFs. */
  readonly #untried = new Set<DocumentId>();

  constructor(private readonly services: Services) {
    this.#indexer = new Indexer(services, {
      onIndexed: (id, summary, afterOcr) => this.#indexed(id, summary, afterOcr),
      onFailed: (id, error) => this.#failed(id, error),
    });
  }

  /** Every document, as it is stored. */
  get records(): DocumentRecord[] {
    return [...this.#records.values()];
  }

  /** Brings the documents whose ids start with `prefix` into line with storage. */
  async load(prefix = ''): Promise<void> {
    const stored = await this.services.database.list('documents', prefix);
    for (const id of this.#records.keys()) {
      if (id.startsWith(prefix) && !stored.has(id)) this.#forget(id);
    }
    for (const record of [...stored.values()].sort((a, b) => a.added - b.added)) {
      if (this.#records.has(record.id)) this.#apply(record);
      else this.#list(record);
    }
  }

  /** Null, with a notice, for a file that cannot be added. */
  async add(file: File): Promise<DocumentId | null> {
    const { store, parser, files } = this.services;
    try {
      await parser.checkSize(file.size);
      const id = await files.call('identify', file);
      const twin = store.document(id);
      if (twin) await this.#addAgain(twin, file);
      else this.#addNew(id, file);
      return id;
    } catch (thrown) {
      store.report(diagnose(thrown), file.name, 'refused');
      return null;
    }
  }

  /** Resolves when storage has taken or refused it. Reading begins at once. */
  insert(record: DocumentRecord, file: Blob): Promise<void> {
    const saving = this.services.database.create(
      { table: 'documents', key: record.id, value: record },
      { table: 'files', key: record.id, value: file },
    );
    this.#list(record);
    return saving;
  }

  /** Null if the browser has lost the file, or any of it. */
  async wholeFile(id: DocumentId): Promise<Original | null> {
    const { database, files, store } = this.services;
    const original = await database.original(id, store.document(id)?.size ?? 0);
    try {
      return original && (await files.call('identify', original)) === id ? original : null;
    } catch (thrown) {
      if (['storage', 'io'].includes(diagnose(thrown).code)) return null;
      throw thrown;
    }
  }

  /** Stores a document's file again if it is lost, and reports whether it was. */
  async mend(id: DocumentId, file: Blob): Promise<boolean> {
    if (await this.wholeFile(id)) return false;
    await this.services.database.put({ table: 'files', key: id, value: file });
    this.#release(id);
    this.services.store.setDocument(id, UNREAD);
    this.resume(id);
    return true;
  }

  async change(id: DocumentId, changes: Partial<DocumentRecord>): Promise<void> {
    const record = this.#records.get(id);
    if (!record) return;
    const value = { ...record, ...changes };
    this.#apply(value);
    await this.services.database.put({ table: 'documents', key: id, value });
  }

  /** Takes the corrections of an export's copy, if the user has made none here. */
  async adopt({ id, corrections }: DocumentRecord): Promise<void> {
    if (corrections && !this.#records.get(id)?.corrections) await this.change(id, { corrections });
  }

  /** False if storage still has it. */
  remove(id: DocumentId): Promise<boolean> {
    this.#forget(id);
    return this.services.database.remove(['documents', 'files', 'derived', 'notes'], id);
  }

  unlock(id: DocumentId, password: string, remember: boolean): void {
    if (this.services.store.document(id)?.status !== 'locked') return;
    this.services.passwords.set(id, { password, remember });
    this.services.store.setDocument(id, UNREAD);
    this.#indexer.start(id);
  }

  /** Locks a document, and removes all that was read from it. False if storage still has that. */
  async forgetPassword(id: DocumentId): Promise<boolean> {
    const { database, passwords, store } = this.services;
    this.#release(id);
    passwords.delete(id);
    store.setDocument(id, { ...UNREAD, remembered: false, ...UNKNOWN });
    // The password goes last, so that an interruption leaves something to forget again.
    await this.change(id, UNKNOWN);
    const isRemoved = await database.remove(['derived'], derivedKey.all(id));
    this.resume(id);
    return isRemoved;
  }

  /** Reads the file again, scans too. What was read before serves until it is replaced. */
  async reread(id: DocumentId): Promise<void> {
    this.services.store.setDocument(id, UNREAD);
    await this.change(id, { ocr_stopped: false });
    this.resume(id, { afresh: true });
  }

  /** Takes up a document's work from what is stored. */
  resume(id: DocumentId, { afresh = false } = {}): void {
    const record = this.#records.get(id);
    if (!record) return;
    this.services.store.setDocument(id, { ocr_stopped: record.ocr_stopped });
    this.#indexer.start(id, afresh);
  }

  /** Resolves once a document has the vectors by which any language finds it, or will not have. */
  async encodeForAnyLanguage(id: DocumentId): Promise<void> {
    const { store } = this.services;
    const { busy, multilingual, family } = store.document(id) ?? {};
    if (!family) return;
    store.setDocument(id, { multilingual: true, has_vectors: false });
    const isUnderWay = busy && (multilingual || family === 'multilingual');
    if (!isUnderWay) this.#indexer.start(id);
    await store.until(() => !store.document(id)?.busy || store.document(id)?.has_vectors === true);
  }

  #addNew(id: DocumentId, file: File): void {
    const { name, size } = file;
    const last = this.services.store.state.documents.at(-1);
    const added = Math.max(Date.now(), (last?.added ?? 0) + 1);
    const unopened = { selected: true, ocr_stopped: false, title: null, page_count: 0 };
    this.#untried.add(id);
    void this.insert({ id, name, size, added, ...unopened }, file);
  }

  async #addAgain({ id, name, status, selected }: LibraryDocument, file: File): Promise<void> {
    const isRestored = await this.mend(id, file);
    const where = `${isRestored ? 'restored to' : 'already in'} the library`;
    const as = name === file.name ? '' : ` as ${name}`;
    this.services.store.notify('info', `${file.name} is ${where}${as}.`, null, 'known');
    if (!selected) void this.change(id, { selected: true });
    if (status === 'failed' && !isRestored) await this.reread(id);
  }

  #list(record: DocumentRecord): void {
    const { store } = this.services;
    this.#records.set(record.id, record);
    const unasked = { revision: 0, saved: true, remembered: false, multilingual: false };
    const { renamed, corrections } = record;
    const document = { ...record, renamed, corrections, ...UNREAD, ...unasked };
    const documents = [...store.state.documents, document].sort((a, b) => a.added - b.added);
    store.set({ documents });
    this.#indexer.start(record.id);
    void this.#notePassword(record.id);
  }

  #apply(record: DocumentRecord): void {
    const { store, library } = this.services;
    const { id, name, selected, renamed, corrections } = record;
    const before = this.#records.get(id);
    this.#records.set(id, record);
    store.setDocument(id, { name, selected, renamed, corrections });
    if (corrections !== before?.corrections) this.#correct(id);
    // A worker that fails here is replaced by one that is given the new name.
    if (name !== before?.name) library.call('rename', { id, name }).catch(() => {});
    if (record.ocr_stopped !== before?.ocr_stopped) this.resume(id);
  }

  /** Tells the engine what the user says a document is. */
  #correct(id: DocumentId): void {
    const document = this.services.store.document(id);
    const profile = document?.corrections && profileOf(document);
    this.services.library.call('correct', { id, profile }).catch(() => {});
  }

  #forget(id: DocumentId): void {
    const { files, store, passwords } = this.services;
    this.#release(id);
    files.stopWhenIdle();
    this.#records.delete(id);
    this.#untried.delete(id);
    passwords.delete(id);
    setBookmark(id, null);
    const { documents, opened } = store.state;
    store.set({
      documents: documents.filter((document) => document.id !== id),
      opened: opened?.id === id ? null : opened,
    });
  }

  #release(id: DocumentId): void {
    const { library, renderer } = this.services;
    this.#indexer.cancel(id);
    renderer.releaseFiles();
    renderer.forgive(id);
    library.call('remove', id).catch(() => {});
  }

  async #notePassword(id: DocumentId): Promise<void> {
    const remembered = (await this.services.derived(derivedKey.password(id))) !== undefined;
    this.services.store.setDocument(id, { remembered });
  }

  #indexed(id: DocumentId, summary: IndexSummary, afterOcr: boolean): void {
    const { profile, page_count, awaiting_ocr, family, warnings } = summary;
    const { title = null, ...facts } = profile;
    const { store } = this.services;
    const before = store.document(id);
    if (!before) return;
    this.#untried.delete(id);
    const wasReady = before.status === 'ready';
    const isNewText = afterOcr || !wasReady || before.unread_pages !== awaiting_ocr.length;
    store.setDocument(id, {
      status: 'ready',
      error: null,
      title,
      facts,
      page_count,
      unread_pages: awaiting_ocr.length,
      family,
      has_vectors: before.multilingual ? summary.is_multilingual : summary.has_vectors,
      warnings,
      revision: before.revision + Number(isNewText),
      progress: wasReady ? before.progress : null,
    });
    if (!wasReady) void this.#notePassword(id);
    if (before.corrections) this.#correct(id);
    const known = { page_count, ...(this.services.isSecret(id) ? UNKNOWN : { title, facts }) };
    const record = this.#records.get(id);
    if (JSON.stringify({ ...record, ...known }) !== JSON.stringify(record))
      void this.change(id, known);
  }

  #failed(id: DocumentId, error: Diagnostic): void {
    const { store, passwords } = this.services;
    if (error.code === 'not_pdf' && this.#untried.has(id)) {
      store.report(error, store.document(id)?.name, 'refused');
      void this.remove(id);
    } else if (error.code === 'password_needed' || error.code === 'wrong_password') {
      passwords.delete(id);
      store.setDocument(id, { status: 'locked', error });
    } else {
      store.setDocument(id, { status: 'failed', error });
    }
  }
}
