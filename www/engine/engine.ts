// The workers that read, index and answer, as the app and the package's API both run them.

import type { Diagnostic, Preference, Rect } from '#wasm';
import { bytesOf } from '../base/failure.ts';
import { Queue, type TaskOptions } from '../base/queue.ts';
import { Remote, wasmModule } from '../base/remote.ts';
import type { Call, Peer } from '../base/rpc.ts';
import { EncoderPool, type EncoderStatus } from './encoder/pool.ts';
import type { LibraryApi } from './library/worker.ts';
import { Recogniser } from './ocr/recogniser.ts';
import type { Scan } from './ocr/worker.ts';
import { Parser } from './pdf/parser.ts';
import { Renderer } from './pdf/renderer.ts';
import type { Source } from './pdf/worker.ts';

/** How long a question waits for the encoder before words and structure decide alone. */
const QUERY_SECONDS = 20;
/** A picture for a model goes before any page of the viewer. */
const PICTURE_PRIORITY = Number.MAX_SAFE_INTEGER;

type Of<Rest> = { id: string } & Rest;

/** A subclass says where the files are, and where results are kept. */
export abstract class Engine {
  readonly parser = new Parser();
  readonly renderer = new Renderer();
  readonly recogniser = new Recogniser(this.renderer);
  readonly encoder: EncoderPool;
  /** Documents take turns at these. */
  readonly #loading = new Queue([null]);
  readonly #encoding = new Queue([null]);

  /** What the library's worker calls. */
  readonly host = {
    read: async ({ id, job }: Of<{ job: Uint8Array }>, { signal, emit }: Call<Uint8Array>) =>
      this.parser.read({ source: await this.source(id), job }, emit, this.#turn(id, signal)),
    recognise: async ({ id, ...scan }: Of<Scan>, { signal }: Call) =>
      this.recogniser.read(await this.source(id), scan, this.#turn(id, signal)),
    encoder: (_: null) => this.encoder.info(),
    encodePassages: ({ id, texts }: Of<{ texts: string[] }>, { signal }: Call) =>
      this.#encoding.run(
        () => this.encoder.encode(texts, 'passage', signal),
        this.#turn(id, signal),
      ),
    encodeQueries: (texts: string[], { signal }: Call) => {
      const deadline = AbortSignal.timeout(QUERY_SECONDS * 1000);
      return this.encoder.encode(texts, 'query', AbortSignal.any([signal, deadline]));
    },
    recall: ({ id, name }: Of<{ name: string }>, { signal }: Call) => {
      const read = () => this.recall(id, name).then((kept) => kept && bytesOf(kept));
      return this.#loading.run(read, this.#turn(id, signal));
    },
    keep: ({ id, name, value }: Of<{ name: string; value: Blob }>) => this.retain(id, name, value),
    picture: async (
      { id, ...part }: Of<{ page: number; region: Rect | undefined }>,
      call: Call,
    ) => {
      const turn = { signal: call.signal, priority: () => PICTURE_PRIORITY };
      return this.renderer.draw('picture', { source: await this.source(id), ...part }, turn);
    },
  };

  readonly library = new Remote<LibraryApi>('library-worker.js', {
    api: this.host,
    prepare: (peer) => this.#prepare(peer),
  });

  constructor(private backend: Preference) {
    this.encoder = new EncoderPool({ backend, onStatus: (status) => this.onEncoder(status) });
  }

  abstract source(id: string): Promise<Source>;
  protected abstract recall(id: string, name: string): Promise<Blob | undefined>;
  protected abstract retain(id: string, name: string, value: Blob): Promise<void>;
  /** The documents that can be asked. */
  protected abstract ready(): readonly { id: string; name: string }[];

  /** Work on a document with a higher one goes first. */
  protected priority(_id: string): number {
    return 0;
  }
  protected onEncoder(_status: EncoderStatus): void {}
  /** The arithmetic does not run where it was wanted. */
  protected onBackend(_warning: Diagnostic): void {}

  /** Moves the arithmetic to another back end. */
  useBackend(backend: Preference): void {
    this.backend = backend;
    this.encoder.setBackend(backend);
    if (this.library.isRunning) this.#chooseBackend(this.library);
  }

  /** Ends every worker. */
  close(): void {
    const readers = [...this.parser.workers.resources, ...this.recogniser.workers.resources];
    for (const worker of [this.library, ...readers]) worker.stop();
    this.renderer.releaseFiles();
    this.encoder.dispose();
  }

  #turn(id: string, signal: AbortSignal): TaskOptions {
    return { signal, priority: () => this.priority(id) };
  }

  #chooseBackend(library: Pick<Peer<LibraryApi>, 'call'>): void {
    library
      .call('setBackend', this.backend)
      .then((warning) => warning && this.onBackend(warning))
      .catch(() => {});
  }

  /** A worker that replaces a crashed one gets every document that was ready. */
  async #prepare(peer: Peer<LibraryApi>): Promise<void> {
    await peer.call('start', await wasmModule());
    // Until it has chosen, the worker uses the CPU.
    this.#chooseBackend(peer);
    for (const { id, name } of this.ready()) {
      const index = await this.recall(id, 'index');
      if (index) await peer.call('load', { id, name, index });
    }
  }
}
