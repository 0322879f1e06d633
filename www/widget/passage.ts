// A passage of a site, under a link to where it stands.

import { css, html, nothing } from 'lit';
import type { PassageBlock, PassageTable, SiteCitation } from '#wasm-ask';

/** The address of the heading, with a text fragment that takes the browser on to the words. */
export function linkTo({ url, text_fragment }: SiteCitation): string {
  return text_fragment ? `${url}${url.includes('#') ? '' : '#'}:~:text=${text_fragment}` : url;
}

export function titleOf({ trail, page_label }: SiteCitation): string {
  const title = trail.at(-1) ?? '';
  return page_label ? [title, `p. ${page_label}`].filter(Boolean).join(', ') : title;
}

/** A PDF opens beside the page, which would otherwise be lost with the conversation on it. */
export function targetOf({ page_label }: SiteCitation) {
  return page_label ? '_blank' : nothing;
}

export function renderPassage(cited: SiteCitation) {
  const above = cited.trail.slice(0, -1).join(' › ');
  return html`<section part="passage">
    ${above ? html`<p class="hint clip" dir="auto">${above}</p>` : nothing}
    <a part="citation" dir="auto" href=${linkTo(cited)} target=${targetOf(cited)}>${titleOf(cited)}</a>
    <div class="body">${renderBlocks(cited.passage)}</div>
  </section>`;
}

/** The blocks of one tab stand together under its name. */
function renderBlocks(blocks: readonly PassageBlock[]) {
  const top = Math.min(...blocks.map(depthAround));
  return blocks.map((block, at) => {
    const { label, depth } = block;
    if (!label) return indented(renderBlock(block), depth - top);
    if (blocks[at - 1]?.label === label) return nothing;
    const end = blocks.findIndex((other, index) => index > at && other.label !== label);
    const own = blocks.slice(at, end < 0 ? undefined : end);
    const outside = Math.min(...own.map(depthAround));
    const content = own.map((block) => indented(renderBlock(block), block.depth - outside));
    const tab = html`<div class="tab" role="group" aria-label=${label}>
      <p class="label" dir="auto">${label}</p>${content}
    </div>`;
    return indented(tab, outside - top);
  });
}

function depthAround({ kind, depth }: PassageBlock): number {
  return kind === 'item' || kind === 'step' ? depth - 1 : depth;
}

/** By nesting, since a strict content security policy allows no `style` attribute. */
function indented(content: unknown, depth: number): unknown {
  return depth > 0 ? html`<div class="indented">${indented(content, depth - 1)}</div>` : content;
}

function renderBlock({ kind, text, quoted, table, picture }: PassageBlock) {
  if (table) return renderTable(table);
  if (picture) return html`<img src=${picture} alt=${text} loading="lazy" />`;
  const content = marked(text, quoted);
  return kind === 'code'
    ? html`<pre>${content}</pre>`
    : html`<p class=${kind} dir="auto">${content}</p>`;
}

function renderTable({ caption, header, rows, quoted }: PassageTable) {
  const heading = (text: string) => (text ? html`<th scope="col">${text}</th>` : html`<td></td>`);
  const row = (cells: string[], at: number) =>
    html`<tr>${cells.map((text) => html`<td>${quoted.includes(at) ? marked(text, [text]) : text}</td>`)}</tr>`;
  return html`<div class="wide" tabindex="0" role="group" aria-label="Table"><table>
    ${caption ? html`<caption class="caption" dir="auto">${caption}</caption>` : nothing}
    <thead>${header.length > 0 ? html`<tr>${header.map(heading)}</tr>` : nothing}</thead>
    <tbody>${rows.map(row)}</tbody>
  </table></div>`;
}

function marked(text: string, [quote, ...later]: readonly string[]): unknown {
  const at = quote ? text.indexOf(quote) : -1;
  if (!quote || at < 0) return text;
  const rest = marked(text.slice(at + quote.length), later);
  return html`${text.slice(0, at)}<mark part="highlight">${quote}</mark>${rest}`;
}

export const passageStyles = css`
  [part='passage'] { padding: 10px 12px 12px; border: 1px solid var(--fr-line); border-radius: var(--fr-radius); background: var(--fr-raised); }
  [part='passage'] > a { font-weight: 600; text-decoration: none; overflow-wrap: anywhere; }
  [part='passage'] > a:hover { text-decoration: underline; }
  [part='passage'] .body { margin-top: 5px; font-size: 0.97em; }
  [part='passage'] .indented { padding-inline-start: 1.2em; }
  [part='passage'] .indented + .indented { margin-top: 0.35em; }
  [part='passage'] .item { display: list-item; }
  [part='passage'] .step { text-indent: -1.2em; }
  [part='passage'] .tab { padding-inline-start: 10px; border-inline-start: 2px solid var(--fr-line); }
  [part='passage'] .tab > * + * { margin-top: 0.35em; }
  [part='passage'] .label { font-size: 0.9em; font-weight: 600; }
  [part='passage'] caption { text-align: start; }
  [part='passage'] .caption { color: var(--fr-muted); }
  [part='passage'] img { display: block; max-width: 100%; max-height: 240px; border-radius: 4px; background: white; }
  mark { border-radius: 2px; background: light-dark(#ffe98f, #5a4a12); color: inherit; }
`;
