// Takes each document from its file to a finished index: text first, which makes it askable, then
// OCR and vectors. Every result is stored as it comes, so a job can be restarted at any moment.

import type { Diagnostic, IndexSummary } from '#wasm';
import { diagnose } from '../base/failure.ts';
import { Queue, workerCount } from '../base/queue.ts';
import { Recogniser } from '../engine/ocr/recogniser.ts';
import { Casualty } from '../engine/pdf/watched.ts';
import type { DocumentId } from '../storage/records.ts';
import { derivedKey } from '../storage/schema.ts';
import type { Services } from './services.ts';
import type { LibraryDocument, Progress } from './types.ts';

const PROGRESS_MS = 100;
/** OCR's results join the index after this many pages, and then each time that they have doubled. */
const FIRST_OCR_BATCH = 4;
/** A page for OCR is drawn after any that the user can see. */
const OCR_PRIORITY = Number.MIN_SAFE_INTEGER;

export interface IndexerEvents {
  /** The document can be asked, or its index has changed. */
  readonly onIndexed: (id: DocumentId, summary: IndexSummary) => void;
  readonly onFailed: (id: DocumentId, error: Diagnostic) => void;
}

/** What documents take turns at. */
class Stages {
  readonly loading = new Queue([null]);
  readonly encoding = new Queue([null]);
  readonly ocr = new Queue([null]);
  readonly recognisers = new Queue(Array.from({ length: workerCount(3) }, () => new Recogniser()));
}

export class Indexer {
  readonly #stages = new Stages();
  readonly #running = new Map<DocumentId, AbortController>();

  constructor(
    private readonly services: Services,
    private readonly events: IndexerEvents,
  ) {}

  /** Does whatever the document still needs, instead of what was being done to it. */
  start(id: DocumentId, afresh = false): void {
    this.cancel(id);
    if (afresh) {
      this.services.renderer.forgive(id);
      void this.services.database.remove(['derived'], derivedKey.index(id));
    }
    const controller = new AbortController();
    const { signal } = controller;
    this.#running.set(id, controller);
    new Job(id, signal, this.services, this.#stages, this.events)
      .run()
      .catch((thrown) => signal.aborted || this.events.onFailed(id, diagnose(thrown)))
      .finally(() => {
        if (signal.aborted) return;
        this.#running.delete(id);
        this.services.store.setDocument(id, { progress: null, busy: false });
      });
    this.services.store.setDocument(id, { progress: null, busy: true });
  }

  cancel(id: DocumentId): void {
    this.#running.get(id)?.abort();
    this.#running.delete(id);
  }
}

class Job {
  readonly #skipped = new Map<number, Diagnostic>();
  /** Faults of this job that the index does not record, since the next job may not meet them. */
  readonly #warnings: Diagnostic[] = [];
  #shownAt = Number.NEGATIVE_INFINITY;
  #summary!: IndexSummary;

  constructor(
    private readonly id: DocumentId,
    private readonly signal: AbortSignal,
    private readonly services: Services,
    private readonly stages: Stages,
    private readonly events: IndexerEvents,
  ) {}

  async run(): Promise<void> {
    const wasStored = await this.#loadStored();
    await this.#alone(async () => {
      if (!wasStored && !(await this.#loadStored())) await this.#read();
      // A document that is mostly text gains more from vectors than from its few scans.
      const { awaiting_ocr, page_count } = this.#summary;
      if (awaiting_ocr.length < page_count / 2) await this.#encode();
      await this.#recognise();
      await this.#encode();
    });
  }

  /** One tab works on a document at a time. The others load what it stores. */
  async #alone(work: () => Promise<void>): Promise<void> {
    const { id, signal, services } = this;
    const isShared = !services.isSecret(id) && services.store.state.storage.health !== 'blocked';
    if (isShared && navigator.locks)
      await navigator.locks.request(`flowreader ${id}`, { signal }, work);
    else await work();
  }

  /** False if there is no index, or only one that is damaged or from another release. */
  async #loadStored(): Promise<boolean> {
    const index = await this.services.derived(derivedKey.index(this.id));
    try {
      if (index) await this.#load(index);
      return index !== undefined;
    } catch (thrown) {
      if (['bad_stored_data', 'io'].includes(diagnose(thrown).code)) return false;
      throw thrown;
    }
  }

  async #load(index: Blob): Promise<void> {
    const { id, signal } = this;
    const load = () => {
      const name = this.#document?.name ?? '';
      return this.services.library.call('load', { id, name, index }, { signal });
    };
    this.#summary = await this.stages.loading.run(load, this.#turn);
    signal.throwIfAborted();
    this.#show();
  }

  #show(): void {
    const warnings = [...this.#summary.warnings, ...this.#warnings];
    this.events.onIndexed(this.id, { ...this.#summary, warnings });
  }

  /** Makes the index anew from the file and what OCR has read of it. */
  async #read(): Promise<void> {
    const { id, services } = this;
    const isFirst = this.#document?.status !== 'ready';
    let total = 0;
    const index = await services.parser.read(await services.source(id), {
      ...this.#turn,
      ocr: await this.#storedOcr(),
      skipped: this.#skipped,
      onOpened: (page_count) => {
        total = page_count;
        if (!isFirst) return;
        const progress: Progress = { stage: 'reading', done: 0, total };
        services.store.setDocument(id, { status: 'reading', error: null, page_count, progress });
      },
      onPage: (done) => isFirst && this.#progress({ stage: 'reading', done, total }),
    });
    await this.#replaceIndex(index);
  }

  async #replaceIndex(index: Blob): Promise<void> {
    const { id, services } = this;
    const typed = services.passwords.get(id);
    if (typed?.remember)
      void services.keep(id, derivedKey.password(id), new Blob([typed.password]));
    await Promise.all([services.keep(id, derivedKey.index(id), index), this.#load(index)]);
  }

  async #storedOcr(): Promise<Map<number, string>> {
    const prefix = derivedKey.ocr(this.id);
    const pages = new Map<number, string>();
    for (const [key, blob] of await this.services.database.list('derived', prefix)) {
      const tsv = await blob.text().catch(() => null);
      if (tsv !== null) pages.set(Number(key.slice(prefix.length)), tsv);
    }
    return pages;
  }

  async #recognise(): Promise<void> {
    const scans = this.#summary.awaiting_ocr;
    if (scans.length === 0) return;
    const stored = await this.#storedOcr();
    const left = scans.filter((page) => !stored.has(page));
    if (left.length < scans.length) await this.#read();
    if (left.length === 0 || this.#document?.ocr_stopped) return;

    const total = stored.size + left.length;
    let done = stored.size;
    this.#progress({ stage: 'ocr', done, total }, { now: true });
    const work = async () => {
      while (left.length > 0) {
        // A new index has no vectors, so one that has them is replaced only once.
        const size = this.#summary.encoder ? left.length : Math.max(FIRST_OCR_BATCH, done);
        await this.#recognisePages(left.splice(0, size), () => {
          this.#progress({ stage: 'ocr', done: ++done, total }, { now: true });
        });
        await this.#read();
      }
    };
    await this.stages.ocr.run(work, this.#turn).catch((thrown) => {
      this.#warn(thrown);
      // Only in this tab, so that it offers to resume and the next visit does.
      this.services.store.setDocument(this.id, { ocr_stopped: true });
    });
  }

  async #recognisePages(pages: readonly number[], onPage: () => void): Promise<void> {
    const { id, services } = this;
    const giveUp = new AbortController();
    const signal = AbortSignal.any([this.signal, giveUp.signal]);
    const source = await services.source(id);
    const read = async (recogniser: Recogniser, page: number) => {
      try {
        const turn = { signal, priority: () => OCR_PRIORITY };
        const image = await services.renderer.draw('renderForOcr', { source, page }, turn);
        const tsv = await recogniser.read(
          image,
          services.store.state.settings.ocr_language,
          signal,
        );
        await services.keep(id, derivedKey.ocr(id) + page, new Blob([tsv]));
      } catch (thrown) {
        const error = diagnose(thrown);
        if (!(thrown instanceof Casualty) && ['network', 'cancelled'].includes(error.code)) {
          giveUp.abort(thrown);
          throw thrown;
        }
        this.#warnings.push({ ...error, page });
      }
      onPage();
    };
    const { recognisers } = this.stages;
    await Promise.all(pages.map((page) => recognisers.run((r) => read(r, page), { signal })));
  }

  async #encode(): Promise<void> {
    const { id, signal, services } = this;
    // The encoder's status says why it is missing, and questions work without it.
    const encoder = await services.encoder.info().catch(() => null);
    if (!encoder || encoder.id === this.#summary.encoder) return;
    signal.throwIfAborted();
    const work = async () => {
      const job = { id, encoder, progress: await services.derived(derivedKey.vectors(id)) };
      const index = await services.library.call('encode', job, {
        signal,
        onEvent: (event) => {
          if ('progress' in event) void services.keep(id, derivedKey.vectors(id), event.progress);
          else this.#progress({ stage: 'vectors', ...event });
        },
      });
      await this.#replaceIndex(index);
    };
    services.store.setDocument(id, { progress: null });
    await this.stages.encoding.run(work, this.#turn).catch((thrown) => {
      if (!services.store.state.encoder?.error) this.#warn(thrown);
    });
  }

  #warn(thrown: unknown): void {
    this.signal.throwIfAborted();
    this.#warnings.push(diagnose(thrown));
    this.#show();
  }

  #progress(progress: Progress, { now = false } = {}): void {
    if (this.signal.aborted || (!now && performance.now() - this.#shownAt < PROGRESS_MS)) return;
    this.#shownAt = performance.now();
    this.services.store.setDocument(this.id, { progress });
  }

  get #document(): LibraryDocument | undefined {
    return this.services.store.document(this.id);
  }

  /** The document that the user is looking at goes first. */
  get #turn() {
    const priority = () => Number(this.services.store.state.opened?.id === this.id);
    return { signal: this.signal, priority };
  }
}
