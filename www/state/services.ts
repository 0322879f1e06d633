// What the parts of the reader share: the state, the database and the workers.

import type { Diagnostic, Family } from '#wasm';
import { Remote } from '../base/remote.ts';
import { Engine } from '../engine/engine.ts';
import type { EncoderStatus } from '../engine/models/encoder.ts';
import type { ReaderStatus } from '../engine/models/reader.ts';
import type { Source } from '../engine/pdf/worker.ts';
import type { Database } from '../storage/database.ts';
import { lostFile, type Original } from '../storage/original.ts';
import type { DocumentId } from '../storage/records.ts';
import { derivedKey } from '../storage/schema.ts';
import type { StorageApi } from '../storage/worker.ts';
import { profileOf } from './profile.ts';
import type { Store } from './store.ts';

export class Services extends Engine {
  readonly files = new Remote<StorageApi>('storage-worker.js', { idleSeconds: 10 });
  /** The passwords that the user has typed in this tab. */
  readonly passwords = new Map<DocumentId, { password: string; remember: boolean }>();
  /** The models whose failure the user has been told of. */
  readonly #told = new Set<'encoder' | 'reader'>();

  constructor(
    readonly store: Store,
    readonly database: Database,
  ) {
    super(store.state.settings.backend);
  }

  protected get readerUse() {
    return this.store.state.settings.reader;
  }

  /** Does as the settings say with the models that choose the quote. Their status tells the rest. */
  prepareReader(families: Iterable<Family> = this.families): void {
    for (const family of new Set(families)) this.loadReader(family).catch(() => {});
  }

  /** The same for a document that the user has seen, once its language is known. */
  async expectQuestions(id: DocumentId): Promise<void> {
    const document = () => this.store.document(id);
    await this.store.until(() => !document()?.busy || document()?.status === 'ready');
    const family = document()?.family;
    if (family && !this.families.has(family)) this.prepareReader([family]);
  }

  /** Whether a document needs a password and the user has not agreed to store its text. */
  isSecret(id: DocumentId): boolean {
    return this.passwords.get(id)?.remember === false;
  }

  async original(id: DocumentId): Promise<Original> {
    const original = await this.database.original(id, this.store.document(id)?.size ?? 0);
    if (!original) throw lostFile();
    return original;
  }

  async source(id: DocumentId): Promise<Source> {
    const [file, stored] = await Promise.all([
      this.original(id),
      this.derived(derivedKey.password(id)),
    ]);
    return { id, file, password: this.passwords.get(id)?.password ?? (await stored?.text()) };
  }

  derived(key: string): Promise<Blob | undefined> {
    return this.database.get('derived', key);
  }

  /** Keeps what was made from a document: for a secret one, only in this tab. */
  keep(id: DocumentId, key: string, value: Blob): Promise<void> {
    return this.database.put({ table: 'derived', key, value }, { secret: this.isSecret(id) });
  }

  protected recall(id: DocumentId, name: string): Promise<Blob | undefined> {
    return this.derived(`${id}/${name}`);
  }

  protected retain(id: DocumentId, name: string, value: Blob): Promise<void> {
    return this.keep(id, `${id}/${name}`, value);
  }

  protected ready() {
    const ready = this.store.state.documents.filter(({ status }) => status === 'ready');
    return ready.map((each) => ({ ...each, profile: each.corrections && profileOf(each) }));
  }

  /** The document that the user is looking at goes first, and then the oldest. */
  protected override priority(id: DocumentId): number {
    const { opened, documents } = this.store.state;
    return opened?.id === id ? 1 : -documents.findIndex((document) => document.id === id);
  }

  protected override onEncoder(encoder: EncoderStatus): void {
    this.#tell('encoder', encoder);
    this.store.set({ encoder });
  }

  protected override onReader(reader: ReaderStatus): void {
    this.#tell('reader', reader);
    this.store.set({ reader });
  }

  protected override onBackend({ message, hint }: Diagnostic): void {
    this.store.notify('info', message, hint);
  }

  /** Each question tries again, and a fault that stays is told once. */
  #tell(model: 'encoder' | 'reader', { phase, error }: EncoderStatus | ReaderStatus): void {
    if (error && !this.#told.has(model)) this.store.report(error);
    if (error) this.#told.add(model);
    else if (phase === 'ready') this.#told.delete(model);
  }
}
