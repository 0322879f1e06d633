// One run over a grid's cells. Each is a question to one document, and is kept as soon as it is done.

import type { Config } from '#wasm';
import { unlessAborted } from '../base/abort.ts';
import { diagnose } from '../base/failure.ts';
import { sentence } from '../conversation/attempt.ts';
import { withKey } from '../provider/keys.ts';
import type { DocumentId } from '../storage/records.ts';
import type { CellRecord } from '../storage/work.ts';
import type { Documents } from './documents.ts';
import { isComing, lackedBy } from './lacks.ts';
import type { Services } from './services.ts';

/** While the models read for one cell, the library's worker searches for another. */
const AT_ONCE = 3;

export interface Job {
  readonly document: DocumentId;
  readonly column: string;
  readonly question: string;
  /** What the user agreed to. A later change of the settings does not reach it. */
  readonly config: Config;
}

interface Events {
  readonly onCell: (cell: CellRecord) => void;
  readonly onProgress: (left: readonly Job[], done: number) => void;
  /** With the reason, if a failure ended it. */
  readonly onEnd: (error: string | null) => void;
}

export class Filling {
  /** Those that are not done, with what stops each one that has begun. */
  readonly #jobs = new Map<Job, AbortController | null>();
  readonly #ended = Promise.withResolvers<void>();
  #done = 0;

  constructor(
    private readonly services: Services,
    private readonly documents: Documents,
    private readonly events: Events,
  ) {}

  /** Resolves when the run has ended, in whatever way. */
  add(jobs: readonly Job[]): Promise<void> {
    for (const job of jobs) this.#jobs.set(job, null);
    this.#advance();
    return this.#ended.promise;
  }

  /** Gives up all other jobs. */
  keep(isWanted: (job: Job) => boolean, error: string | null = null): void {
    for (const [job, running] of this.#jobs) {
      if (isWanted(job)) continue;
      this.#jobs.delete(job);
      running?.abort();
    }
    this.#advance(error);
  }

  stop(error: string | null = null): void {
    this.keep(() => false, error);
  }

  #advance(error: string | null = null): void {
    const jobs = [...this.#jobs.keys()];
    if (jobs.length === 0) {
      this.events.onEnd(error);
      this.#ended.resolve();
      return;
    }
    // A document that is still opening holds up no other.
    const lateness = ({ document }: Job) =>
      Number(isComing(this.services.store.document(document)));
    const idle = jobs.filter((job) => !this.#jobs.get(job));
    const next = idle.toSorted((a, b) => lateness(a) - lateness(b));
    for (const job of next.slice(0, AT_ONCE - (jobs.length - idle.length))) void this.#run(job);
    this.events.onProgress(jobs, this.#done);
  }

  async #run(job: Job): Promise<void> {
    const controller = new AbortController();
    this.#jobs.set(job, controller);
    try {
      const cell = await this.#answer(job, controller.signal);
      if (controller.signal.aborted) return;
      if (cell) this.events.onCell(cell);
      this.#done++;
      this.keep((other) => other !== job);
    } catch (thrown) {
      // The next cell would fail in the same way, and with a model at a price.
      if (!controller.signal.aborted) this.stop(sentence(diagnose(thrown)));
    }
  }

  /** Null if the document turns out not to open. */
  async #answer(job: Job, signal: AbortSignal): Promise<CellRecord | null> {
    const { services } = this;
    const { document: id, column, question: text } = job;
    const document = () => services.store.document(id);
    await services.store.until(() => !isComing(document()), signal);
    const { status, family } = document() ?? {};
    if (status !== 'ready' || !family) return null;
    // A grid is kept, so it is worth the wait for the models that choose the quote.
    await unlessAborted(
      services.loadReader(family).catch(() => {}),
      signal,
    );
    const encode = (each: string) => this.documents.encodeForAnyLanguage(each);
    await services.prepareFor({ text, documents: [id] }, { encode, signal });
    const lacks = lackedBy([document() ?? []].flat());
    const { cell, model, lacked_reader } = await services.library.call(
      'cell',
      { id, text, config: withKey(job.config) },
      { signal },
    );
    return { ...cell, document: id, column, model, early: lacked_reader || lacks.length > 0 };
  }
}
