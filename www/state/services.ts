// What the parts of the reader share: the state, the database and the workers.

import { Remote, wasmModule } from '../base/remote.ts';
import type { Peer } from '../base/rpc.ts';
import { EncoderPool } from '../engine/encoder/pool.ts';
import type { LibraryApi, LibraryHost } from '../engine/library/worker.ts';
import { Parser } from '../engine/pdf/parser.ts';
import { Renderer } from '../engine/pdf/renderer.ts';
import type { Source } from '../engine/pdf/worker.ts';
import type { Database } from '../storage/database.ts';
import { lostFile, type Original } from '../storage/original.ts';
import type { DocumentId } from '../storage/records.ts';
import { derivedKey } from '../storage/schema.ts';
import type { StorageApi } from '../storage/worker.ts';
import type { Store } from './store.ts';

/** How long a question waits for the encoder before words and structure decide alone. */
const QUERY_SECONDS = 20;
/** A picture for a model goes before any page of the viewer. */
const PICTURE_PRIORITY = Number.MAX_SAFE_INTEGER;

export class Services {
  readonly parser = new Parser();
  readonly renderer = new Renderer();
  readonly files = new Remote<StorageApi>('storage-worker.js', { idleSeconds: 10 });
  readonly library: Remote<LibraryApi>;
  readonly encoder: EncoderPool;
  /** The passwords that the user has typed in this tab. */
  readonly passwords = new Map<DocumentId, { password: string; remember: boolean }>();
  #toldOfEncoder = false;

  constructor(
    readonly store: Store,
    readonly database: Database,
  ) {
    const prepare = (peer: Peer<LibraryApi>) => this.#prepareLibrary(peer);
    this.library = new Remote('library-worker.js', { api: this.#host, prepare });
    this.encoder = new EncoderPool({
      backend: store.state.settings.backend,
      onStatus: (encoder) => {
        // Each question tries again, and a fault that stays is told once.
        if (encoder.error && !this.#toldOfEncoder) store.report(encoder.error);
        if (encoder.error || encoder.phase === 'ready')
          this.#toldOfEncoder = encoder.error !== null;
        store.set({ encoder });
      },
    });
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

  /** Moves the arithmetic to the back end that the settings name. */
  setBackend(): void {
    this.encoder.setBackend(this.store.state.settings.backend);
    if (this.library.isRunning) this.#chooseBackend(this.library);
  }

  #chooseBackend(library: Pick<Peer<LibraryApi>, 'call'>): void {
    library
      .call('setBackend', this.store.state.settings.backend)
      .then((warning) => warning && this.store.notify('info', warning.message, warning.hint))
      .catch(() => {});
  }

  readonly #host: LibraryHost = {
    encode: ({ texts, role }, { signal, emit }) => {
      const deadline = role === 'query' ? [AbortSignal.timeout(QUERY_SECONDS * 1000)] : [];
      const options = { signal: AbortSignal.any([signal, ...deadline]), onProgress: emit };
      return this.encoder.encode(texts, role, options);
    },
    picture: async ({ id, page, region }, { signal }) => {
      const job = { source: await this.source(id), page, region };
      return this.renderer.draw('picture', job, { signal, priority: () => PICTURE_PRIORITY });
    },
  };

  /** A worker that replaces a crashed one gets every document that was ready. */
  async #prepareLibrary(peer: Peer<LibraryApi>): Promise<void> {
    await peer.call('start', await wasmModule());
    // Until it has chosen, the worker uses the CPU.
    this.#chooseBackend(peer);
    for (const { id, name, status } of this.store.state.documents) {
      const index = status === 'ready' && (await this.derived(derivedKey.index(id)));
      if (index) await peer.call('load', { id, name, index });
    }
  }
}
