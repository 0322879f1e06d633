// A worker under watch: one that stalls is ended, and a stall or crash names its page.

import { fetchFile } from '#platform';
import { diagnose, Failure, failure } from '../base/failure.ts';
import { notLoaded, Remote, type RemoteOptions } from '../base/remote.ts';
import type { Api, CallOptions, Input, Output } from '../base/rpc.ts';

/** Each piece of work is announced with the time that it may take, so that a stall has a culprit. */
export interface Step {
  /** Without one, the work is on the whole file. */
  readonly page?: number | undefined;
  readonly seconds: number;
  /** What came of the piece before. */
  readonly report?: Uint8Array;
}

/** What a watched worker may call. */
export type Watcher = { file(path: string): Promise<Uint8Array> };

/** The worker died of a page or, if `diagnostic.page` is undefined, of the file as a whole. */
export class Casualty extends Failure {}

export class Watched<Theirs extends Api> extends Remote<Theirs> {
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(script: string, options: RemoteOptions<Theirs>) {
    const api: Watcher = {
      file: async (path) => {
        // A slow download is not the page's fault.
        clearTimeout(this.#timer);
        const fetched = fetchFile(path).then((got) => (got.ok ? got.arrayBuffer() : null));
        const bytes = await fetched.catch(() => null);
        if (!bytes) throw notLoaded();
        return new Uint8Array(bytes);
      },
    };
    super(script, { ...options, api });
  }

  /** One job at a time. A busy worker hears no message, so the signal ends it. */
  async run<Name extends keyof Theirs & string>(
    method: Name,
    input: Input<Theirs[Name]>,
    { signal, onStep }: { signal?: AbortSignal | undefined; onStep?: (step: Step) => void } = {},
  ): Promise<Output<Theirs[Name]>> {
    let page: number | undefined;
    const casualty = (code: 'limit' | 'crashed', what: string) => {
      const subject = page === undefined ? 'The file' : 'The page';
      return new Casualty({ ...failure(code, `${subject} ${what}.`).diagnostic, page });
    };
    const onEvent = (step: Step) => {
      clearTimeout(this.#timer);
      page = step.page;
      const stalled = `took more than the limit of ${step.seconds} s`;
      this.#timer = setTimeout(() => this.stop(casualty('limit', stalled)), step.seconds * 1000);
      onStep?.(step);
    };
    const cancel = () => this.stop();
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    try {
      return await this.call(method, input, { onEvent } as CallOptions<Theirs[Name]>);
    } catch (thrown) {
      if (diagnose(thrown).code !== 'crashed') throw thrown;
      throw casualty('crashed', 'stopped the reader: it is damaged, or needs too much memory');
    } finally {
      clearTimeout(this.#timer);
      signal?.removeEventListener('abort', cancel);
    }
  }
}
