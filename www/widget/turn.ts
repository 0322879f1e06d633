// A question and what came of it.

import { css, html, nothing } from 'lit';
import type { Reply, SiteCitation } from '#wasm-ask';
import { renderBody } from '../elements/conversation/body.ts';
import { checksIn, spansOf, type Verdict, verdictOf } from '../elements/conversation/checks.ts';
import type { Turn } from './conversation.ts';
import { linkTo, renderPassage, targetOf, titleOf } from './passage.ts';

export function renderTurn({ question, status, reply, passages = [], note }: Turn) {
  const isWritten = Boolean(reply?.blocks.length);
  return html`<article>
    <h3 part="asked" dir="auto">${question}</h3>
    <div part="answer" aria-busy=${status === 'running'}>
      ${status === 'running' && !isWritten ? html`<p class="hint">${note}…</p>` : nothing}
      ${reply ? renderReply(reply) : nothing}
      ${status === 'stopped' ? html`<p class="hint">Stopped before it was finished.</p>` : nothing}
      ${status === 'failed' ? html`<p class="fault" role="alert">${note}</p>` : nothing}
      ${status === 'running' && isWritten ? nothing : passages.map(renderPassage)}
    </div>
  </article>`;
}

function renderReply(reply: Reply) {
  const { text, blocks, citations, abstained, closest, warnings } = reply;
  const checked = verdictOf(checksIn(blocks.flatMap(spansOf)));
  const doubts = checked?.tone === 'doubtful' ? [checked.text, ...warnings] : warnings;
  const quoted = abstained
    ? html`<p>${text}</p>`
    : html`<p class="hint" ?hidden=${citations.length === 0}>The passages that fit best, quoted:</p>
        ${citations.map(renderPassage)}`;
  return html`
    ${blocks.length > 0 ? renderWritten(reply) : quoted}
    ${closest.length > 0 ? html`<p class="hint">These came closest:</p>${renderSources(closest)}` : nothing}
    ${doubts.map((doubt) => html`<p class="hint doubt">${doubt}</p>`)}`;
}

function renderWritten({ blocks, citations }: Reply) {
  const sources = [...new Map(citations.map((cited) => [cited.url, cited])).values()];
  const cite = (index: number, verdict: Verdict | null) => {
    const cited = citations[index];
    if (!cited) return nothing;
    return html`<a part="citation" class="marker ${verdict?.tone ?? ''}" href=${linkTo(cited)}
      target=${targetOf(cited)} title=${`${titleOf(cited)}: ${cited.quote}`}
      >${sources.findIndex(({ url }) => url === cited.url) + 1}</a>`;
  };
  return html`<div class="body">${renderBody(blocks, cite)}</div>${renderSources(sources)}`;
}

function renderSources(sources: readonly SiteCitation[]) {
  const item = (cited: SiteCitation) =>
    html`<li><a href=${linkTo(cited)} target=${targetOf(cited)} dir="auto">${titleOf(cited)}</a></li>`;
  return sources.length > 0 ? html`<ol class="sources">${sources.map(item)}</ol>` : nothing;
}

export const turnStyles = css`
  article, [part='answer'] { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; align-content: start; }
  article { padding: 16px 0; }
  article + article { border-top: 1px solid var(--fr-line); }
  h3 { font-size: 1.1em; font-weight: 600; overflow-wrap: anywhere; white-space: pre-line; }
  .body { font-size: 1.04em; }
  .fault { padding: 10px 12px; border-radius: var(--fr-radius); background: var(--fr-caution-soft); overflow-wrap: anywhere; }
  .doubt { color: var(--fr-caution); }
  .sources { padding-inline-start: 1.5em; color: var(--fr-muted); font-size: 0.93em; line-height: 1.9; }
  .marker { margin-inline-start: 0.3em; padding: 1px 6px; border-radius: 6px; background: var(--fr-accent-soft); font-size: 0.8em; font-weight: 600; text-decoration: none; }
  .marker.doubtful { outline: 1px dashed; background: var(--fr-caution-soft); color: var(--fr-caution); }
`;
