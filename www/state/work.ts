// The grids and the notes. The landing page does without them.

import type { Change } from '../storage/database.ts';
import type { DocumentId } from '../storage/records.ts';
import type { Documents } from './documents.ts';
import { Grids } from './grids.ts';
import { Notes } from './notes.ts';
import type { Services } from './services.ts';

export class Work {
  readonly grids: Grids;
  readonly notes: Notes;

  constructor(services: Services, documents: Documents) {
    this.grids = new Grids(services, documents);
    this.notes = new Notes(services);
  }

  async load(): Promise<this> {
    await Promise.all([this.grids.load(), this.notes.load()]);
    return this;
  }

  /** Follows what another tab has stored. */
  follow({ table, prefix }: Change): Promise<void> {
    return table === 'notes' ? this.notes.load(prefix) : this.grids.load(prefix);
  }

  /** Removes a document's words from storage, and keeps the user's own. */
  async withhold(id: DocumentId): Promise<void> {
    await Promise.all([this.grids.clear(id), this.notes.withhold(id)]);
  }
}
