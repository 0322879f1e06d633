// How a turn stands, in words: what it is doing, what it cost, and what to beware of.

import type { Answer, Diagnostic, SecondPass } from '#wasm';
import type { Turn } from '../../conversation/turn.ts';
import { count } from '../common/format.ts';
import { checksIn, spansOf, type Verdict, verdictOf } from './checks.ts';

export function activity({ events, draft }: Turn): string | null {
  const latest = events.findLast(({ type }) => type !== 'warning');
  if (draft?.blocks.length) return null;
  switch (latest?.type) {
    case undefined:
      return 'Finding the evidence';
    case 'reading':
      return `Reading the evidence: ${latest.done} of ${latest.total}`;
    case 'retry':
      return `${latest.error.message} Trying again in ${count(Math.ceil(latest.wait_ms / 1000), 'second')}`;
    default:
      return 'Reading the evidence';
  }
}

export function secondPassOf({ answer, events }: Turn): SecondPass | null {
  return (
    answer?.second_pass ?? events.find((event) => event.type === 'second_pass')?.second_pass ?? null
  );
}

export function cost({ model, usage }: Answer): string {
  if (!model) return '';
  const tokens = new Intl.NumberFormat('en', { notation: 'compact' }).format(
    usage.input_tokens + usage.output_tokens,
  );
  return `${count(usage.calls, 'call')} · ${usage.estimated ? 'about ' : ''}${tokens} tokens · ${model}`;
}

export function sentence({ message, hint, page }: Diagnostic): string {
  return [page && `Page ${page}:`, message, hint].filter(Boolean).join(' ');
}

/** Why a turn has no answer. Null if it has one, or may yet get one. */
export function ending({ status, error }: Turn): string | null {
  if (status === 'stopped') return 'Stopped before it was finished.';
  return status === 'failed' && error ? sentence(error) : null;
}

/** The notes that go under an answer, on screen and in every copy of it. */
export function notes(turn: Turn): Verdict[] {
  const lines = [...searched(turn), ...checking(turn), ...uncited(turn), ...warnings(turn)];
  const second = secondPassOf(turn);
  if (second && second.new_passages > 0) {
    const found = count(second.new_passages, 'more passage');
    lines.push({ tone: 'neutral', text: `${second.reason} A second look found ${found}.` });
  }
  return lines;
}

/** A follow-up is answered as the question that it was taken to mean. */
function searched({ answer }: Turn): Verdict[] {
  return answer?.searched ? [{ tone: 'neutral', text: `Taken to mean: ${answer.searched}` }] : [];
}

/** A line for each way in which the numbers and quotes fell short, or word that none did. */
function checking({ status, answer, draft }: Turn): Verdict[] {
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

/** A stored answer may lack those that came before the engine was asked. */
function warnings({ answer, events }: Turn): Verdict[] {
  const reported = events.flatMap((event) => (event.type === 'warning' ? event.warning : []));
  const texts = new Set([...reported, ...(answer?.warnings ?? [])].map(sentence));
  return [...texts].map((text) => ({ tone: 'doubtful', text }));
}
