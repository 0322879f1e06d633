// The library's rows: one for each document and each conversation.

import { css, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Conversation } from '../../conversation/turn.ts';
import type { Reader } from '../../state/reader.ts';
import type { LibraryDocument } from '../../state/types.ts';
import { emit } from '../common/events.ts';
import { bytes, count, stem } from '../common/format.ts';
import '../common/menu.ts';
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
  const { id, name, title, selected, page_count, size } = document;
  const fault = trouble(document);
  const note =
    fault ?? progressText(document) ?? `${count(page_count, 'page')} · ${title ?? bytes(size)}`;
  return html`<li>
    <label><input type="checkbox" aria-label="Ask about ${name}" .checked=${live(selected)}
      @change=${() => reader.select([id], !selected)}></label>
    <button class="entry" aria-current=${open} title=${title ? `${name}\n${title}` : name}
      @click=${() => reader.open(id)}>
      <span class="clip" dir="auto">${stem(name)}</span>
      <span class="clip hint ${fault ? 'trouble' : ''}">${note}</span>
    </button>
    <fr-menu label="Actions for ${name}" .items=${documentMenu(reader, document)}></fr-menu>
    ${fault ? nothing : progressBar(document)}
  </li>`;
}

export function conversationRow(reader: Reader, conversation: Conversation, open: boolean) {
  const { id, title } = conversation;
  const choose = ({ target }: Event) => {
    reader.openConversation(id);
    if (target) emit(target, 'fr-converse', null);
  };
  return html`<li>
    <button class="entry talk" aria-current=${open} title=${title} @click=${choose}>
      <span class="clip" dir="auto">${title}</span>
    </button>
    <fr-menu label="Actions for ${title}" .items=${conversationMenu(reader, conversation)}></fr-menu>
  </li>`;
}
