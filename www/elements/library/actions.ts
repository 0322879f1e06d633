// What can be done to a document or a conversation, with the questions that must be asked first.

import { html, nothing } from 'lit';
import { quotes } from '../../conversation/redact.ts';
import type { Conversation } from '../../conversation/turn.ts';
import type { Reader } from '../../state/reader.ts';
import type { LibraryDocument } from '../../state/types.ts';
import type { DocumentId } from '../../storage/records.ts';
import { type Prompt, prompt } from '../common/dialog.ts';
import { download } from '../common/files.ts';
import { reason, stem } from '../common/format.ts';

export async function downloadOriginal(reader: Reader, { id, name }: LibraryDocument) {
  try {
    download(await reader.file(id), `${stem(name)}.pdf`);
  } catch (error) {
    reader.notify(reason(error), 'error');
  }
}

export async function renameDocument(reader: Reader, { id, name }: LibraryDocument) {
  const field = { label: 'Name', value: name };
  const chosen = await prompt({ title: 'Rename the document', action: 'Rename', field });
  if (chosen) await reader.rename(id, chosen);
}

export async function deleteDocument(reader: Reader, { id, name }: LibraryDocument) {
  const agreed = await confirmRemoval(reader, id, {
    title: 'Delete this document?',
    detail: html`<b><bdi>${name}</bdi></b> will be removed from this browser, with its index and
      the passages that conversations list from it. The file on your device is not touched.`,
    action: 'Delete',
    danger: true,
  });
  if (agreed) await reader.remove(id);
}

export async function forgetPassword(reader: Reader, { id, name }: LibraryDocument) {
  const agreed = await confirmRemoval(reader, id, {
    title: 'Forget the password?',
    detail: html`<b><bdi>${name}</bdi></b> will be locked. Its text, its index and the passages that
      conversations list from it will be removed from this browser.`,
    action: 'Forget',
  });
  if (agreed) await reader.forgetPassword(id);
}

/** Asks before a document's text is removed, and erases the answers that quote it if told to. */
async function confirmRemoval(reader: Reader, id: DocumentId, asked: Prompt): Promise<boolean> {
  const turns = reader.state.conversations.flatMap(({ turns }) => turns);
  const quoting = turns.filter((turn) => quotes(turn, id)).length;
  let withAnswers = false;
  const choose = ({ target }: Event) => {
    withAnswers = (target as HTMLInputElement).checked;
  };
  const choice = html`Answers keep the words that they quote from it, unless you delete them too.
    <label class="check"><input type="checkbox" @change=${choose}>Also delete the
      ${quoting === 1 ? 'answer that quotes' : `${quoting} answers that quote`} it</label>`;
  const detail = html`${asked.detail} ${quoting > 0 ? choice : nothing}`;
  const agreed = (await prompt({ ...asked, detail })) !== null;
  if (agreed && withAnswers) await reader.conversations.eraseQuoting(id);
  return agreed;
}

export async function renameConversation(reader: Reader, { id, title }: Conversation) {
  const field = { label: 'Title', value: title };
  const chosen = await prompt({ title: 'Rename the conversation', action: 'Rename', field });
  if (chosen) await reader.renameConversation(id, chosen);
}

export async function deleteConversation(reader: Reader, { id, title }: Conversation) {
  const agreed = await prompt({
    title: 'Delete this conversation?',
    detail: html`<b><bdi>${title}</bdi></b> will be removed, with all of its answers.`,
    action: 'Delete',
    danger: true,
  });
  if (agreed !== null) await reader.removeConversation(id);
}
