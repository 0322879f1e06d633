// The buttons beside a selection: to ask about it, highlight it or write a note on it.

import { css, html, nothing } from 'lit';
import { Highlighter, MessageCircleQuestionMark, NotebookPen } from 'lucide';
import type { Rect, Stretch } from '#wasm';
import { endOf } from '../../state/matches.ts';
import { raised } from '../../styles/mixins.ts';
import { icon, iconButton } from '../common/icon.ts';
import { style } from '../common/style.ts';
import type { Slot } from './geometry.ts';

/** A question is about no more pages than this. */
const MOST_PAGES = 10;
/** In pixels, with the space around it. */
const ROOM = { width: 260, height: 80 };

export const offerStyles = css`
  .offer { ${raised} position: absolute; z-index: 1; display: flex; padding: 2px; --gap: 6px; translate: -50% var(--gap); }
  .offer.above { translate: -50% calc(-100% - 6px); }
  .offer button.quiet { color: var(--fr-text); white-space: nowrap; }
  /* The handles hang under the words. */
  @media (pointer: coarse) { .offer { --gap: 28px; } }
`;

/** `rect` is the word that the selection ends at, on its page. It scrolls away with that word. */
export function offer(
  stretch: Stretch,
  { left, top, scale }: Slot,
  rect: Rect | undefined,
  view: DOMRect,
  { ask, keep, annotate }: Record<'ask' | 'keep' | 'annotate', (stretch: Stretch) => void>,
) {
  if (!rect) return nothing;
  const last = stretch.from.page + MOST_PAGES - 1;
  const isLong = stretch.to.page > last;
  const isLow = top + rect.y1 * scale + ROOM.height > view.bottom;
  const middle = left + ((rect.x0 + rect.x1) / 2) * scale;
  const x = Math.max(view.left + ROOM.width / 2, Math.min(middle, view.right - ROOM.width / 2));
  const y = top + (isLow ? rect.y0 : rect.y1) * scale;
  return html`<div class="offer ${isLow ? 'above' : ''}" ${style({ left: `${x}px`, top: `${y}px` })}
    @mousedown=${(event: Event) => event.preventDefault()}>
    <button class="quiet"
      @click=${() => ask(isLong ? { ...stretch, to: endOf(last) } : stretch)}>
      ${icon(MessageCircleQuestionMark)}Ask about ${isLong ? `its first ${MOST_PAGES} pages` : 'this'}
    </button>
    ${isLong ? nothing : [iconButton(Highlighter, 'Highlight', () => keep(stretch)), iconButton(NotebookPen, 'Add a note', () => annotate(stretch))]}</div>`;
}
