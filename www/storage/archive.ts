// The whole library as one ZIP file: `library.json`, and each original under `files/`.

import * as zip from '@zip.js/zip.js/lib/zip-core-native.js';
import * as v from 'valibot';
import { Failure, failure } from '../base/failure.ts';
import type { Call } from '../base/rpc.ts';
import { count, randomId, storedTurn, time } from '../conversation/stored.ts';
import type { Conversation } from '../conversation/turn.ts';
import { FORMAT, MANIFEST } from './exports.ts';
import { identify } from './identify.ts';
import { fileOf, type Original } from './original.ts';
import { DocumentRecord } from './records.ts';
import { FORMAT_VERSION } from './schema.ts';
import { ExportedGrid, Note } from './work.ts';

export interface Archive<File = Blob> {
  readonly documents: readonly { readonly record: DocumentRecord; readonly file: File }[];
  readonly conversations: readonly Conversation[];
  readonly grids: readonly ExportedGrid[];
  readonly notes: readonly Note[];
}

/** A ZIP file, or the manifest of an export that was unzipped, with the files that came beside it. */
interface Packed {
  readonly file: File;
  readonly beside: readonly File[];
}

interface Member {
  /** Without its folders, which differ once an export has been unzipped and zipped again. */
  readonly name: string | undefined;
  readonly size: number;
  readonly read: () => Promise<Blob>;
}

const MAX_MANIFEST_BYTES = 500e6;
const FOREIGN = 'The file is not a FlowReader library, or is cut short.';

const Header = v.object({ format: v.literal(FORMAT), version: count });

const Manifest = v.object({
  documents: v.array(DocumentRecord),
  conversations: v.array(
    v.object({ id: randomId, title: v.string(), updated: time, turns: v.array(v.unknown()) }),
  ),
  grids: v.optional(v.array(ExportedGrid), []),
  notes: v.optional(v.array(Note), []),
});

zip.configure({ useWebWorkers: false });

export async function writeArchive({ documents, ...rest }: Archive<Original>): Promise<Blob> {
  const records = documents.map(({ record }) => record);
  const manifest = { format: FORMAT, version: FORMAT_VERSION, documents: records, ...rest };
  try {
    const writer = new zip.ZipWriter(new zip.BlobWriter('application/zip'));
    await writer.add(MANIFEST, new zip.TextReader(JSON.stringify(manifest)));
    // A PDF is compressed already.
    for (const { record, file } of documents) {
      const content = new zip.BlobReader(await fileOf(file));
      await writer.add(`files/${record.id}.pdf`, content, { level: 0 });
    }
    return await writer.close();
  } catch (thrown) {
    const hint = 'Free some space on this device and try again.';
    throw failure('storage', `The library could not be exported (${thrown}).`, hint);
  }
}

/** All of an export or, if any of it is damaged, none. */
export async function readArchive(packed: Packed, { emit }: Call<number>): Promise<Archive> {
  const members = Map.groupBy(await membersOf(packed), ({ name }) => name);
  try {
    const { documents: records, ...rest } = await readManifest(members.get(MANIFEST));
    const documents = [];
    for (const record of records) {
      emit(documents.length / records.length);
      const [member] = members.get(`${record.id}.pdf`) ?? [];
      const file = await member?.read().catch(() => null);
      if (!file || (await identify(file)) !== record.id)
        throw damaged(`${record.name} is not whole`);
      documents.push({ record: { ...record, size: file.size }, file });
    }
    return { documents, ...rest };
  } catch (thrown) {
    throw thrown instanceof Failure ? thrown : damaged(`${MANIFEST} cannot be read`);
  }
}

async function membersOf({ file, beside }: Packed): Promise<Member[]> {
  if (file.name === MANIFEST) {
    const files = [file, ...beside.filter(({ name }) => name !== MANIFEST)];
    return files.map((each) => ({ name: each.name, size: each.size, read: async () => each }));
  }
  const reader = new zip.ZipReader(new zip.BlobReader(file), { checkSignature: true });
  return (await reader.getEntries().catch(() => [])).flatMap((entry) => {
    const [name, size] = [entry.filename.split(/[/\\]/).at(-1), entry.uncompressedSize];
    // Originals hardly shrink, so what unpacks to far more than the archive is not one.
    if (entry.directory || (name !== MANIFEST && size > 100 * file.size)) return [];
    return { name, size, read: () => entry.getData(new zip.BlobWriter()) };
  });
}

async function readManifest([member, second]: readonly Member[] = []) {
  if (!member) throw failure('bad_stored_data', FOREIGN);
  if (second) {
    const hint = 'Unzip it, and drop the folder here.';
    throw failure('bad_input', 'The file holds several libraries.', hint);
  }
  if (member.size > MAX_MANIFEST_BYTES) {
    throw failure('limit', `The conversations pass the limit of ${MAX_MANIFEST_BYTES / 1e6} MB.`);
  }
  const json: unknown = JSON.parse(await (await member.read()).text());
  if (!v.is(Header, json)) throw failure('bad_stored_data', FOREIGN);
  if (json.version > FORMAT_VERSION) {
    const hint = 'Reload this page to get the newest release, then import it again.';
    throw failure('bad_stored_data', 'The library was exported by a newer FlowReader.', hint);
  }
  const manifest = v.safeParse(Manifest, json);
  if (!manifest.success) throw damaged(`${v.getDotPath(manifest.issues[0])} is malformed`);
  const conversations = manifest.output.conversations.map((each) => {
    try {
      return { ...each, turns: each.turns.map((turn) => storedTurn(turn, json.version)) };
    } catch {
      throw damaged(`an answer in “${each.title}” is malformed`);
    }
  });
  return { ...manifest.output, conversations };
}

function damaged(cause: string): Failure {
  return failure('bad_stored_data', `The export is damaged: ${cause}.`, 'Nothing was imported.');
}
