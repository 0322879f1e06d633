// The reader's models of one family, in workers that stay warm for as long as they are wanted.

import type { Diagnostic, Family, Pair, Preference, Reading, Skill } from '#wasm';
import { diagnose } from '../../base/failure.ts';
import { workerCount } from '../../base/queue.ts';
import { Remote } from '../../base/remote.ts';
import { fastestBuild } from './build.ts';
import { type Download, ModelFiles, type Piece, sizeOf } from './files.ts';
import { shares } from './shares.ts';
import type { ModelApi } from './worker.ts';

/** The larger comes first, so that the smaller fits in the memory that its file leaves. */
export const SKILLS: Record<Family, readonly Skill[]> = {
  english: ['point', 'judge'],
  multilingual: ['multilingual_judge'],
};
/** The most workers that hold each model. */
const COPIES: Record<Skill, number> = { point: 2, judge: 4, multilingual_judge: 4 };
/** A device with no more memory than this has one worker. */
const SMALL_GIGABYTES = 4;
/** How long a question waits for models that are on the device, and only have to start. */
const STARTING_SECONDS = 20;
/** About as much of a pair as is read. */
const PAIR_CHARACTERS = 1100;

/** When the models may be downloaded. With `auto`, unless the browser is set to save data. */
export type ReaderUse = 'auto' | 'always' | 'never';

export interface ReaderStatus extends Download {
  /** `withheld` saves data until the user agrees. */
  readonly phase: 'off' | 'withheld' | 'downloading' | 'starting' | 'ready' | 'failed';
  readonly error: Diagnostic | null;
}

interface Options {
  readonly family: Family;
  readonly backend: Preference;
  readonly onStatus: (status: ReaderStatus) => void;
  /** Settles when the network is free for so large a download. */
  readonly afterOthers: () => Promise<unknown>;
}

/** What only some browsers tell. */
const device: { deviceMemory?: number; connection?: { saveData?: boolean } } & Navigator =
  navigator;

const files = new ModelFiles<Record<Skill, Piece[]>>(
  'reader',
  (listed) => Object.values(listed).flat(),
  {
    name: 'The models that choose the quote',
    hint: 'Questions still work, with quotes chosen by their words.',
  },
);

export class ReaderPool {
  readonly #size = workerCount(
    (device.deviceMemory ?? Number.POSITIVE_INFINITY) > SMALL_GIGABYTES ? COPIES.judge : 1,
  );
  /** Only the first may use the GPU. */
  #workers: Remote<ModelApi>[] = [];
  readonly #isOnGpu: Partial<Record<Skill, boolean>> = {};
  #backend: Preference;
  #use: ReaderUse = 'never';
  #loading: { readonly controller: AbortController; readonly done: Promise<void> } | null = null;
  #status: ReaderStatus = { phase: 'off', loaded: 0, total: 0, error: null };
  /** Resolves when the status next changes. */
  #changed = Promise.withResolvers<void>();

  constructor(private readonly options: Options) {
    this.#backend = options.backend;
  }

  /** Loads the models or lets go of them, as `use` says. After a failure, it tries again. */
  async load(use: ReaderUse): Promise<ReaderStatus> {
    this.#use = use;
    if (use === 'never') this.dispose();
    else if (!this.#loading && !(this.#status.phase === 'withheld' && this.#savesData)) {
      const controller = new AbortController();
      this.#loading = { controller, done: this.#load(controller.signal) };
    }
    await this.#loading?.done;
    return this.#status;
  }

  /** Undefined unless its models are ready. It never waits for a download. */
  async read(skill: Skill, pairs: readonly Pair[], signal: AbortSignal) {
    const patience = new Promise((resolve) => {
      AbortSignal.timeout(STARTING_SECONDS * 1000).onabort = resolve;
    });
    if (this.#status.phase === 'starting') await Promise.race([this.#changed.promise, patience]);
    if (this.#status.phase !== 'ready') return undefined;

    const workers = this.#workers.slice(0, this.#isOnGpu[skill] ? 1 : COPIES[skill]);
    const cost = ({ question, text }: Pair) =>
      Math.min(question.length + text.length, PAIR_CHARACTERS);
    const readings = new Map<Pair, Reading | undefined>();
    const readShare = async (pairs: Pair[], at: number) => {
      const read = await workers[at]?.call('read', { skill, pairs }, { signal });
      for (const [index, pair] of pairs.entries()) readings.set(pair, read?.readings[index]);
      if (at === 0) this.#isOnGpu[skill] = read?.gpu;
    };
    try {
      await Promise.all(shares(pairs, workers.length, cost).map(readShare));
      return pairs.flatMap((pair) => readings.get(pair) ?? []);
    } catch (thrown) {
      if (diagnose(thrown).code === 'cancelled') return undefined;
      // The next question starts them again.
      if (this.#isOnGpu[skill]) this.#backend = 'cpu';
      this.#end({ phase: 'failed', error: diagnose(files.fault('stopped unexpectedly')) });
      return undefined;
    }
  }

  setBackend(backend: Preference): void {
    if (backend === this.#backend) return;
    this.#backend = backend;
    // A download carries on, and its workers get the new one.
    if (this.#workers.length === 0) return;
    this.dispose();
    void this.load(this.#use);
  }

  dispose(): void {
    this.#end({ phase: 'off', error: null });
  }

  get #savesData(): boolean {
    return this.#use === 'auto' && device.connection?.saveData === true;
  }

  async #load(signal: AbortSignal): Promise<void> {
    // Throwing is what ends a download that is no longer wanted.
    const report = (change: Partial<ReaderStatus>) => {
      signal.throwIfAborted();
      this.#report(change);
    };
    try {
      report({ phase: 'starting', error: null });
      const manifest = await files.manifest();
      const models = SKILLS[this.options.family].map((skill) => manifest[skill]);
      if (!(await files.areKept(models.flat()))) {
        const download = { loaded: 0, total: sizeOf(models.flat()) };
        signal.throwIfAborted();
        if (this.#savesData) return this.#end({ phase: 'withheld', ...download });
        report({ phase: 'downloading', ...download });
        await this.options.afterOthers();
      }
      const onProgress = (download: Download) => report({ phase: 'downloading', ...download });
      const blobs = await files.fetch(this.options.family, models, onProgress);
      // A question that waits for the start must not be woken by word of it.
      if (this.#status.phase !== 'starting') report({ phase: 'starting' });
      await this.#start(blobs, signal);
      report({ phase: 'ready' });
    } catch (thrown) {
      if (signal.aborted) return;
      const isOurs = diagnose(thrown).code === 'encoder';
      const error = diagnose(isOurs ? thrown : files.fault('could not be started'));
      this.#end({ phase: 'failed', error });
    }
  }

  async #start(models: readonly Blob[], signal: AbortSignal): Promise<void> {
    const build = await fastestBuild();
    signal.throwIfAborted();
    this.#workers = Array.from({ length: this.#size }, () => new Remote('model-worker.js'));
    const prepare = async (worker: Remote<ModelApi>, at: number) => {
      for (const [index, skill] of SKILLS[this.options.family].entries()) {
        const [model, workers] = [models[index], Math.min(this.#size, COPIES[skill])];
        if (!model || at >= workers) continue;
        const backend = at === 0 ? this.#backend : 'cpu';
        const { gpu } = await worker.call('loadReader', {
          ...build,
          skill,
          model,
          backend,
          workers,
        });
        if (at === 0) this.#isOnGpu[skill] = gpu;
      }
    };
    await Promise.all(this.#workers.map(prepare));
  }

  #end(change: Partial<ReaderStatus>): void {
    this.#loading?.controller.abort();
    this.#loading = null;
    for (const worker of this.#workers.splice(0)) worker.stop();
    this.#report(change);
  }

  #report(change: Partial<ReaderStatus>): void {
    this.#status = { ...this.#status, ...change };
    this.#changed.resolve();
    this.#changed = Promise.withResolvers();
    this.options.onStatus(this.#status);
  }
}
