// What became of checking an answer's numbers and quotes, in words.

import type { Block, Check, Span } from '../../conversation/format.ts';

export interface Checked {
  readonly text: string;
  readonly check: Check;
}

export interface Verdict {
  readonly tone: 'verified' | 'neutral' | 'doubtful';
  readonly text: string;
}

/** The least reassuring first. */
const OUTCOMES: Record<Check['status'], Verdict> = {
  unverified: { tone: 'doubtful', text: 'Not found in the source' },
  picture: { tone: 'neutral', text: 'Read from a picture, so it could not be checked' },
  derived: { tone: 'verified', text: 'Calculated from the source' },
  quoted: { tone: 'verified', text: 'Found in the source' },
};

export function checksIn(spans: readonly Span[]): Checked[] {
  return spans.flatMap((span) => {
    if (span.type !== 'text' || !span.check) return [];
    const isTex = span.style.endsWith('math') && /[\\{^_]/.test(span.text);
    return [{ text: isTex ? 'a formula' : span.text, check: span.check }];
  });
}

export function spansOf(block: Block): Span[] {
  return block.type === 'table' ? block.rows.flat(2) : block.spans;
}

/** What the citation at this position vouches for: the text since the citations before it. */
export function claimOf(spans: readonly Span[], position: number): Span[] {
  const end = spans.findLastIndex(
    (span, at) => at < position && span.type === 'text' && span.text.trim(),
  );
  const start = spans.findLastIndex((span, at) => at < end && span.type === 'citation');
  return spans.slice(start + 1, end + 1);
}

export function explain(check: Check): string {
  const { text } = OUTCOMES[check.status];
  return check.status === 'derived' ? `${text}: ${check.working}` : text;
}

/** A sentence for each calculation. */
export function workingOf(spans: readonly Span[]): string[] {
  return checksIn(spans).flatMap(({ check }) => (check.status === 'derived' ? explain(check) : []));
}

/** The least reassuring outcome among the checks, with the words that had it. */
export function verdictOf(checks: readonly Checked[]): Verdict | null {
  for (const [status, { tone }] of Object.entries(OUTCOMES)) {
    const having = checks.filter(({ check }) => check.status === status);
    const [first] = having;
    if (!first) continue;
    if (status === 'derived') return { tone, text: explain(first.check) };
    const words = [...new Set(having.map(({ text }) => text))].join(', ');
    return { tone, text: `${explain(first.check)}: ${words}` };
  }
  return null;
}
