// A PDF that nobody has indexed, in the engine that the app has.

import type { Family, Plan, Provider } from '#wasm';
import { unlessAborted } from '../base/abort.ts';
import { diagnose, failure } from '../base/failure.ts';
import { untilItWorks } from '../base/once.ts';
import { fileName } from '../base/urls.ts';
import { sentence } from '../conversation/attempt.ts';
import { Engine } from '../engine/engine.ts';
import type { IngestEvent } from '../engine/library/worker.ts';
import type { EncoderStatus } from '../engine/models/encoder.ts';
import type { ReaderStatus, ReaderUse } from '../engine/models/reader.ts';
import { defaultOcrLanguage, OCR_LANGUAGES } from '../engine/ocr/languages.ts';
import { download } from './download.ts';
import type { PdfOptions } from './index.ts';
import type { Asking, Corpus } from './source.ts';

const ID = 'pdf';

export async function readPdf(options: PdfOptions): Promise<Corpus> {
  const { pdf, password, ocr = defaultOcrLanguage(), reader, onProgress, signal } = options;
  if (ocr !== 'none' && !OCR_LANGUAGES.includes(ocr)) {
    const known = OCR_LANGUAGES.join(', ');
    throw failure('bad_input', `The option ocr takes none or one of ${known}.`);
  }
  const { file, name, url } = pdf instanceof Blob ? given(pdf) : await fetched(pdf, signal);
  const use = reader === undefined ? 'auto' : reader ? 'always' : 'never';
  const corpus = new PdfCorpus(file, name, url, password, use);
  try {
    corpus.plan = { ocr: ocr === 'none' ? undefined : ocr };
    const loadReader = untilItWorks(() => corpus.loadReader(corpus.family));
    corpus.onProgress = onProgress;
    // Only a file that opens is worth the download.
    const setbacks = await corpus.ingest(() => loadReader().catch(() => {}), signal);
    corpus.onDownload = options.onDownload;
    const { error } = await unlessAborted(loadReader(), signal);
    const omissions = await corpus.library.call('omissions', { id: ID, name });
    corpus.omissions = [
      ...omissions,
      ...setbacks.map((setback) => `${name}: ${sentence(setback)}`),
    ];
    if (error) corpus.omissions.push(sentence(error));
    return corpus;
  } catch (thrown) {
    corpus.close();
    throw thrown;
  }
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

class PdfCorpus extends Engine implements Corpus {
  /** What went wrong as it was opened. */
  omissions: string[] = [];
  #setbacks: string[] = [];
  plan: Plan = {};
  family: Family = 'english';
  onProgress: PdfOptions['onProgress'];
  onDownload: PdfOptions['onDownload'];
  #encoding: Promise<unknown> | undefined;
  /** For a worker that replaces a crashed one. */
  #index: Blob | undefined;

  constructor(
    private readonly file: Blob,
    private readonly name: string,
    private readonly url: string,
    private readonly password: string | undefined,
    protected readonly readerUse: ReaderUse,
  ) {
    super('auto');
  }

  get warnings(): string[] {
    return [...this.omissions, ...this.#setbacks];
  }

  /** Does whatever the file still needs, and gives what went wrong with OCR or the encoder. */
  ingest(onIndexed: () => void, signal?: AbortSignal) {
    const onEvent = (event: IngestEvent) => {
      if ('stage' in event) return this.onProgress?.(event.done, event.total, event.stage);
      this.family = event.family;
      onIndexed();
    };
    const job = { id: ID, name: this.name, plan: this.plan };
    return this.library.call('ingest', job, { signal, onEvent });
  }

  async ask({ text, earlier, provider, signal, report }: Asking) {
    // Models that failed get another try.
    this.loadReader(this.family).catch(() => {});
    const question = { text, earlier };
    await this.prepareFor(question, { encode: () => this.#encodeForAnyLanguage(), signal });
    return this.library.call('reply', { question, provider }, { signal, onEvent: report });
  }

  address = (anchor: string) => this.url + anchor;
  providers = () => this.library.call('providers', null);
  models = (provider: Provider) => this.library.call('models', provider);

  async source() {
    return { id: ID, file: this.file, password: this.password };
  }

  protected async recall(_id: string, name: string) {
    return name === 'index' ? this.#index : undefined;
  }

  protected async retain(_id: string, name: string, value: Blob) {
    if (name === 'index') this.#index = value;
  }

  protected override onEncoder(status: EncoderStatus) {
    this.onReader(status);
  }

  protected override onReader({ phase, loaded, total }: ReaderStatus) {
    if (phase === 'downloading') this.onDownload?.(loaded, total);
  }

  protected ready() {
    return [{ id: ID, name: this.name }];
  }

  /** It outlives the question, since the next one needs it too. After a failure, that tries again. */
  #encodeForAnyLanguage(): Promise<unknown> {
    this.plan = { multilingual: true };
    this.#encoding ??= this.ingest(() => {})
      .catch((thrown) => [diagnose(thrown)])
      .then((setbacks) => {
        [this.#setbacks, this.#encoding] = [setbacks.map(sentence), undefined];
      });
    return this.#encoding;
  }
}
