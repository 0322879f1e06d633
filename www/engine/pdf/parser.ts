// Runs ingestion's jobs on files, several at a time.

import { Queue, type TaskOptions, workerCount } from '../../base/queue.ts';
import { wasmModule } from '../../base/remote.ts';
import { Watched } from '../watched.ts';
import type { PdfApi, Source } from './worker.ts';

const IDLE_SECONDS = 5;
/** Smaller files are far below any limit. */
const LARGE_BYTES = 100e6;

export function pdfWorker(idleSeconds: number): Watched<PdfApi> {
  return new Watched<PdfApi>('pdf-worker.js', {
    prepare: async (peer) => peer.call('start', await wasmModule()),
    idleSeconds,
  });
}

export class Parser {
  readonly workers = new Queue(
    Array.from({ length: workerCount(3) }, () => pdfWorker(IDLE_SECONDS)),
  );

  warmUp(): void {
    this.workers.resources[0]?.warmUp();
  }

  /** Refuses a file that is too large, before anything has read it. */
  async checkSize(bytes: number): Promise<void> {
    if (bytes > LARGE_BYTES) await this.workers.resources[0]?.call('checkSize', bytes);
  }

  read(
    input: { source: Source; job: Uint8Array },
    onReport: (report: Uint8Array) => void,
    options: TaskOptions = {},
  ): Promise<void> {
    const { signal } = options;
    const read = (worker: Watched<PdfApi>) =>
      worker
        .run('read', input, { signal, onStep: ({ report }) => report && onReport(report) })
        .catch((thrown) => {
          worker.stop();
          throw thrown;
        });
    return this.workers.run(read, options);
  }
}
