// Holds every document's index, steers ingestion and answers questions. It never sees a PDF's bytes.

import * as wasm from '#wasm';
import { bytesOf } from '../../base/failure.ts';
import { type Call, type Peer, serve } from '../../base/rpc.ts';
import type { Engine } from '../engine.ts';
import { reporting } from '../pdf/reporting.ts';

export interface Progress {
  readonly stage: wasm.Stage;
  /** Pages, or for `vectors` passages. */
  readonly done: number;
  readonly total: number;
}

/** A summary says that the document can be asked, or that its index has changed. */
export type IngestEvent = Progress | wasm.IndexSummary;

type Named = { id: string; name: string };
type Stretched = { id: string; stretch: wasm.Stretch };
type Asked<Rest> = { question: wasm.Question } & Rest;

let shelf: wasm.Shelf;
/** A document may be renamed before it has an index. */
const names = new Map<string, string>();

const stopped = (signal: AbortSignal) =>
  new Promise((resolve) => signal.addEventListener('abort', resolve));

function asker(
  question: wasm.Question,
  signal: AbortSignal,
  report: wasm.Asker['report'] = () => {},
): wasm.Asker {
  const { family } = shelf.needs(question);
  return {
    encode: (texts) => page.call('encodeQueries', { family, texts }, { signal }),
    read: (skill, pairs) => page.call('readPairs', { skill, pairs }, { signal }),
    picture: (id, number, region) => page.call('picture', { id, page: number, region }, { signal }),
    report,
  };
}

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    await wasm.default({ module_or_path: module });
    shelf = new wasm.Shelf();
  },

  setBackend: (preference: wasm.Preference) => shelf.set_backend(preference),

  async load({ id, name, index }: Named & { index: Blob }, { signal }: Call) {
    const bytes = await bytesOf(index);
    signal.throwIfAborted();
    return shelf.load(id, name, bytes);
  },

  /** Gives what went wrong with OCR or the encoder. */
  ingest({ id, name, plan }: Named & { plan: wasm.Plan }, { signal, emit }: Call<IngestEvent>) {
    names.set(id, name);
    const workers: wasm.Workers = {
      ...reporting((job, onEvent) => page.call('read', { id, job }, { signal, onEvent })),
      recognise: (number, scripts) =>
        page.call('recognise', { id, page: number, scripts }, { signal }),
      encoder: (family) => page.call('encoder', family, { signal }),
      encode: (family, texts) => page.call('encodePassages', { id, family, texts }, { signal }),
      recall: (name) => page.call('recall', { id, name }, { signal }),
      keep: (name, bytes) =>
        page.call('keep', { id, name, value: new Blob([bytes as BlobPart]) }, { signal }),
      progress: (stage, done, total) => emit({ stage, done, total }),
    };
    const published = (summary: wasm.IndexSummary) => {
      emit(summary);
      return signal.aborted ? undefined : names.get(id);
    };
    return shelf.ingest(id, plan, workers, published, stopped(signal));
  },

  remove: (id: string) => shelf.remove(id),
  rename({ id, name }: Named): void {
    names.set(id, name);
    shelf.rename(id, name);
  },
  correct: ({ id, profile }: { id: string; profile?: wasm.Profile }) => shelf.correct(id, profile),
  omissions: ({ id, name }: Named) => shelf.omissions(id, name),
  contents: (id: string) => shelf.contents(id),
  page: ({ id, page }: { id: string; page: number }) => shelf.page(id, page),
  textLayer: ({ id, page }: { id: string; page: number }) => shelf.text_layer(id, page),
  copy: ({ id, stretch }: Stretched) => shelf.copy(id, stretch),
  marks: ({ id, stretch }: Stretched) => shelf.marks(id, stretch),
  find: ({ id, text }: { id: string; text: string }) => shelf.find(id, text),
  hits: ({ id, text, most }: { id: string; text: string; most: number }) =>
    shelf.hits(id, text, most),
  wordsUnder: ({ id, mark }: { id: string; mark: wasm.Mark }) => shelf.words_under(id, mark),

  csv: (records: readonly (readonly string[])[]) => wasm.csv(records),
  gridCsv: (sheet: wasm.Sheet) => wasm.grid_csv(sheet),
  markdown: ({ blocks, numbers }: { blocks: readonly unknown[]; numbers: readonly number[] }) =>
    wasm.markdown(blocks as wasm.BodyBlock[], Uint32Array.from(numbers)),

  needs: (question: wasm.Question) => shelf.needs(question),

  ask: ({ question, config }: Asked<{ config: wasm.Config }>, { signal, emit }: Call<wasm.Event>) =>
    shelf.ask(question, config, asker(question, signal, emit), stopped(signal)),

  cell: (
    { id, text, config }: { id: string; text: string; config: wasm.Config },
    { signal }: Call,
  ) => shelf.cell(id, text, config, asker({ text, documents: [id] }, signal), stopped(signal)),

  /** An answer as the package's API shows it. */
  reply: (
    { question, provider }: Asked<{ provider?: wasm.Provider }>,
    { signal, emit }: Call<wasm.SiteEvent>,
  ) => shelf.reply(question, provider, asker(question, signal), emit, stopped(signal)),

  providers: (_: null) => wasm.provider_kinds(),
  models: (provider: wasm.Provider) => wasm.list_models(provider),
  recipient: (provider: wasm.Provider) => wasm.provider_recipient(provider),
  test: (provider: wasm.Provider) => wasm.test_provider(provider),
  beginSignIn: ({ base_url, callback }: { base_url: string | undefined; callback: string }) =>
    wasm.begin_sign_in(base_url, callback),
  finishSignIn: ({ sign_in, code }: { sign_in: wasm.SignIn; code: string }) =>
    wasm.finish_sign_in(sign_in, code),
};

export type LibraryApi = typeof api;

const page: Peer<Engine['host']> = serve(api);
