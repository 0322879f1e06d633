// Reading a file in a thread that can be thrown away, in a browser or in Node. A page that crashes
// or stalls the thread costs only itself.

import type { Diagnostic } from '#wasm';
import { diagnose, Failure, failure } from '../../base/failure.ts';

/** After this many fatal pages, the rest are not worth the wait. */
const MAX_CASUALTIES = 20;

/** The pages that are left out, and why. */
export type Skipped = ReadonlyMap<number, Diagnostic>;

/** A piece of work that begins: on one page of a PDF or, without `page`, on the whole file. */
export interface Step {
  readonly seconds: number;
  readonly page?: number;
  readonly pages?: number;
}

export type Report<Result> = { step: Step } | { result: Result } | { error: Diagnostic };

export interface Thread<Job, Result> {
  /** Starts a job, and passes on what the thread says of it. A crash is said as an error. */
  run(job: Job & { skipped: Skipped }, listen: (report: Report<Result>) => void): void;
  /** Ends the thread. The next job starts another. */
  stop(): void;
}

/** In the thread: does a job, and says how it goes. */
export async function perform<Result>(
  say: (report: Report<Result>) => void,
  work: (announce: (step: Step) => void) => Promise<Result>,
): Promise<void> {
  try {
    say({ result: await work((step) => say({ step })) });
  } catch (thrown) {
    say({ error: diagnose(thrown) });
  }
}

/** Has a thread do a job, and again without each page that proves fatal. Rejects with a `Failure`. */
export async function watch<Job, Result>(
  thread: Thread<Job, Result>,
  job: Job,
  onStep: (step: Step) => void = () => {},
): Promise<Result> {
  const skipped = new Map<number, Diagnostic>();
  while (skipped.size < MAX_CASUALTIES) {
    let page: number | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const end = await new Promise<{ result: Result } | { error: Diagnostic }>((resolve) => {
      thread.run({ ...job, skipped }, (report) => {
        clearTimeout(timer);
        if (!('step' in report)) return resolve(report);
        const { step } = report;
        page = step.page;
        timer = setTimeout(() => resolve({ error: stalled(step) }), step.seconds * 1000);
        onStep(step);
      });
    });
    if ('result' in end) return end.result;
    const { error } = end;
    const isFatal = error.code === 'crashed' || error.code === 'limit';
    if (isFatal) thread.stop();
    if (!isFatal || page === undefined) throw new Failure(error);
    skipped.set(page, { ...error, page });
  }
  const message = `${MAX_CASUALTIES} pages crashed or stalled the reader, which is the limit.`;
  throw failure('limit', message);
}

function stalled({ seconds }: Step): Diagnostic {
  const message = `Reading it took more than the limit of ${Math.round(seconds)} seconds.`;
  return failure('limit', message).diagnostic;
}
