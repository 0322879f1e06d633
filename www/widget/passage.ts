// A passage of a site, under a link to where it stands.

import { css, html, nothing } from 'lit';
import type { SiteBlock, SiteCitation } from '#wasm-ask';

/** A link finds a long quote by so many words at each end. */
const END_WORDS = 4;

/** The address of the heading, with a text fragment that takes the browser on to the words. */
export function linkTo({ url, quote, page_label }: SiteCitation): string {
  const words = quote.split(/\s+/).filter(Boolean);
  if (page_label || words.length === 0) return url;
  const ends =
    words.length > 2 * END_WORDS ? [words.slice(0, END_WORDS), words.slice(-END_WORDS)] : [words];
  const text = ends.map((end) => encodeURIComponent(end.join(' ')).replaceAll('-', '%2D'));
  return `${url}${url.includes('#') ? '' : '#'}:~:text=${text.join(',')}`;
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
    <div class="body">${cited.passage.map((block) => renderBlock(block, cited.quote))}</div>
  </section>`;
}

function renderBlock({ kind, text, picture }: SiteBlock, quote: string) {
  switch (kind) {
    case 'code':
      return html`<pre>${marked(text, quote)}</pre>`;
    case 'table':
    case 'rows': {
      const row = (line: string, at: number) =>
        line
          .split('\t')
          .map((cell) =>
            kind === 'table' && at === 0 && cell
              ? html`<th>${marked(cell, quote)}</th>`
              : html`<td>${marked(cell, quote)}</td>`,
          );
      return html`<div class="wide" tabindex="0" role="group" aria-label="Table"><table><tbody>
        ${text.split('\n').map((line, at) => html`<tr>${row(line, at)}</tr>`)}
      </tbody></table></div>`;
    }
    default:
      return picture
        ? html`<img src=${picture} alt=${text} loading="lazy" />`
        : html`<p class=${kind} dir="auto">${marked(text, quote)}</p>`;
  }
}

function marked(text: string, quote: string) {
  const at = quote ? text.indexOf(quote) : -1;
  if (at < 0) return text;
  return html`${text.slice(0, at)}<mark part="highlight">${quote}</mark>${text.slice(at + quote.length)}`;
}

export const passageStyles = css`
  [part='passage'] { padding: 10px 12px 12px; border: 1px solid var(--fr-line); border-radius: var(--fr-radius); background: var(--fr-raised); }
  [part='passage'] > a { font-weight: 600; text-decoration: none; overflow-wrap: anywhere; }
  [part='passage'] > a:hover { text-decoration: underline; }
  [part='passage'] .body { margin-top: 5px; font-size: 0.97em; }
  [part='passage'] .item { display: list-item; margin-inline-start: 1.2em; }
  [part='passage'] .caption { color: var(--fr-muted); }
  [part='passage'] img { display: block; max-width: 100%; max-height: 240px; border-radius: 4px; background: white; }
  mark { border-radius: 2px; background: light-dark(#ffe98f, #5a4a12); color: inherit; }
`;
