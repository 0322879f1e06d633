// An answer's body as elements. It arrives parsed, and all of it is set as text, never as markup.

import { css, html, nothing, type TemplateResult } from 'lit';
import type { Block, Span } from '../../conversation/format.ts';
import { checksIn, claimOf, explain, type Verdict, verdictOf, workingOf } from './checks.ts';
import './formula.ts';

type Item = Extract<Block, { type: 'item' }>;
type Entry = { item: Item; children: Item[] };
type Table = Extract<Block, { type: 'table' }>;

/** Draws the citation with this index, given how the claim before it stood up to checking. */
export type Cite = (index: number, verdict: Verdict | null) => unknown;

export const bodyStyles = css`
  .body { font: 1.14em / 1.55 var(--fr-serif); overflow-wrap: anywhere; }
  .body > * + * { margin-top: 0.7em; }
  .body h4 { padding-top: 0.3em; font: 600 0.95em var(--fr-sans); }
  .body .short { font-size: 1.45em; font-weight: 600; line-height: 1.25; }
  .body .short [part='citation'] { font-size: 0.5em; vertical-align: 0.3em; }
  .body .short .checked.derived { text-decoration: none; }
  .body .note { color: var(--fr-muted); font: 600 0.82em / 1.35 var(--fr-sans); }
  .body > * + .note { margin-top: 1.3em; }
  .body > .note + :not(.note) { margin-top: 0.4em; }
  .body strong { font-weight: 600; }
  .body :is(ul, ol) { padding-inline-start: 1.4em; }
  .body li { margin-top: 0.25em; }
  .body li::marker { color: var(--fr-muted); }
  .body blockquote { padding-inline-start: 14px; border-inline-start: 3px solid var(--fr-marker); white-space: pre-line; }
  .body :is(code, pre) { border-radius: 4px; background: var(--fr-hover); font: 0.82em / 1.5 var(--fr-mono); }
  .body code { padding: 0.1em 0.3em; }
  .body pre { padding: 10px 12px; white-space: pre-wrap; }
  .body pre code { padding: 0; background: none; font: inherit; }
  .body .wide { overflow-x: auto; }
  .body table {
    min-width: 100%;
    border-collapse: collapse;
    font: 0.84em / 1.35 var(--fr-sans);
    font-variant-numeric: tabular-nums;
    overflow-wrap: normal;
  }
  .body :is(th, td) { padding: 6px 12px 6px 0; border-bottom: 1px solid var(--fr-line); text-align: start; }
  .body th { border-color: var(--fr-edge); font-weight: 600; vertical-align: bottom; }
  .body .spanning > * { padding-bottom: 0; border: 0; color: var(--fr-muted); font-weight: 400; }
  .body > .source { margin-top: 0.4em; color: var(--fr-muted); font: 0.78em / 1.35 var(--fr-sans); }
  .checked { cursor: help; text-underline-offset: 0.2em; }
  .checked:is(.derived, .picture) { text-decoration: underline dotted var(--fr-edge); }
  .checked.unverified { text-decoration: underline wavy var(--fr-caution) 1px; }
`;

export function renderBody(blocks: readonly Block[], cite: Cite): TemplateResult[] {
  return blocks.flatMap((block, at) => {
    if (block.type !== 'item') return [renderBlock(block, cite)];
    if (blocks[at - 1]?.type === 'item') return [];
    const end = blocks.findIndex((other, index) => index > at && other.type !== 'item');
    return renderLists(blocks.slice(at, end < 0 ? undefined : end) as Item[], cite);
  });
}

function renderBlock(block: Exclude<Block, Item>, cite: Cite): TemplateResult {
  if (block.type === 'table') return renderTable(block, cite);
  const content = renderSpans(block.spans, cite);
  switch (block.type) {
    case 'paragraph':
      return html`<p dir="auto">${content}</p>`;
    case 'short':
      return html`<p class="short" part="short" dir="auto">${content}</p>
        ${workingOf(block.spans).map((working) => html`<p class="source">${working}</p>`)}`;
    case 'note':
      return html`<p class="note" dir="auto">${content}</p>`;
    case 'heading':
      return html`<h4 dir="auto">${content}</h4>`;
    case 'quote':
      return html`<blockquote dir="auto">${content}</blockquote>`;
    case 'code':
      return html`<pre>${content}</pre>`;
  }
}

/** Nests a run of items by their depths. Where numbers start or stop, so does a list. */
function renderLists(items: readonly Item[], cite: Cite): TemplateResult[] {
  const lists: { numbered: boolean; entries: Entry[] }[] = [];
  for (const item of items) {
    const [list, numbered] = [lists.at(-1), typeof item.number === 'number'];
    const parent = list?.entries.at(-1);
    if (parent && item.depth > parent.item.depth) parent.children.push(item);
    else if (list?.numbered === numbered) list.entries.push({ item, children: [] });
    else lists.push({ numbered, entries: [{ item, children: [] }] });
  }
  const entry = ({ item, children }: Entry) =>
    html`<li value=${item.number ?? nothing}>${renderSpans(item.spans, cite)} ${renderLists(children, cite)}</li>`;
  return lists.map(({ numbered, entries }) => {
    const content = entries.map(entry);
    return numbered ? html`<ol dir="auto">${content}</ol>` : html`<ul dir="auto">${content}</ul>`;
  });
}

function renderTable({ rows, caption, spanning }: Table, cite: Cite): TemplateResult {
  const row = (cells: Span[][], isHeader: boolean) => {
    // A citation in a row vouches for the cells before it too.
    const cell = (spans: Span[], at: number) => {
      const content = renderSpans(spans, cite, cells.slice(0, at).flat());
      return isHeader && spans.length > 0 ? html`<th>${content}</th>` : html`<td>${content}</td>`;
    };
    return html`<tr>${cells.map(cell)}</tr>`;
  };
  const [[corner = [], ...named] = [], ...body] = rows;
  const shortened = (span: Span) =>
    span.type === 'text' ? { ...span, text: span.text.slice(spanning?.length) } : span;
  const header = [corner, ...named.map((spans) => spans.map(shortened))];
  const above = html`<tr class="spanning"><td></td><th colspan=${named.length}>${spanning}</th></tr>`;
  return html`<div class="wide" tabindex="0" role="group" aria-label="Table">
    <table><tbody>
      ${spanning ? above : nothing}
      ${header.flat().length > 0 ? row(header, true) : nothing}${body.map((cells) => row(cells, false))}
    </tbody></table>
  </div>${caption ? html`<p class="source" dir="auto">${caption}</p>` : nothing}`;
}

function renderSpans(spans: readonly Span[], cite: Cite, before: readonly Span[] = []) {
  const line = [...before, ...spans];
  return spans.map((span, at) =>
    span.type === 'citation'
      ? cite(span.index, verdictOf(checksIn(claimOf(line, before.length + at))))
      : renderText(span),
  );
}

function renderText({ text, style, check }: Extract<Span, { type: 'text' }>) {
  const marked = (content: unknown) =>
    check
      ? html`<span class="checked ${check.status}" title=${explain(check)}>${content}</span>`
      : content;
  const content = marked(text);
  switch (style) {
    case 'plain':
      return content;
    case 'strong':
      return html`<strong>${content}</strong>`;
    case 'emphasis':
      return html`<em>${content}</em>`;
    case 'code':
      return html`<code>${content}</code>`;
    case 'math':
    case 'display_math':
      return marked(
        html`<fr-formula .tex=${text} ?display=${style === 'display_math'}></fr-formula>`,
      );
  }
}
