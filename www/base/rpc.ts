// The one message layer between the page and its workers: typed calls in both directions, with
// events while they run and cancellation.

import { owner } from '#platform';
import type { Diagnostic } from '#wasm';
import { diagnose, Failure } from './failure.ts';

/** What a method is given besides its input. */
export interface Call<Event = never> {
  readonly signal: AbortSignal;
  readonly emit: (event: Event) => void;
}

/** The methods that one side offers. */
export type Api = Record<string, (input: never, call: never) => unknown>;

export type Input<Method extends Api[string]> = Parameters<Method>[0];
export type Output<Method extends Api[string]> = Awaited<ReturnType<Method>>;

export interface CallOptions<Method extends Api[string]> {
  readonly signal?: AbortSignal;
  readonly onEvent?: Parameters<Method>[1] extends Call<infer Event>
    ? (event: Event) => void
    : never;
}

type Message =
  | { kind: 'call'; id: number; method: string; input: unknown }
  | { kind: 'cancel'; id: number }
  | { kind: 'event'; id: number; event: unknown }
  | { kind: 'result'; id: number; output: unknown }
  | { kind: 'error'; id: number; error: Diagnostic };

interface Port {
  postMessage(message: unknown, transfer: Transferable[]): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

interface Pending {
  readonly resolve: (output: never) => void;
  readonly reject: (reason: unknown) => void;
  readonly onEvent: ((event: never) => void) | undefined;
}

/** One end of a channel. It answers with `ours` and calls `Theirs`. */
export class Peer<Theirs extends Api> {
  readonly #sent = new Map<number, Pending>();
  readonly #received = new Map<number, AbortController>();
  #lastId = 0;
  #closed: { reason: unknown } | null = null;

  constructor(
    private readonly port: Port,
    private readonly ours: Api,
  ) {
    port.onmessage = ({ data }) => this.#receive(data);
  }

  /** Rejects with a `Failure`, or at once with the signal's reason. */
  async call<Name extends keyof Theirs & string>(
    method: Name,
    input: Input<Theirs[Name]>,
    { signal, onEvent }: CallOptions<Theirs[Name]> = {},
  ): Promise<Output<Theirs[Name]>> {
    signal?.throwIfAborted();
    if (this.#closed) throw this.#closed.reason;
    const id = ++this.#lastId;
    const cancel = () => {
      this.#post({ kind: 'cancel', id });
      this.#sent.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise<Output<Theirs[Name]>>((resolve, reject) => {
        this.#sent.set(id, { resolve, reject, onEvent });
        this.#post({ kind: 'call', id, method, input });
      });
    } finally {
      this.#sent.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** Ends every call in both directions. */
  close(reason: unknown): void {
    this.port.onmessage = null;
    this.#closed = { reason };
    for (const { reject } of this.#sent.values()) reject(reason);
    for (const controller of this.#received.values()) controller.abort();
  }

  #receive(message: Message): void {
    const pending = this.#sent.get(message.id);
    if (message.kind === 'call') void this.#answer(message);
    else if (message.kind === 'cancel') this.#received.get(message.id)?.abort();
    else if (message.kind === 'event') pending?.onEvent?.(message.event as never);
    else if (message.kind === 'result') pending?.resolve(message.output as never);
    else pending?.reject(new Failure(message.error));
  }

  async #answer({ id, method, input }: Message & { kind: 'call' }): Promise<void> {
    const controller = new AbortController();
    this.#received.set(id, controller);
    const emit = (event: unknown) => this.#post({ kind: 'event', id, event });
    try {
      const call: Call<unknown> = { signal: controller.signal, emit };
      const output = await this.ours[method]?.(input as never, call as never);
      this.#post({ kind: 'result', id, output }, movable(output));
    } catch (thrown) {
      this.#post({ kind: 'error', id, error: diagnose(thrown) });
    } finally {
      this.#received.delete(id);
    }
  }

  #post(message: Message, transfer: Transferable[] = []): void {
    this.port.postMessage(message, transfer);
  }
}

/** What of a result is handed over, and not copied. */
function movable(output: unknown): Transferable[] {
  if (output instanceof Uint8Array || output instanceof Uint32Array) return [output.buffer];
  return globalThis.ImageBitmap && output instanceof ImageBitmap ? [output] : [];
}

/** Makes this worker answer the page. */
export function serve<Page extends Api>(api: Api): Peer<Page> {
  // A panic in a task that no call awaits must still reach the page, which replaces the worker.
  globalThis.addEventListener?.('unhandledrejection', ({ reason }) => reportError(reason));
  return new Peer(owner(), api);
}
