// What was asked and answered, as the user saw it.

import type { Block, Citation, Evidence, Focus, Lack, Share } from './format.ts';

export interface Conversation {
  readonly id: string;
  readonly title: string;
  /** When it was last asked in, in milliseconds since 1970. */
  readonly updated: number;
  readonly turns: readonly Turn[];
}

/**
 * One attempt at a question, and what has come of it so far. The app and the widget differ in what
 * a citation is, and in what they show of the evidence.
 */
export interface Turn<Cited = Citation, Found = Evidence> {
  readonly id: string;
  readonly asked: number;
  readonly question: string;
  readonly focus: Focus | null;
  /** The earlier attempts, which stay until this one has an answer. */
  readonly replaces: readonly string[];
  readonly status: 'running' | 'done' | 'stopped' | 'failed';
  /** What is going on, while it runs. */
  readonly activity?: string;
  readonly evidence: Found | null;
  /** The reply as streamed so far; null once there is an answer. */
  readonly draft: Body<Cited> | null;
  readonly answer: Answer<Cited> | null;
  readonly warnings: readonly string[];
  /** Why it failed. */
  readonly error: string | null;
  /** What version 1 had stored, if that was malformed. */
  readonly damaged?: unknown;
  /** The documents that it drew on whose text may not be stored, and whether its reply has any. */
  readonly secrets?: { readonly documents: readonly string[]; readonly inReply: boolean };
}

export interface Answer<Cited = Citation> {
  readonly body: Body<Cited>;
  /** Without one, it is quoted. */
  readonly model?: string;
  /** Whether it says that there is no answer. */
  readonly abstained: boolean;
  /** Whether it is put forward as the answer. Earlier releases did not say. */
  readonly sure?: boolean;
  /** What had yet to come when it was given. */
  readonly lacked?: readonly Lack[];
  /** The documents that were asked one by one, in the order of the rows of a quoted body. */
  readonly each?: readonly Share[];
  /** What a follow-up was taken to mean. */
  readonly searched?: string;
  readonly usage?: { readonly calls: number; readonly tokens: number; readonly estimated: boolean };
}

export interface Body<Cited = Citation> {
  /** Plain text, in which `[n]` is the citation with that number. */
  readonly text: string;
  readonly blocks: readonly Block[];
  readonly citations: readonly Cited[];
  /** In the widget, quoted passages by their places among those, and what leads to them. */
  readonly parts?: readonly { lead: readonly Block[]; passages: readonly number[] }[];
}

export type AnyTurn = Turn<unknown, unknown>;

export const UNANSWERED = { evidence: null, draft: null, answer: null, error: null } as const;

/** The answer's body, or as much of it as has come. */
export function bodyOf<Cited>({ answer, draft }: Turn<Cited, unknown>): Body<Cited> | null {
  return answer?.body ?? draft;
}

/** The passages of its evidence, and its citations. */
export function sourcesOf(turn: Turn) {
  return [...(turn.evidence?.passages ?? []), ...(bodyOf(turn)?.citations ?? [])];
}

/** Which of the three an answer is. Undefined if it does not say, or there is none yet. */
export function outcomeOf({ answer }: AnyTurn): 'sure' | 'tentative' | 'absent' | undefined {
  if (answer?.abstained) return 'absent';
  if (answer?.sure) return 'sure';
  // A model words its own doubts.
  const isQuoted = answer && !answer.model && answer.body.citations.length > 0;
  return isQuoted && answer.sure === false ? 'tentative' : undefined;
}

/** The turn as it would be if it were stopped now, which is how a running one is kept. */
export function atRest<Cited, Found>(turn: Turn<Cited, Found>): Turn<Cited, Found> {
  const { activity, secrets, status, ...lasting } = turn;
  const ended = status === 'running' ? 'stopped' : status;
  return { ...lasting, status: ended, ...(secrets && { secrets }) };
}
