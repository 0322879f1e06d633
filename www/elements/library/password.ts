import { html } from 'lit';
import type { Reader } from '../../state/reader.ts';
import type { LibraryDocument } from '../../state/types.ts';
import { prompt } from '../common/dialog.ts';

export async function forgetPassword(reader: Reader, { id, name }: LibraryDocument) {
  const agreed = await prompt({
    title: 'Forget the password?',
    detail: html`<b><bdi>${name}</bdi></b> will be locked, and the text that was read from it removed
      from this browser. Answers that quote it stay, unencrypted, until you delete their conversations.`,
    action: 'Forget',
  });
  if (agreed !== null) await reader.forgetPassword(id);
}
