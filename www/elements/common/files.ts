// Files on their way into and out of the page.

import { isManifest, startOf } from '../../storage/exports.ts';

/** Long enough for the browser to have begun the download. */
const DOWNLOAD_GRACE_MS = 60_000;

const LONGEST_FILE_NAME = 60;

/** A name that any system takes, made of a title's words. */
export function fileName(title: string, otherwise: string, extension: string): string {
  const words = title.replace(/[^\p{L}\p{N}]+/gu, ' ');
  return `${words.slice(0, LONGEST_FILE_NAME).trim() || otherwise}.${extension}`;
}

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}

/** Opens the browser's picker. Resolves to nothing if the user cancels it. */
export function pick(options: { accept: string } | { webkitdirectory: true }): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file' }, options);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** A folder's PDFs, known by their name or else their first bytes, and any export's manifest. */
export async function readable(files: readonly File[]): Promise<File[]> {
  const found: File[] = [];
  // Hidden files include the `._name.pdf` companions that macOS leaves on other file systems.
  for (const file of files.filter(({ name }) => !name.startsWith('.'))) {
    const isPdf = /\.pdf$/i.test(file.name) || (await startOf(file)).startsWith('%PDF-');
    if (isPdf || (await isManifest(file))) found.push(file);
  }
  return found.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}

/** Every dropped file, and what is readable in dropped folders at any depth. */
export async function dropped(transfer: DataTransfer): Promise<File[]> {
  // The items are gone once the event's handler awaits.
  const items = [...transfer.items].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const found = items.map(async ({ entry, file }) =>
    entry?.isDirectory ? readable(await filesUnder(entry)) : (file ?? []),
  );
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  }
  const listing = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      listing.readEntries(...settle),
    );
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}
