// The library's rows: one for each document, grid and conversation.

import { css, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Conversation } from '../../conversation/turn.ts';
import { labelOf } from '../../state/profile.ts';
import type { Reader } from '../../state/reader.ts';
import type { Grid, LibraryDocument } from '../../state/types.ts';
import { lines } from '../../styles/mixins.ts';
import { emit } from '../common/events.ts';
import { bytes, count } from '../common/format.ts';
import '../common/menu.ts';
import type { MenuItem } from '../common/menu.ts';
import { nameOf, particulars } from '../common/references.ts';
import { gridMenu, titleOf } from '../grid/actions.ts';
import { conversationMenu, documentMenu } from './actions.ts';
import { progressBar, progressText } from './progress.ts';

export const rowStyles = css`
  li { position: relative; display: flex; align-items: center; border-radius: var(--fr-radius); }
  li:hover { background: var(--fr-hover); }
  li:has([aria-current='true']) { background: var(--fr-raised); box-shadow: 0 0 0 1px var(--fr-line); }
  li label { display: flex; align-items: center; align-self: stretch; padding: 0 2px 0 10px; }
  li progress { position: absolute; inset: auto 10px 1px 35px; width: auto; height: 2px; }
  .entry {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    gap: 0;
    min-width: 0;
    padding: 7px 8px;
    border: 0;
    background: none;
    text-align: start;
    outline-offset: -2px;
  }
  .entry .title { ${lines(2)} overflow-wrap: anywhere; }
  .entry.talk { padding-left: 10px; font-weight: 400; }
  .entry .hint { font-size: 0.86em; font-variant-numeric: tabular-nums; }
  .entry .trouble { color: var(--fr-caution); }
  @media (hover: hover) {
    li:not(:hover, :has(:focus-visible), :has(fr-menu:focus-within)) fr-menu { position: absolute; right: 0; opacity: 0; }
  }
`;

function trouble({ status, saved, unread_pages, ocr_stopped }: LibraryDocument): string | null {
  if (status === 'locked') return 'Needs a password';
  if (status === 'failed') return 'Could not be opened';
  if (!saved && status === 'ready') return 'Not saved: lasts as long as this tab';
  return unread_pages > 0 && ocr_stopped ? `${count(unread_pages, 'scan')} not read` : null;
}

export function documentRow(reader: Reader, document: LibraryDocument, open: boolean) {
  const { id, name, selected, page_count, size } = document;
  const [label, about] = [nameOf(document), particulars(document)];
  const fault = trouble(document);
  const note =
    fault ??
    progressText(document) ??
    `${count(page_count, 'page')} · ${about.join(' · ') || bytes(size)}`;
  return html`<li>
    <label><input type="checkbox" aria-label="Ask about ${name}" .checked=${live(selected)}
      @change=${() => reader.select([id], !selected)}></label>
    <button class="entry" aria-current=${open} title=${[labelOf(document), ...about].join('\n')}
      @click=${() => reader.open(id)}>
      <span class=${labelOf(document) === name ? 'clip' : 'title'} dir="auto">${label}</span>
      <span class="clip hint ${fault ? 'trouble' : ''}">${note}</span>
    </button>
    <fr-menu label="Actions for ${name}" .items=${documentMenu(reader, document)}></fr-menu>
    ${fault ? nothing : progressBar(document)}
  </li>`;
}

export function conversationRow(reader: Reader, conversation: Conversation, open: boolean) {
  return titleRow(conversation.title, open, conversationMenu(reader, conversation), (target) => {
    reader.openConversation(conversation.id);
    emit(target, 'fr-converse', null);
  });
}

export function gridRow(reader: Reader, grid: Grid, open: boolean) {
  return titleRow(titleOf(grid), open, gridMenu(reader, grid), (target) =>
    emit(target, 'fr-aside', grid.id),
  );
}

function titleRow(
  title: string,
  open: boolean,
  items: MenuItem[],
  choose: (target: EventTarget) => void,
) {
  return html`<li>
    <button class="entry talk" aria-current=${open} title=${title} @click=${({ target }: Event) => target && choose(target)}>
      <span class="clip" dir="auto">${title}</span>
    </button>
    <fr-menu label="Actions for ${title}" .items=${items}></fr-menu>
  </li>`;
}
