// The bar that floats at the foot of the pages: the way back, and what to do with a highlight.

import { css, html, nothing } from 'lit';
import { NotebookPen, Undo2, X } from 'lucide';
import { icon } from '../common/icon.ts';
import { shortName } from '../conversation/sources.ts';

export const tipStyles = css`
  .tips {
    position: absolute;
    bottom: 18px;
    left: 50%;
    z-index: 1;
    display: flex;
    width: max-content;
    max-width: calc(100% - 16px);
    border-radius: 99px;
    background: var(--fr-text);
    color: var(--fr-bg);
    box-shadow: var(--fr-shadow);
    white-space: nowrap;
    translate: -50%;
  }
  .tips.cold { bottom: 10px; left: 10px; translate: none; }
  .tips.cold button { padding: 0 9px; }
  .tips.cold span { display: none; }
  p.tips { padding: 7px 16px; }
  .tips button { min-width: 0; padding: 0 14px; border: 0; border-radius: 99px; background: none; }
  .tips button:hover { background: color-mix(in srgb, var(--fr-bg) 18%, transparent); }
  .tips button + button { flex: none; padding-left: 10px; }
  @container (width < 520px) { .tips button:nth-child(n + 3) span { display: none; } }
`;

interface Tips {
  readonly boxing: boolean;
  /** `elsewhere` names the document, if it is another. */
  readonly back?: { label: string; elsewhere: string | null; go: () => void };
  /** The bar then keeps out of the way of reading. */
  readonly isCold: boolean;
  readonly isMarked: boolean;
  /** Makes a note of the highlighted passage. */
  readonly keep?: () => void;
  readonly dismiss: () => void;
}

export function tips({ boxing, back, isCold, isMarked, keep, dismiss }: Tips) {
  if (boxing)
    return html`<p class="tips" role="status">Drag a box around what you want to ask about</p>`;
  if (!back && (isCold || !isMarked)) return nothing;
  const way = `Back to page ${back?.label}${back?.elsewhere ? ` of ${shortName(back.elsewhere)}` : ''}`;
  const label = isMarked ? 'Clear highlight' : 'Stay here';
  return html`<div class="tips ${isCold ? 'cold' : ''}">
    ${back && html`<button aria-label=${way} title=${way} @click=${back.go}>${icon(Undo2)}<span class="clip">${way}</span></button>`}
    ${keep && html`<button class="keep" aria-label="Keep this passage" title="Keep this passage, with a note" @click=${keep}>${icon(NotebookPen)}<span>Keep</span></button>`}
    <button aria-label=${label} title=${label} @click=${dismiss}>${icon(X)}<span ?hidden=${!isMarked}>${label}</span></button>
  </div>`;
}
