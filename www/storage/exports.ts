// How an export is told from the PDFs that it may come with, zipped or not.

export const FORMAT = 'flowreader-library';
export const MANIFEST = 'library.json';

const ORIGINAL = /^[0-9a-f]{64}\.pdf$/;

/** The first bytes of a file; none if it cannot be read. */
export function startOf(file: Blob): Promise<string> {
  return file
    .slice(0, 64)
    .text()
    .catch(() => '');
}

export async function isManifest(file: File): Promise<boolean> {
  return file.name === MANIFEST && (await startOf(file)).includes(FORMAT);
}

async function isExport(file: File): Promise<boolean> {
  const start = await startOf(file);
  // An office document is a ZIP file too.
  const isZipped =
    start.startsWith('PK') && (/\.zip$/i.test(file.name) || start.includes(MANIFEST));
  return isZipped || isManifest(file);
}

/** The originals of an unzipped export are in neither list, since its import brings them. */
export async function sortOut(files: readonly File[]): Promise<{ exports: File[]; pdfs: File[] }> {
  const found = await Promise.all(files.map(isExport));
  const exports = files.filter((_, at) => found[at]);
  const isUnzipped = exports.some(({ name }) => name === MANIFEST);
  const pdfs = files.filter(({ name }, at) => !found[at] && !(isUnzipped && ORIGINAL.test(name)));
  return { exports, pdfs };
}
