// What can be done to a document or a conversation, with the questions that must be asked first.

import { html, nothing } from 'lit';
import { Copy, Crosshair, Download, Info, LockKeyhole, RefreshCw } from 'lucide';
import { quotes } from '../../conversation/redact.ts';
import type { Conversation } from '../../conversation/turn.ts';
import type { Reader } from '../../state/reader.ts';
import { idOf } from '../../state/store.ts';
import type { LibraryDocument } from '../../state/types.ts';
import type { DocumentId } from '../../storage/records.ts';
import { copyText } from '../common/clipboard.ts';
import { type Prompt, prompt } from '../common/dialog.ts';
import { withChecked } from '../common/fields.ts';
import { download, fileName } from '../common/files.ts';
import { count, stem } from '../common/format.ts';
import { deleteItem, renameItem, reporting } from '../common/items.ts';
import { type MenuItem, menuItem } from '../common/menu.ts';
import { conversationMarkdown } from '../conversation/export.ts';
import { downloadNotes } from '../notes/actions.ts';
import { editDetails } from './details.ts';

export function documentMenu(reader: Reader, document: LibraryDocument) {
  const { id, name, remembered } = document;
  const others = () => reader.state.documents.map(idOf).filter((each) => each !== id);
  const askOnly = () => Promise.all([reader.select(others(), false), reader.select([id], true)]);
  const forget = () => forgetPassword(reader, document);
  return [
    menuItem(Crosshair, 'Ask only this one', askOnly),
    renameItem('document', { label: 'Name', value: name }, (chosen) => reader.rename(id, chosen)),
    detailsItem(reader, document),
    downloadItem(reader, document),
    menuItem(RefreshCw, 'Read it again', () => reader.reread(id)),
    remembered && menuItem(LockKeyhole, 'Forget the password', forget),
    deleteItem(() => deleteDocument(reader, document)),
  ];
}

export function detailsItem(reader: Reader, document: LibraryDocument): MenuItem {
  return menuItem(Info, 'Details', () => editDetails(reader, document));
}

export function downloadItem(reader: Reader, { id, name }: LibraryDocument): MenuItem {
  const save = async () => download(await reader.file(id), `${stem(name)}.pdf`);
  return menuItem(Download, 'Download the PDF', reporting(reader, save));
}

/** For a conversation's row in the library. */
export function conversationMenu(reader: Reader, conversation: Conversation): MenuItem[] {
  const rename = (chosen: string) => reader.conversations.rename(conversation.id, chosen);
  return [
    renameItem('conversation', { label: 'Title', value: conversation.title }, rename),
    deleteItem(() => deleteConversation(reader, conversation)),
  ];
}

export function openConversationMenu(reader: Reader, conversation: Conversation): MenuItem[] {
  const copy = async () => {
    await copyText(conversationMarkdown(reader, conversation));
    reader.notify('The conversation was copied as Markdown.');
  };
  const save = async () => {
    const content = new Blob([await conversationMarkdown(reader, conversation)], {
      type: 'text/markdown',
    });
    download(content, fileName(conversation.title, 'Conversation', 'md'));
  };
  return [
    menuItem(Copy, 'Copy as Markdown', reporting(reader, copy)),
    menuItem(Download, 'Download as Markdown', reporting(reader, save)),
    deleteItem(() => deleteConversation(reader, conversation)),
  ];
}

async function deleteDocument(reader: Reader, { id, name }: LibraryDocument) {
  const notes = reader.state.notes.filter(({ document }) => document === id);
  const grids = reader.state.grids.filter(({ documents }) => documents.includes(id)).length;
  const save = () =>
    downloadNotes(reader, notes, fileName(`Notes on ${stem(name)}`, 'Notes', 'md'));
  const noted = html`<b>Your ${count(notes.length, 'note')} on it will be deleted too.</b>
    <button type="button" class="link" @click=${save}>Download ${notes.length > 1 ? 'them' : 'it'} first</button>.`;
  const agreed = await confirmRemoval(reader, id, {
    title: 'Delete this document?',
    detail: html`<b><bdi>${name}</bdi></b> will be removed from this browser, with its index and
      the passages that conversations list from it. The file on your device is not touched.
      ${grids > 0 ? `It leaves ${count(grids, 'grid')}.` : nothing} ${notes.length > 0 ? noted : nothing}`,
    action: 'Delete',
    danger: true,
  });
  if (agreed) await reader.remove(id);
}

async function forgetPassword(reader: Reader, { id, name }: LibraryDocument) {
  const agreed = await confirmRemoval(reader, id, {
    title: 'Forget the password?',
    detail: html`<b><bdi>${name}</bdi></b> will be locked. Its text, its index, its answers in grids and
      the passages that conversations and notes have from it will be removed from this browser.`,
    action: 'Forget',
  });
  if (agreed) await reader.forgetPassword(id);
}

/** Asks before a document's text is removed, and erases the answers that quote it if told to. */
async function confirmRemoval(reader: Reader, id: DocumentId, asked: Prompt): Promise<boolean> {
  const turns = reader.state.conversations.flatMap(({ turns }) => turns);
  const quoting = turns.filter((turn) => quotes(turn, id)).length;
  let withAnswers = false;
  const choose = withChecked((checked) => {
    withAnswers = checked;
  });
  const choice = html`Answers keep the words that they quote from it, unless you delete them too.
    <label class="check"><input type="checkbox" @change=${choose}>Also delete the
      ${quoting === 1 ? 'answer that quotes' : `${quoting} answers that quote`} it</label>`;
  const detail = html`${asked.detail} ${quoting > 0 ? choice : nothing}`;
  const agreed = (await prompt({ ...asked, detail })) !== null;
  if (agreed && withAnswers) await reader.conversations.eraseQuoting(id);
  return agreed;
}

async function deleteConversation(reader: Reader, { id, title }: Conversation) {
  const agreed = await prompt({
    title: 'Delete this conversation?',
    detail: html`<b><bdi>${title}</bdi></b> will be removed, with all of its answers.`,
    action: 'Delete',
    danger: true,
  });
  if (agreed !== null) await reader.removeConversation(id);
}
