// The form in which the user corrects what a document is.

import { html } from 'lit';
import { profileOf, readProfile } from '../../state/profile.ts';
import type { Reader } from '../../state/reader.ts';
import type { LibraryDocument } from '../../state/types.ts';
import { prompt } from '../common/dialog.ts';
import { withValue } from '../common/fields.ts';

const FIELDS = [
  ['title', 'Title', ''],
  ['authors', 'Authors', 'With a comma between them'],
  ['organisation', 'Organisation', ''],
  ['date', 'Date', '2021, 2021-08 or 2021-08-29'],
  ['kind', 'Kind', 'Such as paper or annual report'],
] as const;

const DATE = String.raw`\s*\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?\s*`;

const asText = (value: string | string[] = '') => [value].flat().join(', ');

/** Only what differs from the pages is kept, so a better reading still reaches the other fields. */
export async function editDetails(reader: Reader, document: LibraryDocument): Promise<void> {
  const [read, shown] = [readProfile(document), profileOf(document)];
  const typed = new Map(FIELDS.map(([name]) => [name, asText(shown[name])]));
  const field = ([name, label, advice]: (typeof FIELDS)[number]) =>
    html`<label class="field">${label}<input dir="auto" .value=${asText(shown[name])} placeholder=${advice}
      title=${advice} pattern=${name === 'date' ? DATE : '.*'} @input=${withValue((value) => typed.set(name, value))}></label>`;
  const restore = ({ target }: Event) => {
    (target as Element).closest('dialog')?.close();
    void reader.correct(document.id, undefined);
  };
  const agreed = await prompt({
    title: 'Details',
    detail: html`What <b><bdi>${document.name}</bdi></b> is listed, cited and asked for by.`,
    body: html`${FIELDS.map(field)}`,
    aside:
      document.corrections &&
      html`<button type="button" class="quiet" @click=${restore}>Undo my corrections</button>`,
    action: 'Save',
  });
  if (agreed === null) return;
  const changes = [...typed].filter(([name, value]) => value !== asText(read[name]));
  const names = (list: string) =>
    list.split(list.includes(';') ? ';' : ',').flatMap((name) => name.trim() || []);
  const corrections = changes.map(([name, value]) => [
    name,
    name === 'authors' ? names(value) : value,
  ]);
  await reader.correct(
    document.id,
    changes.length > 0 ? Object.fromEntries(corrections) : undefined,
  );
}
