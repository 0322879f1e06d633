// Draws scanned pages and has them read, several at a time.

import { diagnose, Failure } from '../../base/failure.ts';
import { Queue, type TaskOptions, workerCount } from '../../base/queue.ts';
import { notLoaded } from '../../base/remote.ts';
import { fastestBuild } from '../models/build.ts';
import type { Renderer } from '../pdf/renderer.ts';
import type { Source } from '../pdf/worker.ts';
import { Casualty, Watched } from '../watched.ts';
import type { OcrApi, Scan } from './worker.ts';

const IDLE_SECONDS = 10;
/** A page for OCR is drawn after any that the user can see. */
const PRIORITY = Number.MIN_SAFE_INTEGER;

export class Recogniser {
  readonly workers = new Queue(
    Array.from(
      { length: workerCount(3) },
      () => new Watched<OcrApi>('ocr-worker.js', { idleSeconds: IDLE_SECONDS }),
    ),
  );

  constructor(private readonly renderer: Renderer) {}

  /** What OCR reads of a page. A failure names the page only if that page is at fault. */
  read(source: Source, scan: Scan, options: TaskOptions = {}): Promise<Uint8Array> {
    const [{ page }, { signal }] = [scan, options];
    return this.workers.run(async (worker) => {
      try {
        const turn = { signal, priority: () => PRIORITY };
        const sheet = await this.renderer.draw('sheet', { source, page }, turn);
        return await worker.run(
          'recognise',
          { ...scan, sheet, build: await fastestBuild() },
          { signal },
        );
      } catch (thrown) {
        const fault = diagnose(thrown);
        if (fault.code === 'network') throw notLoaded('Text recognition');
        if (
          thrown instanceof Casualty ||
          ['cancelled', 'storage', 'io', 'ocr'].includes(fault.code)
        )
          throw thrown;
        throw new Failure({ ...fault, page });
      }
    }, options);
  }
}
