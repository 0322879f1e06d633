// What a turn looks like in both the app and the widget.

import { css, html, nothing } from 'lit';
import { bodyOf, outcomeOf, type Turn } from '../../conversation/turn.ts';
import { bodyStyles, renderBody } from './body.ts';
import type { Verdict } from './checks.ts';
import { ending } from './standing.ts';
import { verdictLine, verdictStyles } from './verdict.ts';

/** What each adds of its own. */
export interface Filling<Cited> {
  /** Draws a citation, given how the claim before it stood up to checking. */
  readonly cite: (cited: Cited, verdict: Verdict | null) => unknown;
  readonly notes: readonly Verdict[];
  readonly underQuestion?: unknown;
  readonly overBody?: unknown;
  readonly underBody?: unknown;
  readonly underAnswer?: unknown;
}

export function renderTurn<Cited>(turn: Turn<Cited, unknown>, filling: Filling<Cited>) {
  const { question, status, activity } = turn;
  const { blocks = [], citations = [] } = bodyOf(turn) ?? {};
  const cite = (index: number, verdict: Verdict | null) =>
    citations[index] ? filling.cite(citations[index], verdict) : nothing;
  return html`<article aria-label=${question}>
    <h3 part="asked" dir="auto">${question}</h3>
    ${filling.underQuestion}
    <div part="answer" data-outcome=${outcomeOf(turn) ?? nothing} aria-busy=${status === 'running'}>
      ${filling.overBody}
      ${blocks.length > 0 ? html`<div class="body">${renderBody(blocks, cite)}</div>` : nothing}
      ${activity && blocks.length === 0 ? html`<p class="doing">${activity}…</p>` : nothing}
      ${status === 'stopped' ? html`<p class="hint">${ending(turn)}</p>` : nothing}
      ${status === 'failed' ? html`<p class="fault" role="alert">${ending(turn)}</p>` : nothing}
      ${filling.underBody}
      <div class="notes">${filling.notes.map(verdictLine)}</div>
    </div>
    ${filling.underAnswer}
  </article>`;
}

export const turnStyles = [
  bodyStyles,
  verdictStyles,
  css`
    article, [part='answer'], .notes { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; align-content: start; }
    h3 { overflow-wrap: anywhere; white-space: pre-line; }
    .notes { gap: 5px; overflow-wrap: anywhere; }
    .notes:not(:has(p)) { display: none; }
    .doing { display: flex; align-items: center; gap: 9px; color: var(--fr-muted); }
    .doing::before {
      content: '';
      flex: none;
      width: 8px;
      height: 8px;
      border-radius: 50%;
      background: var(--fr-accent);
      animation: breathe 0.8s infinite alternate;
    }
    [data-outcome='sure'] :is(blockquote, td) strong { border-radius: 2px; background: color-mix(in srgb, var(--fr-marker) 30%, transparent); }
    [data-outcome='tentative'] { padding: 12px; border: 1px dashed var(--fr-caution); border-radius: var(--fr-radius); }
    [data-outcome='tentative'] .note { color: var(--fr-caution); }
    [data-outcome='tentative'] .note:has(+ .short) { color: var(--fr-muted); }
    [data-outcome='tentative'] blockquote { border-color: var(--fr-line); }
    [data-outcome='absent'] { padding: 12px; border-radius: var(--fr-radius); background: var(--fr-hover); }
    .fault { padding: 10px 12px; border-radius: var(--fr-radius); background: var(--fr-caution-soft); overflow-wrap: anywhere; }
    @keyframes breathe { from { opacity: 0.25; scale: 0.7; } }
  `,
];
