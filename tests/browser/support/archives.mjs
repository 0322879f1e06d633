// Library exports, taken apart and put together.

import * as zip from '@zip.js/zip.js';

zip.configure({ useWebWorkers: false });

/** The files of a ZIP archive, by name. */
export async function unpack(bytes) {
  const reader = new zip.ZipReader(new zip.Uint8ArrayReader(new Uint8Array(bytes)));
  const files = {};
  for (const entry of await reader.getEntries()) {
    files[entry.filename] = Buffer.from(await entry.getData(new zip.Uint8ArrayWriter()));
  }
  return files;
}

export async function pack(files) {
  const writer = new zip.ZipWriter(new zip.Uint8ArrayWriter(), { lastModDate: new Date(2020, 0) });
  for (const [name, bytes] of Object.entries(files)) {
    await writer.add(name, new zip.Uint8ArrayReader(new Uint8Array(Buffer.from(bytes))));
  }
  return writer.close();
}

export async function exported(tab) {
  const run = async (reader) => new Uint8Array(await (await reader.exportLibrary()).arrayBuffer());
  return Buffer.from(await tab.reader(run));
}

/** The message that the import ends with. */
export function imported(tab, bytes) {
  const run = async (reader, base64) => {
    for (const { id } of reader.state.notices) reader.dismiss(id);
    const bytes = Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
    await reader.importLibrary(new File([bytes], 'backup.zip'));
    return reader.state.notices.at(-1).message;
  };
  return tab.reader(run, Buffer.from(bytes).toString('base64'));
}
