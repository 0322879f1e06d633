// Making, changing and downloading notes.

import { html } from 'lit';
import type { Mark } from '#wasm';
import type { Reader } from '../../state/reader.ts';
import type { DocumentId } from '../../storage/records.ts';
import type { Note } from '../../storage/work.ts';
import { union } from '../common/boxes.ts';
import { prompt } from '../common/dialog.ts';
import type { Place } from '../common/events.ts';
import { withValue } from '../common/fields.ts';
import { download } from '../common/files.ts';
import { literal, nameOf, pageOf, reference } from '../common/references.ts';

/** What a note is put on. */
export interface Marked {
  readonly document: DocumentId;
  readonly marks: readonly Mark[];
  readonly quote: string;
}

export function markedAt({ document, page, rects, quote }: Place): Marked {
  return { document, quote, marks: [{ page, rect: union(rects), lines: [...rects] }] };
}

export function placeOf({ document, marks: [first], quote }: Note): Place {
  return { document, page: first?.page ?? 1, rects: first?.lines ?? [], quote };
}

export async function highlight(reader: Reader, { document, marks, quote }: Marked): Promise<Note> {
  return reader.work.notes.add(document, marks, quote.replace(/\s+/g, ' ').trim());
}

/** Asks for the note on some words. They stay highlighted even if it is left empty. */
export async function writeNote(reader: Reader, marked: Marked): Promise<void> {
  const { notes } = reader.work;
  const known = notes.at(marked.document, marked.marks);
  let text = known?.text ?? '';
  const typed = withValue((value) => {
    text = value;
  });
  const submit = (event: KeyboardEvent) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      (event.target as HTMLTextAreaElement).form?.querySelector<HTMLElement>('.primary')?.click();
    }
  };
  const discard = ({ target }: Event) => {
    (target as Element).closest('dialog')?.close();
    if (known) void deleteNote(reader, known);
  };
  const agreed = await prompt({
    title: known?.text ? 'Edit the note' : 'Add a note',
    body: html`<blockquote dir="auto" tabindex="0" ?hidden=${!marked.quote}>${marked.quote}</blockquote>
      <label class="field">Note<textarea autofocus dir="auto" .value=${text} @input=${typed} @keydown=${submit}></textarea></label>`,
    aside: known && html`<button type="button" class="quiet" @click=${discard}>Delete</button>`,
    action: 'Save',
  });
  if (agreed !== null) await notes.write((known ?? (await highlight(reader, marked))).id, text);
}

/** A plain highlight is easily made again, so only the user's own words are asked about. */
export async function deleteNote(reader: Reader, note: Note): Promise<void> {
  const detail = html`<b><bdi>${note.text}</bdi></b> will be removed, with its highlight.`;
  const asked = { title: 'Delete this note?', detail, action: 'Delete', danger: true };
  if (!note.text || (await prompt(asked)) !== null)
    await reader.watchRemoval(reader.work.notes.remove(note));
}

/** As Markdown, document by document, each with its reference. */
export function downloadNotes(reader: Reader, notes: readonly Note[], name = 'Notes.md'): void {
  const entry = ({ marks, quote, text }: Note) => {
    const place = `(${marks.map(pageOf).join('; ')})`;
    // A line that opens with a dash or a number would become a list.
    const paragraphs = text.split(/\n+/).map((line) =>
      literal(line)
        .trim()
        .replace(/^(\d*)([-+=.)])/, '$1\\$2'),
    );
    return [
      `> ${quote ? `“${literal(quote)}”` : 'A passage'} ${place}`,
      ...paragraphs.filter(Boolean),
    ];
  };
  const sections = reader.state.documents.flatMap((document) => {
    const own = notes
      .filter((note) => note.document === document.id)
      .map(reader.work.notes.storable);
    const known = reader.isSecret(document.id)
      ? { ...document, title: null, facts: undefined }
      : document;
    return own.length > 0
      ? [`## ${literal(nameOf(known))}`, reference(known), ...own.flatMap(entry)]
      : [];
  });
  download(
    new Blob([['# Notes', ...sections].join('\n\n'), '\n'], { type: 'text/markdown' }),
    name,
  );
}
