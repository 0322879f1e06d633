import { explain, inert } from './command.ts';

const [TERMINAL_MS, LOG_MS] = [100, 5000];
const CLEAR_LINE = '\r\x1b[K';

/** What the indexer says on stderr: one changing line in a terminal, and now and then one in a log. */
export class Progress {
  readonly #isTerminal = process.stderr.isTTY;
  #shownAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly quiet: boolean) {}

  /** `always` is for a step after which nothing can be said for a while. */
  status(text: string, always = false): void {
    const pause = this.#isTerminal ? TERMINAL_MS : LOG_MS;
    if (this.quiet || (!always && performance.now() - this.#shownAt < pause)) return;
    this.#shownAt = performance.now();
    const line = inert(text);
    const room = (process.stderr.columns || 80) - 1;
    process.stderr.write(this.#isTerminal ? CLEAR_LINE + line.slice(0, room) : `${line}\n`);
  }

  warn(path: string, cause: unknown): void {
    this.clear();
    const text = typeof cause === 'string' ? inert(cause) : explain(cause);
    console.error(`warning: ${inert(path)}: ${text}`);
  }

  clear(): void {
    if (this.#isTerminal && !this.quiet) process.stderr.write(CLEAR_LINE);
  }
}
