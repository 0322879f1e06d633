// How a turn stands, in words: what it is doing, what it cost, and what to beware of.

import type { Answer, Diagnostic, SecondPass } from '#wasm';
import type { Turn } from '../../state/types.ts';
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

export function sentence({ message, hint }: Diagnostic): string {
  return hint ? `${message} ${hint}` : message;
}

/** The notes that go under an answer. */
export function notes(turn: Turn): Verdict[] {
  const { answer, events } = turn;
  const warnings =
    answer?.warnings ?? events.flatMap((event) => (event.type === 'warning' ? event.warning : []));
  const lines: Verdict[] = warnings.map((warning) => ({
    tone: 'doubtful',
    text: sentence(warning),
  }));

  const checked = answer?.model ? verdictOf(checksIn(answer.body.blocks.flatMap(spansOf))) : null;
  if (checked?.tone === 'verified')
    lines.unshift({ ...checked, text: 'Its numbers and quotes match the sources.' });
  else if (checked) lines.unshift(checked);

  const second = secondPassOf(turn);
  if (second && second.new_passages > 0) {
    const found = count(second.new_passages, 'more passage');
    lines.push({ tone: 'neutral', text: `${second.reason} A second look found ${found}.` });
  }
  return lines;
}
