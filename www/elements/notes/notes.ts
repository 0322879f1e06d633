import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { Download, X } from 'lucide';
import { idOf } from '../../state/store.ts';
import { emit, type Place } from '../common/events.ts';
import { withValue } from '../common/fields.ts';
import { keepFocus } from '../common/focus.ts';
import { count } from '../common/format.ts';
import { iconButton } from '../common/icon.ts';
import { groupHeading, listing } from '../common/listing.ts';
import { StateView } from '../common/reader-view.ts';
import { hasWords, nameOf } from '../common/references.ts';
import { downloadNotes } from './actions.ts';
import { noteRow } from './row.ts';

/** Every highlight and note, by document. */
@customElement('fr-notes')
export class NotesView extends StateView {
  @property({ attribute: false }) shown: Place | null = null;
  @state() private query = '';

  constructor() {
    super();
    keepFocus(this, () => () => this.focus());
  }

  override async focus() {
    await this.updateComplete;
    const first = (selector: string) => this.renderRoot.querySelector<HTMLElement>(selector);
    (first('.place[aria-current=true]') ?? first('.place') ?? first('button:enabled'))?.focus();
  }

  override render() {
    const { reader, state, query } = this;
    const byDocument = Map.groupBy(state.notes, ({ document }) => document);
    const groups = state.documents.flatMap((document) => {
      const all = byDocument.get(document.id) ?? [];
      const notes = all.filter(({ quote, text }) =>
        hasWords(`${quote} ${text} ${nameOf(document)}`, query),
      );
      return notes.length > 0 ? { id: document.id, document, notes } : [];
    });
    const listed = groups.flatMap(({ notes }) => notes);
    const standing =
      state.notes.length === 0
        ? 'Select words on a page to highlight them or add a note. A passage that an answer cites can be kept too.'
        : `${count(listed.length, 'note')} in ${count(groups.length, 'document')}`;
    const save = () => downloadNotes(reader, listed);
    const group = ({ document, notes }: (typeof groups)[number]) => html`<section>
      ${groupHeading(document, `${notes.length}`)}
      <ul>${repeat(notes, idOf, (note) => noteRow(reader, note, this.shown))}</ul>
    </section>`;
    return html`
      <div class="bar">
        <h2>Notes</h2>
        ${iconButton(Download, query ? 'Download these as Markdown' : 'Download as Markdown', save, { disabled: listed.length === 0 })}
        ${iconButton(X, 'Close the notes', () => emit(this, 'fr-aside', null))}
      </div>
      <input type="search" aria-label="Search the notes" placeholder="Search the notes" dir="auto"
        @input=${withValue((query) => Object.assign(this, { query }))}>
      <p class="standing hint" role="status">${standing}</p>
      ${groups.length > 0 ? html`<div class="groups">${repeat(groups, idOf, group)}</div>` : nothing}`;
  }

  static override styles = listing;
}
