// The whole library as one ZIP file: `library.json`, and each original under `files/`.

import {
  BlobReader,
  BlobWriter,
  configure,
  type Entry,
  TextReader,
  TextWriter,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import * as v from 'valibot';
import { Failure, failure } from '../base/failure.ts';
import { count, documentId, randomId, storedTurn, time } from '../conversation/stored.ts';
import type { Conversation } from '../conversation/turn.ts';
import { identify } from './identify.ts';
import { fileOf, type Original } from './original.ts';
import type { DocumentRecord } from './records.ts';
import { FORMAT_VERSION } from './schema.ts';

export interface Archive<File = Blob> {
  readonly documents: readonly { readonly record: DocumentRecord; readonly file: File }[];
  readonly conversations: readonly Conversation[];
}

const FORMAT = 'flowreader-library';
const MANIFEST = 'library.json';
const MAX_MANIFEST_BYTES = 500e6;

const Header = v.object({ format: v.literal(FORMAT), version: count });

const Manifest = v.object({
  documents: v.array(
    v.object({
      id: documentId,
      name: v.string(),
      size: count,
      added: time,
      selected: v.boolean(),
      title: v.nullable(v.string()),
      page_count: count,
      ocr_stopped: v.boolean(),
    }),
  ),
  conversations: v.array(
    v.object({ id: randomId, title: v.string(), updated: time, turns: v.array(v.unknown()) }),
  ),
});

configure({ useWebWorkers: false });

const pathOf = ({ id }: DocumentRecord) => `files/${id}.pdf`;

export async function writeArchive({ documents, conversations }: Archive<Original>): Promise<Blob> {
  const records = documents.map(({ record }) => record);
  const manifest = { format: FORMAT, version: FORMAT_VERSION, documents: records, conversations };
  try {
    const zip = new ZipWriter(new BlobWriter('application/zip'));
    await zip.add(MANIFEST, new TextReader(JSON.stringify(manifest)));
    // A PDF is compressed already.
    for (const { record, file } of documents) {
      await zip.add(pathOf(record), new BlobReader(await fileOf(file)), { level: 0 });
    }
    return await zip.close();
  } catch (thrown) {
    const hint = 'Free some space on this device and try again.';
    throw failure('storage', `The library could not be exported (${thrown}).`, hint);
  }
}

/** All of an export or, if any of it is damaged, none. */
export async function readArchive(archive: Blob): Promise<Archive> {
  const zip = new ZipReader(new BlobReader(archive), { checkSignature: true });
  const entries = await zip.getEntries().catch(() => []);
  const byPath = new Map(entries.map((entry) => [entry.filename, entry]));
  try {
    const { documents: records, conversations } = await readManifest(byPath.get(MANIFEST));
    const documents = [];
    for (const record of records) {
      const entry = byPath.get(pathOf(record));
      // Originals hardly shrink, so what unpacks to far more than the archive is not one.
      const isThere = entry && !entry.directory && entry.uncompressedSize <= 100 * archive.size;
      const file = isThere && (await entry.getData(new BlobWriter()).catch(() => null));
      if (!file || (await identify(file)) !== record.id)
        throw damaged(`${record.name} is not whole`);
      documents.push({ record: { ...record, size: file.size }, file });
    }
    return { documents, conversations };
  } catch (thrown) {
    throw thrown instanceof Failure ? thrown : damaged(`${MANIFEST} cannot be read`);
  }
}

async function readManifest(entry: Entry | undefined) {
  const foreign = failure(
    'bad_stored_data',
    'The file is not a FlowReader library, or is cut short.',
  );
  if (!entry || entry.directory) throw foreign;
  if (entry.uncompressedSize > MAX_MANIFEST_BYTES) {
    throw failure('limit', `The conversations pass the limit of ${MAX_MANIFEST_BYTES / 1e6} MB.`);
  }
  const json: unknown = JSON.parse(await entry.getData(new TextWriter()));
  if (!v.is(Header, json)) throw foreign;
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
