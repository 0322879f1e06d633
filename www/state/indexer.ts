// Has the engine ingest each document, and shows how that goes.

import type { Diagnostic, IndexSummary, Plan } from '#wasm';
import { diagnose } from '../base/failure.ts';
import type { IngestEvent, Progress } from '../engine/library/worker.ts';
import type { DocumentId } from '../storage/records.ts';
import { APP_NAME, derivedKey } from '../storage/schema.ts';
import type { Services } from './services.ts';

const PROGRESS_MS = 100;

export interface IndexerEvents {
  /** The document can be asked, or its index has changed. */
  readonly onIndexed: (id: DocumentId, summary: IndexSummary, afterOcr: boolean) => void;
  readonly onFailed: (id: DocumentId, error: Diagnostic) => void;
}

export class Indexer {
  readonly #running = new Map<DocumentId, AbortController>();

  constructor(
    private readonly services: Services,
    private readonly events: IndexerEvents,
  ) {}

  /** Does whatever the document still needs, instead of what was being done to it. */
  start(id: DocumentId, afresh = false): void {
    this.cancel(id);
    if (afresh) this.services.renderer.forgive(id);
    const controller = new AbortController();
    const { signal } = controller;
    this.#running.set(id, controller);
    void new Job(id, signal, this.services, this.events).run(afresh).finally(() => {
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
  #summary: IndexSummary | undefined;
  #hasRecognised = false;
  #shownAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly id: DocumentId,
    private readonly signal: AbortSignal,
    private readonly services: Services,
    private readonly events: IndexerEvents,
  ) {}

  async run(afresh: boolean): Promise<void> {
    const { id, signal, events } = this;
    // A fault after the first index leaves the document as it stood.
    const faults = await this.#alone(() => this.#ingest(afresh)).catch((thrown) => [
      diagnose(thrown),
    ]);
    if (signal.aborted) return;
    // The encoder's status tells of its own faults.
    const setbacks = faults.filter(({ code }) => code !== 'encoder');
    const [summary, [fault]] = [this.#summary, setbacks];
    if (!fault) return;
    if (!summary) return events.onFailed(id, fault);
    events.onIndexed(id, { ...summary, warnings: [...summary.warnings, ...setbacks] }, false);
    // Only in this tab, so that it offers to resume and the next visit does.
    if (summary.awaiting_ocr.length > 0) this.services.store.setDocument(id, { ocr_stopped: true });
  }

  #ingest(afresh: boolean): Promise<Diagnostic[]> {
    const { id, signal, services } = this;
    const { name = '', ocr_stopped, multilingual } = services.store.document(id) ?? {};
    const ocr = ocr_stopped ? undefined : services.store.state.settings.ocr_language;
    const plan: Plan = {
      goal: 'progressive',
      reuse: afresh ? 'nothing' : 'all',
      ocr,
      multilingual,
    };
    const onEvent = (event: IngestEvent) =>
      'stage' in event ? this.#progress(event) : this.#indexed(event);
    const ingest = () => services.library.call('ingest', { id, name, plan }, { signal, onEvent });
    // The library's worker may have died of another document, or of a question.
    return ingest().catch((thrown) =>
      diagnose(thrown).code === 'crashed' ? ingest() : Promise.reject(thrown),
    );
  }

  /** One tab works on a document at a time. The others load what it stores. */
  async #alone<Result>(work: () => Promise<Result>): Promise<Result> {
    const { id, signal, services } = this;
    const isShared = !services.isSecret(id) && services.store.state.storage.health !== 'blocked';
    if (!isShared || !navigator.locks) return work();
    const lock = `${APP_NAME} ${id}`;
    const done = await navigator.locks.request(lock, { ifAvailable: true }, (got) => got && work());
    if (done !== null) return done;

    const index = await services.derived(derivedKey.index(id));
    const name = services.store.document(id)?.name ?? '';
    // One that is damaged is made again, once this tab has its turn.
    const loading = index && services.library.call('load', { id, name, index }, { signal });
    await loading?.then((summary) => this.#indexed(summary)).catch(() => {});
    return navigator.locks.request(lock, { signal }, work);
  }

  #indexed(summary: IndexSummary): void {
    const { id, services } = this;
    const typed = services.passwords.get(id);
    if (typed?.remember && !this.#summary) {
      void services.keep(id, derivedKey.password(id), new Blob([typed.password]));
    }
    this.events.onIndexed(id, summary, this.#hasRecognised);
    [this.#summary, this.#hasRecognised] = [summary, false];
  }

  #progress(progress: Progress): void {
    const { store } = this.services;
    const isReading = progress.stage === 'reading';
    this.#hasRecognised ||= progress.stage === 'ocr';
    if (isReading && performance.now() - this.#shownAt < PROGRESS_MS) return;
    this.#shownAt = performance.now();
    const isFirst = isReading && store.document(this.id)?.status !== 'ready';
    const opened = { status: 'reading', error: null, page_count: progress.total } as const;
    store.setDocument(this.id, isFirst ? { ...opened, progress } : { progress });
  }
}
