// Reads files into indexes, several at a time. A page that kills its worker costs only itself.

import type { Diagnostic } from '#wasm';
import { failure } from '../../base/failure.ts';
import { Queue, type TaskOptions, workerCount } from '../../base/queue.ts';
import { Casualty, WatchedWorker } from './watched.ts';
import type { Source, Step } from './worker.ts';

/** After this many fatal pages, the rest are not worth the wait. */
const MAX_CASUALTIES = 20;
const IDLE_SECONDS = 5;
/** Smaller files are far below any limit. */
const LARGE_BYTES = 100e6;

export interface ReadOptions extends TaskOptions {
  readonly ocr: ReadonlyMap<number, string>;
  /** The pages that are left out, and why. Those that this reading gives up are added. */
  readonly skipped: Map<number, Diagnostic>;
  readonly onOpened?: (page_count: number) => void;
  readonly onPage?: (page: number) => void;
}

export class Parser {
  readonly #workers = new Queue(
    Array.from({ length: workerCount(3) }, () => new WatchedWorker(IDLE_SECONDS)),
  );

  warmUp(): void {
    this.#workers.resources[0]?.warmUp();
  }

  /** Refuses a file that is too large, before anything has read it. */
  async checkSize(bytes: number): Promise<void> {
    if (bytes > LARGE_BYTES) await this.#workers.resources[0]?.call('checkSize', bytes);
  }

  /** The file's index, as it is stored. */
  read(source: Source, options: ReadOptions): Promise<Blob> {
    return this.#workers.run(async (worker) => {
      // A busy worker hears no message, so the only way to cancel is to end it.
      const cancel = () => worker.stop();
      options.signal?.addEventListener('abort', cancel);
      try {
        return await readAround(worker, source, options);
      } catch (thrown) {
        worker.stop();
        throw thrown;
      } finally {
        options.signal?.removeEventListener('abort', cancel);
      }
    }, options);
  }
}

async function readAround(worker: WatchedWorker, source: Source, options: ReadOptions) {
  const { ocr, skipped, signal, onOpened, onPage } = options;
  const done = new Map<number, Uint8Array | Diagnostic>(skipped);
  const onStep = (step: Step) => {
    if (step.kind === 'opened') onOpened?.(step.page_count);
    if (step.kind !== 'read') return;
    done.set(step.page, step.layout);
    onPage?.(step.page);
  };
  for (let casualties = 0; casualties < MAX_CASUALTIES; casualties++) {
    signal?.throwIfAborted();
    try {
      return await worker.run('read', { source, ocr, done }, onStep);
    } catch (thrown) {
      if (!(thrown instanceof Casualty) || thrown.diagnostic.page === undefined) throw thrown;
      done.set(thrown.diagnostic.page, thrown.diagnostic);
      skipped.set(thrown.diagnostic.page, thrown.diagnostic);
    }
  }
  throw failure(
    'limit',
    `${MAX_CASUALTIES} pages crashed or stalled the reader, which is the limit.`,
  );
}
