// A note in a list.

import { html, nothing } from 'lit';
import { Pencil } from 'lucide';
import type { Reader } from '../../state/reader.ts';
import type { Note } from '../../storage/work.ts';
import { emit, type Place } from '../common/events.ts';
import { deleteItem } from '../common/items.ts';
import { menuItem } from '../common/menu.ts';
import { samePlace } from '../conversation/sources.ts';
import { deleteNote, placeOf, writeNote } from './actions.ts';

export function noteRow(reader: Reader, note: Note, shown: Place | null) {
  const { marks, quote, text } = note;
  const page = `p. ${marks[0]?.label}`;
  const show = ({ target }: Event) => target && emit(target, 'fr-show', placeOf(note));
  const items = [
    menuItem(Pencil, text ? 'Edit the note' : 'Add a note', () => writeNote(reader, note)),
    deleteItem(() => deleteNote(reader, note)),
  ];
  return html`<li>
    <button class="quiet place" aria-current=${samePlace(placeOf(note), shown)} @click=${show}>
      <span class="hint">${page}</span>
      ${quote ? html`<span class="words kept" dir="auto">${quote}</span>` : nothing}
      ${text ? html`<span class="own" dir="auto">${text}</span>` : nothing}
    </button>
    <fr-menu label="Actions for the note on ${page}" .items=${items}></fr-menu>
  </li>`;
}
