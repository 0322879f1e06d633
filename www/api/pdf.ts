// PDFs that nobody has indexed, in the engine that the app has.

import type { Cell, Family, Plan, Profile, Provider, Question, Sheet } from '#wasm';
import { unlessAborted } from '../base/abort.ts';
import { diagnose, Failure, failure } from '../base/failure.ts';
import { untilItWorks } from '../base/once.ts';
import { fileName } from '../base/urls.ts';
import { sentence } from '../conversation/attempt.ts';
import { Engine } from '../engine/engine.ts';
import type { IngestEvent } from '../engine/library/worker.ts';
import type { EncoderStatus } from '../engine/models/encoder.ts';
import type { ReaderStatus, ReaderUse } from '../engine/models/reader.ts';
import { defaultOcrLanguage, OCR_LANGUAGES } from '../engine/ocr/languages.ts';
import { download } from './download.ts';
import { PdfSource, type Pdfs } from './each.ts';
import type { Pdf, PdfOptions } from './index.ts';
import type { Asking } from './source.ts';

interface Held {
  readonly id: string;
  readonly file: Blob;
  readonly name: string;
  readonly url: string;
  profile: Profile;
  family: Family;
  /** For a worker that replaces a crashed one. */
  index?: Blob;
  /** What went wrong with its multilingual vectors, and the work on those while it runs. */
  setbacks: string[];
  encoding?: Promise<unknown> | undefined;
}

export async function readPdfs(options: PdfOptions): Promise<PdfSource> {
  const { password, ocr = defaultOcrLanguage(), reader, onProgress, signal } = options;
  if (ocr !== 'none' && !OCR_LANGUAGES.includes(ocr)) {
    const known = OCR_LANGUAGES.join(', ');
    throw failure('bad_input', `The option ocr takes none or one of ${known}.`);
  }
  const held = await gathered([options.pdf].flat(), signal);
  const use = reader === undefined ? 'auto' : reader ? 'always' : 'never';
  const corpus = new PdfCorpus(held, password, use);
  try {
    const loaders = new Map<Family, () => Promise<ReaderStatus>>();
    const loadReader = (family: Family) => {
      const load = loaders.get(family) ?? untilItWorks(() => corpus.loadReader(family));
      loaders.set(family, load);
      return load();
    };
    corpus.onProgress = onProgress;
    const plan = { ocr: ocr === 'none' ? undefined : ocr };
    for (const pdf of held) {
      const { id, name } = pdf;
      // Only a file that opens is worth the download.
      const setbacks = await corpus
        .ingest(pdf, plan, () => loadReader(pdf.family).catch(() => {}), signal)
        .catch((thrown) => Promise.reject(held.length > 1 ? naming(name, thrown) : thrown));
      corpus.omissions.push(
        ...(await corpus.library.call('omissions', { id, name })),
        ...setbacks.map((setback) => `${name}: ${sentence(setback)}`),
      );
    }
    corpus.onDownload = options.onDownload;
    for (const family of new Set(held.map(({ family }) => family))) {
      const { error } = await unlessAborted(loadReader(family), signal);
      if (error) corpus.omissions.push(sentence(error));
    }
    return new PdfSource(corpus, options.provider);
  } catch (thrown) {
    corpus.close();
    throw thrown;
  }
}

/** A failure that says which of several files it is about. */
function naming(name: string, thrown: unknown): unknown {
  if (thrown instanceof DOMException) return thrown;
  const diagnostic = diagnose(thrown);
  return new Failure({ ...diagnostic, message: `${name}: ${diagnostic.message}` });
}

/** Replies tell files apart by their names, so no two have the same. */
async function gathered(pdfs: readonly Pdf[], signal: AbortSignal | undefined): Promise<Held[]> {
  if (pdfs.length === 0) throw failure('bad_input', 'The option pdf is an empty list.');
  const files = await Promise.all(
    pdfs.map((pdf) => (pdf instanceof Blob ? given(pdf) : fetched(pdf, signal))),
  );
  const taken = new Set<string>();
  return files.map((file, at) => {
    let { name } = file;
    for (let number = 2; taken.has(name); number++) name = `${file.name} (${number})`;
    taken.add(name);
    return { ...file, name, id: `pdf ${at}`, profile: {}, family: 'english', setbacks: [] };
  });
}

function given(file: Blob) {
  return { file, name: (file instanceof File && file.name) || 'PDF', url: '' };
}

async function fetched(pdf: string | URL, signal: AbortSignal | undefined) {
  const url = new URL(pdf, document.baseURI);
  url.hash = '';
  const file = new Blob([await download(url, { signal })]);
  return { file, name: fileName(url), url: url.href };
}

class PdfCorpus extends Engine implements Pdfs {
  /** What went wrong as they were opened. */
  readonly omissions: string[] = [];
  onProgress: PdfOptions['onProgress'];
  onDownload: PdfOptions['onDownload'];

  constructor(
    readonly held: readonly Held[],
    private readonly password: string | undefined,
    protected readonly readerUse: ReaderUse,
  ) {
    super('auto');
  }

  get warnings(): string[] {
    return [...this.omissions, ...this.held.flatMap(({ setbacks }) => setbacks)];
  }

  /** Does whatever a file still needs, and gives what went wrong with OCR or the encoder. */
  ingest(pdf: Held, plan: Plan, onIndexed?: () => void, signal?: AbortSignal) {
    const onEvent = (event: IngestEvent) => {
      if ('stage' in event) return this.onProgress?.(event.done, event.total, event.stage);
      [pdf.family, pdf.profile] = [event.family, event.profile];
      onIndexed?.();
    };
    return this.library.call('ingest', { id: pdf.id, name: pdf.name, plan }, { signal, onEvent });
  }

  async ask({ text, earlier, provider, signal, report }: Asking) {
    const question = { text, earlier };
    await this.#prepare(question, signal);
    return this.library.call('reply', { question, provider }, { signal, onEvent: report });
  }

  async cell(
    id: string,
    text: string,
    provider: Provider | undefined,
    signal: AbortSignal,
  ): Promise<Cell> {
    await this.#prepare({ text, documents: [id] }, signal);
    return (await this.library.call('cell', { id, text, config: { provider } }, { signal })).cell;
  }

  address = (anchor: string, file?: string) =>
    (this.held.find(({ name }) => name === file) ?? this.held[0])?.url + anchor;
  csv = (sheet: Sheet) => this.library.call('gridCsv', sheet);
  providers = () => this.library.call('providers', null);
  models = (provider: Provider) => this.library.call('models', provider);

  async source(id: string) {
    return { id, file: this.#get(id).file, password: this.password };
  }

  protected async recall(id: string, name: string) {
    return name === 'index' ? this.#get(id).index : undefined;
  }

  protected async retain(id: string, name: string, value: Blob) {
    if (name === 'index') this.#get(id).index = value;
  }

  protected override onEncoder(status: EncoderStatus) {
    this.onReader(status);
  }

  protected override onReader({ phase, loaded, total }: ReaderStatus) {
    if (phase === 'downloading') this.onDownload?.(loaded, total);
  }

  protected ready() {
    return this.held.map(({ id, name }) => ({ id, name }));
  }

  #get(id: string): Held {
    const pdf = this.held.find((each) => each.id === id);
    if (!pdf) throw failure('bad_input', 'The document is not open.');
    return pdf;
  }

  #prepare(question: Question, signal: AbortSignal): Promise<void> {
    // Models that failed get another try.
    for (const family of new Set(this.held.map(({ family }) => family)))
      this.loadReader(family).catch(() => {});
    return this.prepareFor(question, {
      encode: (id) => this.#encodeForAnyLanguage(this.#get(id)),
      signal,
    });
  }

  /** It outlives the question, since the next one needs it too. After a failure, that tries again. */
  #encodeForAnyLanguage(pdf: Held): Promise<unknown> {
    pdf.encoding ??= this.ingest(pdf, { multilingual: true })
      .catch((thrown) => [diagnose(thrown)])
      .then((setbacks) => {
        [pdf.setbacks, pdf.encoding] = [setbacks.map(sentence), undefined];
      });
    return pdf.encoding;
  }
}
