// Export and import of the user's data: originals, conversations, grids and notes. Settings stay on the device.

import { count } from '../base/words.ts';
import { lostFile } from '../storage/original.ts';
import { APP_NAME } from '../storage/schema.ts';
import type { Conversations } from './conversations.ts';
import type { Documents } from './documents.ts';
import type { Services } from './services.ts';
import type { Work } from './work.ts';

export class Transfer {
  constructor(
    private readonly services: Services,
    private readonly documents: Documents,
    private readonly conversations: Conversations,
    private readonly work: Work,
  ) {}

  /** What this tab shows, whether or not storage has it. */
  async export(): Promise<Blob> {
    const { services } = this;
    const documents = [];
    for (const record of this.documents.records) {
      const file = await this.documents.wholeFile(record.id);
      if (file) documents.push({ record, file });
      else
        services.store.report(
          lostFile().diagnostic,
          `${record.name} is not in the export`,
          'omitted',
        );
    }
    const conversations = this.conversations.storable();
    const grids = services.store.state.grids.map(this.work.grids.storable);
    const notes = services.store.state.notes.map(this.work.notes.storable);
    return services.files.call('writeArchive', { documents, conversations, grids, notes });
  }

  /** Adds what the library lacks, and says how much that was. A damaged export adds nothing. */
  import(file: File, beside: readonly File[]): Promise<void> {
    const { database, store } = this.services;
    return this.#alone(async () => {
      store.set({ importing: 0 });
      await database.create({ table: 'imports', key: file.name, value: file.name });
      try {
        store.notify('info', await this.#add(file, beside));
      } finally {
        store.set({ importing: null });
        // What storage has refused is not imported yet.
        const saved = store.until(({ storage }) => storage.health === 'fine');
        const ended = saved.then(() => database.remove(['imports'], file.name));
        if (store.state.storage.health === 'fine') await ended;
      }
    });
  }

  /** Tells of imports whose tab was closed, after waiting for any that another tab is running. */
  reportInterrupted(): Promise<void> {
    const { database, store } = this.services;
    return this.#alone(async () => {
      for (const name of (await database.list('imports')).values()) {
        const hint = 'Import it again to add what is missing.';
        store.notify('error', `The import of ${name} did not finish.`, hint);
        await database.remove(['imports'], name);
      }
    });
  }

  async #add(file: File, beside: readonly File[]): Promise<string> {
    const { files, store } = this.services;
    // Checking the files is one half of the work, and storing them the other.
    const onEvent = (share: number) => store.set({ importing: share / 2 });
    const archive = await files.call('readArchive', { file, beside }, { onEvent });
    const steps = archive.documents.length + archive.conversations.length;
    const gains = { document: 0, answer: 0, grid: 0, note: 0, 'restored file': 0 };
    let done = 0;
    for (const { record, file } of archive.documents) {
      if (!store.document(record.id)) {
        await this.documents.insert(record, file);
        gains.document++;
      } else if (await this.documents.mend(record.id, file)) gains['restored file']++;
      await this.documents.adopt(record);
      onEvent(1 + ++done / steps);
    }
    for (const conversation of archive.conversations) {
      gains.answer += await this.conversations.merge(conversation);
      onEvent(1 + ++done / steps);
    }
    for (const grid of archive.grids) gains.grid += Number(await this.work.grids.merge(grid));
    gains.note = await this.work.notes.merge(archive.notes);
    const counts = Object.entries(gains).flatMap(([noun, sum]) => (sum ? count(sum, noun) : []));
    const gained = new Intl.ListFormat('en-GB').format(counts);
    return `Imported ${gained || 'nothing new: the library has all of it'}.`;
  }

  async #alone(work: () => Promise<void>): Promise<void> {
    const isShared = navigator.locks && this.services.store.state.storage.health !== 'blocked';
    await (isShared ? navigator.locks.request(`${APP_NAME} import`, work) : work());
  }
}
