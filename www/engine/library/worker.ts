// Holds every document's index and answers questions. It never sees a PDF's bytes.

import init, {
  type Config,
  type Encoded,
  type Event,
  type Preference,
  type Question,
  type Rect,
  Shelf,
} from '#wasm';
import { bytesOf } from '../../base/failure.ts';
import { type Call, type Peer, serve } from '../../base/rpc.ts';

/** What this worker needs from the page. */
export type LibraryHost = {
  /** Its events count the texts that are done. */
  encode(
    input: { texts: string[]; role: 'query' | 'passage' },
    call: Call<number>,
  ): Promise<Encoded>;
  picture(
    input: { id: string; page: number; region: Rect | undefined },
    call: Call,
  ): Promise<Uint8Array>;
};

export interface EncodeJob {
  readonly id: string;
  readonly encoder: { readonly id: string; readonly english_only: boolean };
  /** The last `progress` of an earlier job. */
  readonly progress: Blob | undefined;
}

export type EncodeEvent = { done: number; total: number } | { progress: Blob };

/** Progress is saved after each batch, of which a document has at most so many. */
const [SMALLEST_BATCH, MOST_BATCHES] = [64, 50];

let shelf: Shelf;

const blobOf = (bytes: Uint8Array) => new Blob([bytes as Uint8Array<ArrayBuffer>]);

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
    shelf = new Shelf();
  },

  setBackend: (preference: Preference) => shelf.set_backend(preference),

  async load({ id, name, index }: { id: string; name: string; index: Blob }, { signal }: Call) {
    const bytes = await bytesOf(index);
    signal.throwIfAborted();
    return shelf.load(id, name, bytes);
  },

  remove: (id: string) => shelf.remove(id),
  rename: ({ id, name }: { id: string; name: string }) => shelf.rename(id, name),
  contents: (id: string) => shelf.contents(id),
  page: ({ id, page }: { id: string; page: number }) => shelf.page(id, page),
  find: ({ id, text }: { id: string; text: string }) => shelf.find(id, text),

  /** The document's index with vectors, as it is stored. */
  async encode({ id, encoder, progress }: EncodeJob, { signal, emit }: Call<EncodeEvent>) {
    const known = progress && (await bytesOf(progress).catch(() => undefined));
    const encoding = shelf.encoding(id, encoder.id, encoder.english_only, known);
    try {
      const all = encoding.texts();
      const size = Math.max(SMALLEST_BATCH, Math.ceil(all.length / MOST_BATCHES));
      for (let start = 0; start < all.length; start += size) {
        const texts = all.slice(start, start + size);
        const onEvent = (done: number) => emit({ done: start + done, total: all.length });
        onEvent(0);
        encoding.add(
          texts,
          await page.call('encode', { texts, role: 'passage' }, { signal, onEvent }),
        );
        emit({ progress: blobOf(encoding.progress()) });
      }
      return blobOf(await encoding.finish());
    } finally {
      encoding.free();
    }
  },

  ask({ question, config }: { question: Question; config: Config }, { signal, emit }: Call<Event>) {
    return shelf.ask(question, config, {
      encode: (texts) => page.call('encode', { texts, role: 'query' }, { signal }),
      picture: (id, number, region) =>
        page.call('picture', { id, page: number, region }, { signal }),
      report: emit,
      stopped: () => new Promise((resolve) => signal.addEventListener('abort', () => resolve())),
    });
  },
};

export type LibraryApi = typeof api;

const page: Peer<LibraryHost> = serve(api);
