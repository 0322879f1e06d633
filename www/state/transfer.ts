// Export and import of the user's data: originals and conversations. Settings stay on the device.

import { diagnose, failure } from '../workers/failure.ts';
import type { Conversations } from './conversations.ts';
import type { Documents } from './documents.ts';
import type { Services } from './services.ts';

export async function exportLibrary(
  services: Services,
  conversations: Conversations,
): Promise<Blob> {
  const documents = [];
  for (const record of (await services.database.list('documents')).values()) {
    try {
      documents.push({ record, file: await services.file(record.id) });
    } catch (thrown) {
      services.store.report(diagnose(thrown), `${record.name} is not in the export`);
    }
  }
  return services.files.call('writeArchive', {
    documents,
    conversations: await conversations.stored(),
  });
}

/** Adds what the library lacks, and says how much that was. A damaged export adds nothing. */
export async function importLibrary(
  file: Blob,
  services: Services,
  documents: Documents,
  conversations: Conversations,
): Promise<string> {
  const { files, library, store } = services;
  const archive = await files.call('readArchive', file);
  for (const { title, turns } of archive.conversations) {
    await Promise.all(turns.map((turn) => library.call('checkTurn', turn))).catch((thrown) => {
      if (diagnose(thrown).code !== 'bad_input') throw thrown;
      const message = `The export is damaged: an answer in “${title}” is malformed.`;
      throw failure('bad_stored_data', message, 'Nothing was imported.');
    });
  }

  const before = store.state;
  for (const { record, file } of archive.documents) {
    if (!store.document(record.id)) await documents.insert(record, file);
  }
  for (const conversation of archive.conversations) await conversations.merge(conversation);
  const gained = (part: 'documents' | 'conversations') => {
    const count = store.state[part].length - before[part].length;
    return `${count} new ${count === 1 ? part.slice(0, -1) : part}`;
  };
  return `Imported ${gained('documents')} and ${gained('conversations')}.`;
}
