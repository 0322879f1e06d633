// What was asked and answered.

import type { Answer, Body, Diagnostic, Event, Focus } from '#wasm';

export interface Conversation {
  readonly id: string;
  readonly title: string;
  /** When it was last asked in, in milliseconds since 1970. */
  readonly updated: number;
  readonly turns: readonly Turn[];
}

/** A question and what has come of it so far. */
export interface Turn {
  readonly id: string;
  readonly asked: number;
  readonly question: string;
  readonly focus: Focus | null;
  readonly status: 'running' | 'done' | 'stopped' | 'failed';
  /** Everything but the drafts, in order: evidence, retries, the second pass. */
  readonly events: readonly Event[];
  /** The reply as streamed so far; null once there is an answer. */
  readonly draft: Body | null;
  readonly answer: Answer | null;
  readonly error: Diagnostic | null;
}
