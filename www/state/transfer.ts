// Export and import of the user's data: originals and conversations. Settings stay on the device.

import { diagnose } from '../base/failure.ts';
import type { Conversations } from './conversations.ts';
import type { Documents } from './documents.ts';
import type { Services } from './services.ts';

/** What this tab shows, whether or not storage has it. */
export async function exportLibrary(
  services: Services,
  { records }: Documents,
  conversations: Conversations,
): Promise<Blob> {
  const documents = [];
  for (const record of records) {
    try {
      documents.push({ record, file: await services.original(record.id) });
    } catch (thrown) {
      services.store.report(diagnose(thrown), `${record.name} is not in the export`);
    }
  }
  return services.files.call('writeArchive', {
    documents,
    conversations: conversations.storable(),
  });
}

/** Adds what the library lacks, and says how much that was. A damaged export adds nothing. */
export async function importLibrary(
  file: Blob,
  services: Services,
  documents: Documents,
  conversations: Conversations,
): Promise<string> {
  const { files, store } = services;
  const archive = await files.call('readArchive', file);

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
