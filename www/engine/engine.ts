// The workers that read, index and answer, as the app and the package's API both run them.

import type { Diagnostic, Family, Pair, Preference, Profile, Question, Rect, Skill } from '#wasm';
import { unlessAborted } from '../base/abort.ts';
import { bytesOf } from '../base/failure.ts';
import { untilItWorks } from '../base/once.ts';
import { Queue, type TaskOptions } from '../base/queue.ts';
import { notLoaded, Remote, wasmModule } from '../base/remote.ts';
import type { Call, Peer } from '../base/rpc.ts';
import type { LibraryApi } from './library/worker.ts';
import type { EncoderStatus } from './models/encoder.ts';
import type { Models } from './models/models.ts';
import type { ReaderStatus, ReaderUse } from './models/reader.ts';
import { Recogniser } from './ocr/recogniser.ts';
import type { Scan } from './ocr/worker.ts';
import { Parser } from './pdf/parser.ts';
import { Renderer } from './pdf/renderer.ts';
import type { Source } from './pdf/worker.ts';

/** A picture for a model goes before any page of the viewer. */
const PICTURE_PRIORITY = Number.MAX_SAFE_INTEGER;

type Of<Rest> = { id: string } & Rest;
type Texts = { family: Family; texts: string[] };

interface Preparing {
  /** Gives a document its multilingual vectors. It never rejects. */
  readonly encode: (id: string) => Promise<unknown>;
  readonly onWait?: () => void;
  readonly signal: AbortSignal;
}

/** A subclass says where the files are, and where results are kept. */
export abstract class Engine {
  readonly parser = new Parser();
  readonly renderer = new Renderer();
  readonly recogniser = new Recogniser(this.renderer);
  #models: Models | undefined;
  /** The app's landing page does without them. */
  readonly #loadModels = untilItWorks(async () => {
    const { Models } = await import('./models/models.ts').catch(() => Promise.reject(notLoaded()));
    this.#models = new Models({
      backend: this.backend,
      onEncoder: (status) => this.onEncoder(status),
      onReader: (status) => this.onReader(status),
    });
    return this.#models;
  });
  /** Those whose reader has been asked for. */
  protected readonly families = new Set<Family>();
  /** Documents take turns at these. */
  readonly #loading = new Queue([null]);
  readonly #encoding = new Queue([null]);

  /** What the library's worker calls. */
  readonly host = {
    read: async ({ id, job }: Of<{ job: Uint8Array }>, { signal, emit }: Call<Uint8Array>) =>
      this.parser.read({ source: await this.source(id), job }, emit, this.#turn(id, signal)),
    recognise: async ({ id, ...scan }: Of<Scan>, { signal }: Call) =>
      this.recogniser.read(await this.source(id), scan, this.#turn(id, signal)),
    encoder: async (family: Family) => (await this.#encoder(family)).info(),
    encodePassages: ({ id, family, texts }: Of<Texts>, { signal }: Call) =>
      this.#encoding.run(
        async () => (await this.#encoder(family)).encode(texts, 'passage', signal),
        this.#turn(id, signal),
      ),
    encodeQueries: async ({ family, texts }: Texts, { signal }: Call) =>
      (await this.#loadModels()).encodeQueries(family, texts, signal),
    readPairs: async ({ skill, pairs }: { skill: Skill; pairs: Pair[] }, { signal }: Call) =>
      (await this.#loadModels()).read(skill, pairs, signal),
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

  constructor(private backend: Preference) {}

  protected abstract readonly readerUse: ReaderUse;
  abstract source(id: string): Promise<Source>;
  protected abstract recall(id: string, name: string): Promise<Blob | undefined>;
  protected abstract retain(id: string, name: string, value: Blob): Promise<void>;
  /** The documents that can be asked, with the profile of any that the user has corrected. */
  protected abstract ready(): readonly { id: string; name: string; profile?: Profile }[];

  /** Work on a document with a higher one goes first. */
  protected priority(_id: string): number {
    return 0;
  }
  protected onEncoder(_status: EncoderStatus): void {}
  protected onReader(_status: ReaderStatus): void {}
  /** The arithmetic does not run where it was wanted. */
  protected onBackend(_warning: Diagnostic): void {}

  /** Resolves once the models that choose the quote in a family's languages are ready, or will not be. */
  async loadReader(family: Family): Promise<ReaderStatus> {
    this.families.add(family);
    return (await this.#loadModels()).readers[family].load(this.readerUse);
  }

  /** Begins to ready what a question needs beyond English. Across languages, it waits for that. */
  async prepareFor(question: Question, { encode, onWait, signal }: Preparing): Promise<void> {
    const needs = await this.library.call('needs', question, { signal });
    const { family, crosses_languages, unencoded, awaited } = needs;
    if (family === 'english') return;
    const encoded = new Map(unencoded.map((id) => [id, encode(id)]));
    const models = Promise.allSettled([
      this.#loadModels().then((models) => models.warmUp(family)),
      this.loadReader(family),
    ]);
    if (!crosses_languages) return;
    onWait?.();
    await unlessAborted(Promise.all([models, ...awaited.map((id) => encoded.get(id))]), signal);
  }

  /** Moves the arithmetic to another back end. */
  useBackend(backend: Preference): void {
    this.backend = backend;
    this.#models?.setBackend(backend);
    if (this.library.isRunning) this.#chooseBackend(this.library);
  }

  /** Ends every worker. */
  close(): void {
    const readers = [...this.parser.workers.resources, ...this.recogniser.workers.resources];
    for (const worker of [this.library, ...readers]) worker.stop();
    this.renderer.releaseFiles();
    this.#models?.dispose();
  }

  async #encoder(family: Family) {
    return (await this.#loadModels()).encoder(family);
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
    for (const { id, name, profile } of this.ready()) {
      if (profile) await peer.call('correct', { id, profile });
      const index = await this.recall(id, 'index');
      if (index) await peer.call('load', { id, name, index });
    }
  }
}
