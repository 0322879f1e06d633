// Shares a few resources, such as workers, among many tasks.

import { spareCores } from '#platform';

export interface TaskOptions {
  /** Takes a task that has not begun out of the queue. */
  readonly signal?: AbortSignal;
  /** Higher goes first; equals go in order of arrival. It is read whenever a resource is free. */
  readonly priority?: () => number;
}

interface Waiting<Resource> {
  readonly priority: () => number;
  readonly begin: (resource: Resource) => void;
}

export class Queue<Resource> {
  readonly #free: Resource[];
  readonly #waiting = new Set<Waiting<Resource>>();

  constructor(readonly resources: readonly Resource[]) {
    this.#free = resources.toReversed();
  }

  async run<Result>(
    task: (resource: Resource) => Promise<Result>,
    { signal, priority = () => 0 }: TaskOptions = {},
  ): Promise<Result> {
    signal?.throwIfAborted();
    const resource = await new Promise<Resource>((resolve, reject) => {
      const leave = () => {
        this.#waiting.delete(waiting);
        reject(signal?.reason);
      };
      const begin = (resource: Resource) => {
        signal?.removeEventListener('abort', leave);
        resolve(resource);
      };
      const waiting = { priority, begin };
      signal?.addEventListener('abort', leave);
      this.#waiting.add(waiting);
      this.#dispatch();
    });
    try {
      return await task(resource);
    } finally {
      this.#free.push(resource);
      this.#dispatch();
    }
  }

  #dispatch(): void {
    if (this.#free.length === 0 || this.#waiting.size === 0) return;
    const next = [...this.#waiting].reduce((a, b) => (b.priority() > a.priority() ? b : a));
    this.#waiting.delete(next);
    // The resource used last is the warmest, and the others may never need to start.
    next.begin(this.#free.pop() as Resource);
  }
}

/** How many workers of one kind to run. */
export function workerCount(most: number): number {
  return Math.max(1, Math.min(most, spareCores()));
}
