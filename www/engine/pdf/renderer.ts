// Draws pages, the most wanted first.

import { Queue, type TaskOptions, workerCount } from '../../base/queue.ts';
import type { Input, Output } from '../../base/rpc.ts';
import { Casualty } from '../watched.ts';
import { pdfWorker } from './parser.ts';
import type { PdfApi } from './worker.ts';

const IDLE_SECONDS = 60;
/** A larger file is held by one worker only. */
const SHARED_BYTES = 64e6;

export class Renderer {
  readonly #workers = new Queue(
    Array.from({ length: workerCount(2) }, () => pdfWorker(IDLE_SECONDS)),
  );
  readonly #largeFileWorker = new Queue([pdfWorker(IDLE_SECONDS)]);
  /** Pages that killed a worker, so that scrolling past them does not stall it again. */
  readonly #fatal = new Map<string, Casualty>();

  draw<Name extends 'render' | 'sheet' | 'picture'>(
    method: Name,
    job: Input<PdfApi[Name]>,
    options: TaskOptions = {},
  ): Promise<Output<PdfApi[Name]>> {
    const key = `${job.source.id}/${job.page}`;
    const workers = job.source.file.size > SHARED_BYTES ? this.#largeFileWorker : this.#workers;
    return workers.run(async (worker): Promise<Output<PdfApi[Name]>> => {
      const known = this.#fatal.get(key);
      if (known) throw known;
      try {
        const image = await worker.run(method, job);
        if (options.signal?.aborted && image instanceof ImageBitmap) image.close();
        options.signal?.throwIfAborted();
        return image;
      } catch (thrown) {
        if (thrown instanceof Casualty) this.#fatal.set(key, thrown);
        throw thrown;
      }
    }, options);
  }

  /** Lets go of the files that were opened, so that a deleted one's room comes back. */
  releaseFiles(): void {
    for (const { resources } of [this.#workers, this.#largeFileWorker]) {
      for (const worker of resources) worker.stopWhenIdle();
    }
  }

  /** Gives a document's fatal pages another chance. */
  forgive(id: string): void {
    for (const key of this.#fatal.keys()) {
      if (key.startsWith(id)) this.#fatal.delete(key);
    }
  }
}
