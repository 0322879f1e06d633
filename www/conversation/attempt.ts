// A question from its asking to its end, wherever the answer comes from.

import type { Diagnostic } from '#wasm';
import { diagnose } from '../base/failure.ts';
import type { Citation, Evidence } from './format.ts';
import { type AnyTurn, atRest, type Turn, UNANSWERED } from './turn.ts';

export class Attempt<Cited = Citation, Found = Evidence> {
  turn: Turn<Cited, Found>;
  readonly #controller = new AbortController();
  /** Aborted once the turn has ended. */
  readonly signal = this.#controller.signal;

  constructor(
    asked: Pick<Turn, 'question' | 'focus' | 'replaces'>,
    private readonly earlier: readonly Turn<Cited, Found>[],
    private readonly changed: (turn: Turn<Cited, Found>) => void,
  ) {
    // Turns are ordered by time, and a clock may be set back.
    const time = Math.max(Date.now(), (earlier.at(-1)?.asked ?? 0) + 1);
    const begun = { id: randomId(), asked: time, status: 'running', warnings: [] } as const;
    this.turn = { ...asked, ...begun, ...UNANSWERED };
  }

  /** What the question may lean on, oldest first. A repeat that gave nothing adds nothing. */
  get context(): Turn<Cited, Found>[] {
    // A question that is asked again means what it meant the first time.
    const first = this.earlier.findIndex(({ id }) => this.turn.replaces.includes(id));
    return this.earlier
      .slice(0, first < 0 ? undefined : first)
      .filter(({ answer, question }, at, all) => answer || question !== all[at - 1]?.question);
  }

  /** `answer` reports through `update`. If it throws, the turn has failed. */
  async run(answer: () => Promise<void>): Promise<void> {
    this.update({ activity: 'Finding the evidence' });
    try {
      await answer();
    } catch (thrown) {
      this.update({ status: 'failed', error: sentence(diagnose(thrown)) });
    }
  }

  /** An answer ends the turn, as does any other status. What comes after that is ignored. */
  update(change: Partial<Turn<Cited, Found>>): void {
    if (this.signal.aborted) return;
    const done = change.answer && ({ status: 'done', draft: null } as const);
    this.turn = { ...this.turn, ...change, ...done };
    if (this.turn.status !== 'running') {
      this.turn = atRest(this.turn);
      this.#controller.abort();
    }
    this.changed(this.turn);
  }

  stop(): void {
    this.update({ status: 'stopped' });
  }
}

export function exchangeOf({ question, answer }: AnyTurn) {
  const searched = answer ? (answer.searched ?? question) : undefined;
  return { question, answer: answer?.body.text ?? '', searched };
}

export function sentence({ message, hint, page }: Diagnostic): string {
  return [page && `Page ${page}:`, message, hint].filter(Boolean).join(' ');
}

export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
