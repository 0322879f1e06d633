// How a turn stands, in words: how it ended, what it cost, and what to beware of.

import { type Answer, type AnyTurn, bodyOf, type Turn } from '../../conversation/turn.ts';
import { count } from '../common/format.ts';
import { checksIn, spansOf, type Verdict, verdictOf, workingOf } from './checks.ts';

export function cost({ model, usage }: Answer): string {
  if (!model || !usage) return '';
  const tokens = new Intl.NumberFormat('en', { notation: 'compact' }).format(usage.tokens);
  return `${count(usage.calls, 'call')} · ${usage.estimated ? 'about ' : ''}${tokens} tokens · ${model}`;
}

/** Why a turn has no answer. Null if it has one, or may yet get one. */
export function ending({ status, error }: AnyTurn): string | null {
  return status === 'stopped' ? 'Stopped before it was finished.' : error;
}

/** The notes that go under an answer, on screen and in every copy of it. */
export function notes(turn: AnyTurn, doubts: readonly Verdict[] = []): Verdict[] {
  const warnings = turn.warnings.map((text): Verdict => ({ tone: 'doubtful', text }));
  return [...searched(turn), ...checking(turn), ...doubts, ...warnings];
}

/** The same, with what only the app knows. */
export function libraryNotes(turn: Turn): Verdict[] {
  return [...notes(turn, uncited(turn)), ...secondLook(turn), ...withheld(turn)];
}

/** How each short answer was calculated, for a copy. On screen it stands under that answer. */
export function workings({ answer }: AnyTurn): Verdict[] {
  const shorts = answer?.body.blocks.filter(({ type }) => type === 'short') ?? [];
  return workingOf(shorts.flatMap(spansOf)).map((text) => ({ tone: 'verified', text }));
}

/** A follow-up is answered as the question that it was taken to mean. */
function searched({ answer }: AnyTurn): Verdict[] {
  return answer?.searched ? [{ tone: 'neutral', text: `Taken to mean: ${answer.searched}` }] : [];
}

/** A line for each way in which the numbers and quotes fell short, or word that none did. */
function checking({ status, answer, draft }: AnyTurn): Verdict[] {
  if (draft?.blocks.length && status !== 'running') {
    return [{ tone: 'doubtful', text: 'Its numbers and quotes were not checked.' }];
  }
  const checks = answer?.model ? checksIn(answer.body.blocks.flatMap(spansOf)) : [];
  const doubts = [...Map.groupBy(checks, ({ check }) => check.status).values()]
    .flatMap((alike) => verdictOf(alike) ?? [])
    .filter(({ tone }) => tone !== 'verified');
  if (doubts.length > 0 || checks.length === 0) return doubts;
  return [{ tone: 'verified', text: 'Its numbers and quotes match the sources.' }];
}

function uncited({ answer }: Turn): Verdict[] {
  const inferred = answer?.body.citations.filter(({ inferred }) => inferred) ?? [];
  const places = new Set(inferred.map(({ file, label }) => `${file}, page ${label}`));
  const text = `Where the model cited nothing, the closest passage is cited: ${[...places].join('; ')}.`;
  return places.size > 0 ? [{ tone: 'doubtful', text }] : [];
}

function secondLook({ evidence }: Turn): Verdict[] {
  const second = evidence?.second_look;
  if (!second?.new_passages) return [];
  const found = count(second.new_passages, 'more passage');
  return [{ tone: 'neutral', text: `${second.reason} A second look found ${found}.` }];
}

function withheld(turn: Turn): Verdict[] {
  const text =
    'This answer drew on a password-protected file, so it will not be stored or exported.';
  const isSettled = bodyOf(turn) || (turn.status !== 'running' && turn.evidence);
  return turn.secrets?.inReply && isSettled ? [{ tone: 'neutral', text }] : [];
}
