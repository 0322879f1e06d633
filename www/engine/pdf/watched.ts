// A PDF worker under watch: one that stalls is ended, and a stall or crash names its page.

import { diagnose, Failure, failure } from '../../base/failure.ts';
import { Remote, wasmModule } from '../../base/remote.ts';
import type { CallOptions, Input, Output } from '../../base/rpc.ts';
import { keepOffline } from '../../offline/client.ts';
import type { PdfApi, Step } from './worker.ts';

/** The worker died of a page or, if `diagnostic.page` is undefined, of the file as a whole. */
export class Casualty extends Failure {}

export class WatchedWorker extends Remote<PdfApi> {
  constructor(idleSeconds: number) {
    super('pdf-worker.js', {
      prepare: async (peer) => peer.call('start', await wasmModule()),
      idleSeconds,
    });
  }

  /** One job at a time. */
  async run<Name extends Exclude<keyof PdfApi, 'start' | 'checkSize'>>(
    method: Name,
    input: Input<PdfApi[Name]>,
    onStep?: (step: Step) => void,
  ): Promise<Output<PdfApi[Name]>> {
    let page: number | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const casualty = (code: 'limit' | 'crashed', what: string) => {
      const subject = page === undefined ? 'The file' : 'The page';
      return new Casualty({ ...failure(code, `${subject} ${what}.`).diagnostic, page });
    };
    const onEvent = (step: Step) => {
      if (step.kind === 'begin') {
        clearTimeout(timer);
        page = step.page ?? undefined;
        const stalled = `took more than the limit of ${Math.round(step.seconds)} seconds`;
        timer = setTimeout(() => this.stop(casualty('limit', stalled)), step.seconds * 1000);
      } else if (step.kind === 'font') {
        // A slow download is not the page's fault.
        clearTimeout(timer);
        keepOffline([step.path]);
      }
      onStep?.(step);
    };
    try {
      return await this.call(method, input, { onEvent } as CallOptions<PdfApi[Name]>);
    } catch (thrown) {
      if (diagnose(thrown).code !== 'crashed') throw thrown;
      throw casualty('crashed', 'crashed the reader, or needs more memory than a browser gives');
    } finally {
      clearTimeout(timer);
    }
  }
}
