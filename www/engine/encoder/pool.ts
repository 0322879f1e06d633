// Spreads encoding over workers: one on the GPU, or one for each spare core.

import type { Diagnostic, Encoded, Preference, Processor, Role } from '#wasm';
import { diagnose } from '../../base/failure.ts';
import { Queue, workerCount } from '../../base/queue.ts';
import { Remote } from '../../base/remote.ts';
import { fastestBuild } from './build.ts';
import { fetchManifest, fetchModel } from './model.ts';
import type { EncoderApi } from './worker.ts';

/** Each holds a copy of the model. */
const MOST_WORKERS = 6;
/** All workers but the first give their memory back after this long. */
const IDLE_SECONDS = 15;
/** Chunks are sized to take this long, which is the longest that a question waits for its turn. */
const CHUNK_MILLISECONDS = 300;
const CHUNK_CHARACTERS = { least: 500, first: 6000, most: 1_000_000 };

export interface EncoderStatus {
  readonly phase: 'downloading' | 'starting' | 'ready' | 'failed';
  /** Bytes of the download. */
  readonly loaded: number;
  readonly total: number;
  readonly backend: 'cpu' | 'gpu' | null;
  /** The processor in use, for people. */
  readonly description: string;
  /** Why the CPU does work that was meant for the GPU. */
  readonly warning: Diagnostic | null;
  readonly error: Diagnostic | null;
}

type Worker = Remote<EncoderApi>;

export class EncoderPool {
  /** What the encoder is, without downloading it. */
  readonly info = untilItWorks(fetchManifest);

  readonly #parts = untilItWorks(async () => {
    const manifest = await this.info();
    const onProgress = (loaded: number) => {
      const step = (bytes: number) => Math.floor((100 * bytes) / manifest.bytes);
      if (loaded > 0 && step(loaded) === step(this.#status.loaded)) return;
      this.#report({ phase: 'downloading', loaded, total: manifest.bytes, error: null });
    };
    const [build, model] = await Promise.all([fastestBuild(), fetchModel(manifest, onProgress)]);
    this.#report({ phase: 'starting', error: null });
    return { ...build, model };
  });

  readonly #size = workerCount(MOST_WORKERS);
  /** It takes the questions, and is the only one that may use the GPU. */
  readonly #first = this.#worker(true);
  readonly #others = Array.from({ length: this.#size - 1 }, () => this.#worker(false));
  readonly #alone = new Queue([this.#first]);
  readonly #together = new Queue([this.#first, ...this.#others]);
  readonly #onStatus: (status: EncoderStatus) => void;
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

  constructor(options: { backend: Preference; onStatus: (status: EncoderStatus) => void }) {
    this.#backend = options.backend;
    this.#onStatus = options.onStatus;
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
    return new Remote<EncoderApi>('encoder-worker.js', {
      idleSeconds: isFirst ? undefined : IDLE_SECONDS,
      prepare: async (peer) => {
        const backend = isFirst ? this.#backend : 'cpu';
        const setup = { ...(await this.#parts()), backend, workers: this.#size };
        const processor = await peer.call('load', setup);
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
    this.#onStatus(this.#status);
  }
}

/** Remembers the result of `make`, but not its failure. */
function untilItWorks<Result>(make: () => Promise<Result>): () => Promise<Result> {
  let made: Promise<Result> | null = null;
  return () => {
    made ??= make().catch((thrown) => {
      made = null;
      throw thrown;
    });
    return made;
  };
}
