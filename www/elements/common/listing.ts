// A pane with a search box over places that are grouped by document.

import { css, html } from 'lit';
import type { LibraryDocument } from '../../state/types.ts';
import { pane } from '../../styles/pane.ts';
import { nameOf, particulars } from './references.ts';

export function groupHeading(document: LibraryDocument, tally: string) {
  return html`<h3 title=${document.name}>
    <span class="clip" dir="auto">${nameOf(document)}</span><span class="hint">${tally}</span>
    <span class="clip hint about">${particulars(document).join(' · ')}</span>
  </h3>`;
}

export const listing = [
  pane,
  css`
    :host { background: var(--fr-surface); }
    .bar { padding-left: 14px; border-bottom: 1px solid var(--fr-line); }
    input[type='search'] { flex: none; margin: 12px 14px 6px; }
    .standing { padding: 2px 22px 6px; overflow-wrap: anywhere; }
    .groups { position: relative; flex: 1; padding: 0 14px 20px; overflow: hidden auto; scroll-padding-top: 56px; }
    h3 { position: sticky; top: 0; z-index: 1; display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: baseline; column-gap: 10px; padding: 10px 8px 5px; border-bottom: 1px solid var(--fr-line); background: var(--fr-surface); font-size: 1em; font-weight: 600; }
    .about { grid-column: 1 / -1; font-size: 0.82em; }
    ul { padding: 4px 0 8px; list-style: none; }
    li { display: flex; align-items: start; }
    button.place { display: grid; flex: 1; grid-template-columns: minmax(0, 1fr); gap: 2px; min-width: 0; padding: 7px 8px; color: var(--fr-text); font-weight: 400; text-align: start; overflow-wrap: anywhere; outline-offset: -2px; }
    button.place[aria-current='true'] { background: var(--fr-accent-soft); }
    .words { font: 1.05em / 1.4 var(--fr-serif); }
    .kept { display: -webkit-box; overflow: hidden; padding-inline-start: 10px; border-inline-start: 3px solid var(--fr-kept); -webkit-box-orient: vertical; -webkit-line-clamp: 5; }
    .own { white-space: pre-line; }
    mark { border-radius: 2px; background: var(--fr-marker); color: var(--fr-on-marker); }
  `,
];
