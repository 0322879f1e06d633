// A worker as the page sees it: started on the first call, and replaced after a crash.

import { fetchFile, startWorker } from '#platform';
import { diagnose, failure } from './failure.ts';
import { type Api, type CallOptions, type Input, type Output, Peer } from './rpc.ts';

export interface RemoteOptions<Theirs extends Api> {
  /** What the worker may call. */
  readonly api?: Api;
  /** Readies each new worker before it takes a call. */
  readonly prepare?: (peer: Peer<Theirs>) => Promise<unknown>;
  /** Stops a worker that has had no call for this long: WASM never gives memory back. */
  readonly idleSeconds?: number;
}

interface Running<Theirs extends Api> {
  readonly worker: ReturnType<typeof startWorker>;
  readonly peer: Peer<Theirs>;
  readonly ready: Promise<unknown>;
}

export class Remote<Theirs extends Api> {
  #running: Running<Theirs> | null = null;
  #calls = 0;
  #isDueToStop = false;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly script: string,
    private readonly options: RemoteOptions<Theirs> = {},
  ) {}

  get isRunning(): boolean {
    return this.#running !== null;
  }

  async call<Name extends keyof Theirs & string>(
    method: Name,
    input: Input<Theirs[Name]>,
    options?: CallOptions<Theirs[Name]>,
  ): Promise<Output<Theirs[Name]>> {
    const running = this.#start();
    clearTimeout(this.#idleTimer);
    this.#calls++;
    try {
      await running.ready;
      return await running.peer.call(method, input, options);
    } catch (thrown) {
      // After a trap the instance's memory cannot be trusted.
      if (diagnose(thrown).code === 'crashed') this.#stop(running, thrown);
      throw thrown;
    } finally {
      const { idleSeconds } = this.options;
      if (--this.#calls === 0 && idleSeconds && this.#running) {
        this.#idleTimer = setTimeout(() => this.stop(), idleSeconds * 1000);
      }
      if (this.#isDueToStop) this.stopWhenIdle();
    }
  }

  /** Starts the worker ahead of its first call, which reports any failure. */
  warmUp(): void {
    this.#start();
  }

  /** Ends the worker, whatever it is doing. Its calls reject with `reason`. */
  stop(reason: unknown = failure('cancelled', 'It was stopped.')): void {
    clearTimeout(this.#idleTimer);
    if (this.#running) this.#stop(this.#running, reason);
  }

  /** Ends the worker as soon as it has no call. */
  stopWhenIdle(): void {
    this.#isDueToStop = this.#calls > 0;
    if (!this.#isDueToStop) this.stop();
  }

  #stop(running: Running<Theirs>, reason: unknown): void {
    running.worker.terminate();
    running.peer.close(reason);
    if (this.#running === running) this.#running = null;
  }

  #start(): Running<Theirs> {
    if (this.#running) return this.#running;
    const worker = startWorker(this.script);
    const peer = new Peer<Theirs>(worker, this.options.api ?? {});
    const running = { worker, peer, ready: this.options.prepare?.(peer) ?? Promise.resolve() };
    running.ready.catch((thrown) => this.#stop(running, thrown));
    worker.onerror = (event) => {
      event.preventDefault?.();
      const crash = failure('crashed', `The work stopped unexpectedly (${event.message}).`);
      this.#stop(running, event.message ? crash : notLoaded());
    };
    this.#running = running;
    return running;
  }
}

/** Part of the app could not be fetched. */
export function notLoaded(part = 'Part of FlowReader'): Error {
  return failure('network', `${part} could not be loaded.`, 'Check the connection and try again.');
}

let compiled: Promise<WebAssembly.Module> | null = null;

/** The WASM module, compiled once for all workers. */
export function wasmModule(): Promise<WebAssembly.Module> {
  compiled ??= (async () => {
    try {
      const response = await fetchFile('flowreader.wasm');
      if (!response.ok) throw notLoaded();
      // Streaming needs this type, which not every static host sends.
      const headers = { 'content-type': 'application/wasm' };
      return await WebAssembly.compileStreaming(new Response(response.body, { headers }));
    } catch (thrown) {
      compiled = null;
      if (!(thrown instanceof WebAssembly.CompileError)) throw notLoaded();
      const hint = 'Update it, or use a current Chrome, Edge, Firefox or Safari.';
      throw failure('bad_input', 'This browser cannot run FlowReader’s WebAssembly.', hint);
    }
  })();
  return compiled;
}
