// Spreads encoding over workers: one on the GPU, or one for each spare core.

import type { Diagnostic, Encoded, Family, Preference, Processor, Role } from '#wasm';
import { diagnose } from '../../base/failure.ts';
import { untilItWorks } from '../../base/once.ts';
import { Queue, workerCount } from '../../base/queue.ts';
import { Remote } from '../../base/remote.ts';
import { fastestBuild } from './build.ts';
import { type Download, ModelFiles, type Piece } from './files.ts';
import type { ModelApi } from './worker.ts';

/** Each holds a copy of the model. */
const MOST_WORKERS = 6;
/** All workers but the first give their memory back after this long. */
const IDLE_SECONDS = 15;
/** Chunks are sized to take this long, which is the longest that a question waits for its turn. */
const CHUNK_MILLISECONDS = 300;
const CHUNK_CHARACTERS = { least: 500, first: 6000, most: 1_000_000 };

export interface EncoderStatus extends Download {
  readonly phase: 'downloading' | 'starting' | 'ready' | 'failed';
  readonly backend: 'cpu' | 'gpu' | null;
  /** The processor in use, for people. */
  readonly description: string;
  /** Why the CPU does work that was meant for the GPU. */
  readonly warning: Diagnostic | null;
  readonly error: Diagnostic | null;
}

/** `encoder.json`, as `flowreader export-encoder` writes it. */
export interface Manifest {
  readonly id: string;
  readonly english_only: boolean;
  readonly dimensions: number;
  readonly pieces: readonly Piece[];
  /** The encoder of other languages. Without one, this serves them all. */
  readonly multilingual?: Manifest;
}

interface Options {
  readonly family: Family;
  readonly backend: Preference;
  readonly onStatus: (status: EncoderStatus) => void;
  /** Awaited before each chunk of a document. */
  readonly giveWay: () => Promise<void>;
}

type Worker = Remote<ModelApi>;

const files = new ModelFiles<Manifest>(
  'encoder',
  ({ pieces, multilingual }) => [...pieces, ...(multilingual?.pieces ?? [])],
  { name: 'The model for search by meaning', hint: 'Questions still work, by keywords alone.' },
);

export const manifest = untilItWorks(() => files.manifest());

export class EncoderPool {
  readonly #parts = untilItWorks(async () => {
    const onProgress = (download: Download) =>
      this.#report({ phase: 'downloading', ...download, error: null });
    const fetching = files.fetch(this.options.family, [(await this.info()).pieces], onProgress);
    const [build, blobs] = await Promise.all([fastestBuild(), fetching]);
    this.#report({ phase: 'starting', error: null });
    return { ...build, model: new Blob(blobs) };
  });

  readonly #size = workerCount(MOST_WORKERS);
  /** It takes the questions, and is the only one that may use the GPU. */
  readonly #first = this.#worker(true);
  readonly #others = Array.from({ length: this.#size - 1 }, () => this.#worker(false));
  readonly #alone = new Queue([this.#first]);
  readonly #together = new Queue([this.#first, ...this.#others]);
  #backend: Preference;
  #chunk = CHUNK_CHARACTERS.first;
  #status: EncoderStatus = {
    phase: 'starting',
    loaded: 0,
    total: 0,
    backend: null,
    description: '',
    warning: null,
    error: null,
  };

  constructor(private readonly options: Options) {
    this.#backend = options.backend;
  }

  /** What the encoder is, without downloading it. */
  async info(): Promise<Manifest> {
    const first = await manifest();
    return (this.options.family === 'multilingual' && first.multilingual) || first;
  }

  /** Loads the encoder on first use. After a failure, the next call tries again. */
  async encode(texts: readonly string[], role: Role, signal: AbortSignal): Promise<Encoded> {
    try {
      const { id, english_only, dimensions } = await this.info();
      const values =
        role === 'query'
          ? await this.#call(this.#first, [...texts], role, signal)
          : await this.#spread(texts, dimensions, signal);
      return { encoder: id, english_only, dimensions, values };
    } catch (thrown) {
      const error = diagnose(thrown);
      const stopped = signal.aborted || error.code === 'cancelled';
      if (!stopped) this.#report({ phase: 'failed', error });
      throw thrown;
    }
  }

  /** Resolves once the encoder has loaded or failed to, which the status tells. */
  async warmUp(): Promise<void> {
    if (this.#status.phase === 'ready' || this.#status.phase === 'failed') return;
    await this.encode([''], 'query', new AbortController().signal).catch(() => {});
  }

  /** Work in progress carries on with the new back end. */
  setBackend(backend: Preference): void {
    if (backend === this.#backend) return;
    this.#backend = backend;
    this.#chunk = CHUNK_CHARACTERS.first;
    this.#first.stop();
    if (this.#status.backend) this.#first.warmUp();
  }

  dispose(): void {
    for (const worker of this.#together.resources) worker.stop();
  }

  async #spread(texts: readonly string[], dimensions: number, signal: AbortSignal) {
    const values = new Int8Array(texts.length * dimensions);
    const queue = () => (this.#status.backend === 'cpu' ? this.#together : this.#alone);
    let taken = 0;

    const encodeChunk = async (worker: Worker) => {
      const start = taken;
      let characters = 0;
      while (taken < texts.length && characters < this.#chunk) {
        characters += (texts[taken++]?.length ?? 0) + 1;
      }
      const chunk = texts.slice(start, taken);
      if (chunk.length === 0) return;
      const began = performance.now();
      values.set(await this.#call(worker, chunk, 'passage', signal), start * dimensions);
      this.#resize((characters * CHUNK_MILLISECONDS) / (performance.now() - began));
    };
    const drain = async (current: Queue<Worker>) => {
      while (taken < texts.length && current === queue()) {
        await this.options.giveWay();
        await current.run(encodeChunk, { signal });
      }
    };
    try {
      while (taken < texts.length) await Promise.all(queue().resources.map(() => drain(queue())));
    } finally {
      taken = texts.length;
    }
    return values;
  }

  /** By at most a factor of two, since one chunk's time may include a worker's start. */
  #resize(ideal: number): void {
    const { least, most } = CHUNK_CHARACTERS;
    this.#chunk = Math.max(least, this.#chunk / 2, Math.min(most, this.#chunk * 2, ideal));
  }

  /** A chunk outlives a change of back end, and one crash of its worker. */
  async #call(worker: Worker, texts: string[], role: Role, signal?: AbortSignal) {
    for (let crashes = 0; ; ) {
      const backend = this.#backend;
      try {
        const { values, processor } = await worker.call('encode', { texts, role }, { signal });
        if (worker === this.#first) this.#show(processor);
        return values;
      } catch (thrown) {
        const crashed = diagnose(thrown).code === 'crashed';
        if (signal?.aborted || (crashed ? ++crashes > 1 : backend === this.#backend)) throw thrown;
        if (crashed && this.#status.backend === 'gpu') this.setBackend('cpu');
      }
    }
  }

  #worker(isFirst: boolean): Worker {
    return new Remote<ModelApi>('model-worker.js', {
      idleSeconds: isFirst ? undefined : IDLE_SECONDS,
      prepare: async (peer) => {
        const backend = isFirst ? this.#backend : 'cpu';
        const setup = { ...(await this.#parts()), backend, workers: this.#size };
        const processor = await peer.call('loadEncoder', setup);
        if (isFirst) this.#show(processor);
      },
    });
  }

  #show({ gpu, description, warning }: Processor): void {
    const { phase, description: shown, warning: warned } = this.#status;
    if (phase === 'ready' && shown === description && warned?.message === warning?.message) return;
    const backend = gpu ? 'gpu' : 'cpu';
    this.#report({ phase: 'ready', backend, description, warning: warning ?? null, error: null });
  }

  #report(change: Partial<EncoderStatus>): void {
    this.#status = { ...this.#status, ...change };
    this.options.onStatus(this.#status);
  }
}
