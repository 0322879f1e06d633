// A turn in the widget, whose citations are links and whose passages stand in full.

import { css, html, nothing } from 'lit';
import type { SiteCitation } from '#wasm-ask';
import { type Answer, bodyOf } from '../conversation/turn.ts';
import { renderBody } from '../elements/conversation/body.ts';
import type { Verdict } from '../elements/conversation/checks.ts';
import { renderTurn } from '../elements/conversation/frame.ts';
import { notes } from '../elements/conversation/standing.ts';
import type { SiteTurn } from './conversation.ts';
import { linkTo, renderPassage, targetOf, titleOf } from './passage.ts';

export function renderReply(turn: SiteTurn) {
  const { status, answer, evidence } = turn;
  const { blocks = [], citations = [] } = bodyOf(turn) ?? {};
  const isWritten = blocks.length > 0;
  const sources = [...new Map(citations.map((cited) => [cited.url, cited])).values()];
  const cite = (cited: SiteCitation, verdict: Verdict | null) =>
    html`<a part="citation" class="marker ${verdict?.tone ?? ''}" href=${linkTo(cited)}
      target=${targetOf(cited)} title=${`${titleOf(cited)}: ${cited.quote}`}
      >${sources.findIndex(({ url }) => url === cited.url) + 1}</a>`;
  const passages = status === 'running' && isWritten ? [] : (evidence ?? []);
  const closest = html`<p class="hint">These came closest:</p>${renderSources(passages)}`;
  const underBody = [
    isWritten ? renderSources(sources) : answer && renderQuoted(answer),
    answer && passages.length > 0 ? closest : passages.map(renderPassage),
  ];
  return renderTurn(turn, { cite, notes: notes(turn), underBody });
}

function renderQuoted({ sure, body: { text, citations, parts } }: Answer<SiteCitation>) {
  if (citations.length === 0) return html`<p>${text}</p>`;
  const heading =
    sure === false ? 'Not sure. Closest passages:' : 'The passages that fit best, quoted:';
  // A turn that an earlier release kept has no parts.
  return (parts ?? [{ lead: [], passages: [...citations.keys()] }]).map(({ lead, passages }) => [
    lead.length > 0
      ? html`<div class="body">${renderBody(lead, () => nothing)}</div>`
      : html`<p class="hint note">${heading}</p>`,
    passages.flatMap((at) => citations[at] ?? []).map(renderPassage),
  ]);
}

function renderSources(sources: readonly SiteCitation[]) {
  const item = (cited: SiteCitation) =>
    html`<li><a href=${linkTo(cited)} target=${targetOf(cited)} dir="auto">${titleOf(cited)}</a></li>`;
  return sources.length > 0 ? html`<ol class="sources">${sources.map(item)}</ol>` : nothing;
}

export const replyStyles = css`
  article { padding: 16px 0; }
  article + article { border-top: 1px solid var(--fr-line); }
  h3 { font-size: 1.1em; font-weight: 600; }
  .body { font-size: 1.04em; }
  .sources { padding-inline-start: 1.5em; color: var(--fr-muted); font-size: 0.93em; line-height: 1.9; }
  .marker { margin-inline-start: 0.3em; padding: 1px 6px; border-radius: 6px; background: var(--fr-accent-soft); font-size: 0.8em; font-weight: 600; text-decoration: none; }
  .marker.doubtful { outline: 1px dashed; background: var(--fr-caution-soft); color: var(--fr-caution); }
`;
