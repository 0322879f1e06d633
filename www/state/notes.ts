// Highlights and the notes on them, in the state and in storage.

import type { Mark } from '#wasm';
import { randomId } from '../conversation/attempt.ts';
import type { DocumentId } from '../storage/records.ts';
import type { Entry } from '../storage/schema.ts';
import type { Note } from '../storage/work.ts';
import type { Services } from './services.ts';

const keyOf = ({ document, id }: Note) => `${document}/${id}`;
const entryOf = (note: Note): Entry => ({ table: 'notes', key: keyOf(note), value: note });

export class Notes {
  constructor(private readonly services: Services) {
    const { store } = services;
    let listed = store.state.documents;
    store.subscribe(({ documents }) => {
      const before = listed;
      listed = documents;
      if (documents.length < before.length) this.#setAll(this.#all);
      if (documents === before || this.#all.every(({ quote }) => quote)) return;
      const ready = documents.filter(({ status }) => status === 'ready');
      const wasReady = (id: DocumentId) => before.find((it) => it.id === id)?.status === 'ready';
      for (const { id } of ready) if (!wasReady(id)) void this.#recall(id);
    });
  }

  /** Brings the notes whose keys start with `prefix` into line with storage. */
  async load(prefix = ''): Promise<void> {
    const stored = [...(await this.services.database.list('notes', prefix)).values()];
    this.#setAll([...this.#all.filter((note) => !keyOf(note).startsWith(prefix)), ...stored]);
    await Promise.all(
      [...new Set(stored.map(({ document }) => document))].map((id) => this.#recall(id)),
    );
  }

  /** The note on exactly these words, if there is one. */
  at(document: DocumentId, marks: readonly Mark[]): Note | undefined {
    const place = (all: readonly Mark[]) =>
      JSON.stringify(all.map(({ page, rect }) => [page, rect.x0, rect.y0, rect.x1, rect.y1]));
    return this.#all.find(
      (note) => note.document === document && place(note.marks) === place(marks),
    );
  }

  /** Highlights some words, unless they are already, and gives their note. */
  async add(document: DocumentId, marks: readonly Mark[], quote: string): Promise<Note> {
    const { pages } = await this.services.library.call('contents', document);
    const known = this.at(document, marks);
    if (known) return known;
    const labelled = marks.map((mark) => ({
      ...mark,
      label: pages[mark.page - 1]?.label ?? `${mark.page}`,
    }));
    const note = {
      id: randomId(),
      document,
      created: Date.now(),
      marks: labelled,
      quote,
      text: '',
    };
    void this.#save(note);
    return note;
  }

  async write(id: string, text: string): Promise<void> {
    const note = this.#all.find((each) => each.id === id);
    if (note) await this.#save({ ...note, text });
  }

  /** False if storage still has it. */
  remove(note: Note): Promise<boolean> {
    this.#setAll(this.#all.filter(({ id }) => id !== note.id));
    return this.services.database.remove(['notes'], keyOf(note));
  }

  /** The note as it may leave this tab. */
  readonly storable = (note: Note): Note =>
    this.services.isSecret(note.document) ? { ...note, quote: '' } : note;

  /** Adds those that the library lacks, and counts them. */
  async merge(notes: readonly Note[]): Promise<number> {
    const isNew = ({ id, document }: Note) =>
      this.services.store.document(document) && !this.#all.some((known) => known.id === id);
    const gained = notes.filter(isNew);
    await Promise.all(
      gained.map((note) => this.services.database.put(entryOf(this.storable(note)))),
    );
    await this.load();
    return gained.length;
  }

  /** Takes a document's words out of its notes. */
  async withhold(document: DocumentId): Promise<void> {
    const own = this.#all.filter((note) => note.document === document && note.quote);
    await Promise.all(own.map((note) => this.#save({ ...note, quote: '' })));
  }

  #save(note: Note): Promise<void> {
    this.#setAll([...this.#all.filter(({ id }) => id !== note.id), note]);
    return this.services.database.put(entryOf(this.storable(note)));
  }

  /** Reads from the pages the words that could not be stored. */
  async #recall(id: DocumentId): Promise<void> {
    const { library, store } = this.services;
    for (const note of this.#all.filter(({ document, quote }) => document === id && !quote)) {
      if (store.document(id)?.status !== 'ready') return;
      const parts = note.marks.map((mark) =>
        library.call('wordsUnder', { id, mark }).catch(() => ''),
      );
      const quote = (await Promise.all(parts)).join(' ').replace(/\s+/g, ' ').trim();
      if (store.document(id)?.status !== 'ready') return;
      this.#setAll(this.#all.map((each) => (each.id === note.id ? { ...each, quote } : each)));
    }
  }

  get #all(): readonly Note[] {
    return this.services.store.state.notes;
  }

  #setAll(all: readonly Note[]): void {
    const { store } = this.services;
    const place = ({ marks: [first] }: Note) => (first ? first.page * 1e5 + first.rect.y0 : 0);
    const notes = all.filter(({ document }) => store.document(document));
    store.set({ notes: notes.sort((a, b) => place(a) - place(b)) });
  }
}
