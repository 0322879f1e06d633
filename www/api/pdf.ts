// A PDF that nobody has indexed, in the engine that the app has.

import type { Provider } from '#wasm';
import { failure } from '../base/failure.ts';
import { untilItWorks } from '../base/once.ts';
import { fileName } from '../base/urls.ts';
import { sentence } from '../conversation/attempt.ts';
import { Engine } from '../engine/engine.ts';
import type { IngestEvent } from '../engine/library/worker.ts';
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
    const plan = { ocr: ocr === 'none' ? undefined : ocr };
    const loadReader = untilItWorks(() => corpus.loadReader());
    const onEvent = (event: IngestEvent) => {
      if ('stage' in event) onProgress?.(event.done, event.total, event.stage);
      // Only a file that opens is worth the download.
      else loadReader().catch(() => {});
    };
    const setbacks = await corpus.library.call(
      'ingest',
      { id: ID, name, plan },
      { signal, onEvent },
    );
    corpus.onDownload = options.onDownload;
    const { error } = await unlessAborted(loadReader(), signal);
    const omissions = await corpus.library.call('omissions', { id: ID, name });
    corpus.warnings = [...omissions, ...setbacks.map((setback) => `${name}: ${sentence(setback)}`)];
    if (error) corpus.warnings.push(sentence(error));
    return corpus;
  } catch (thrown) {
    corpus.close();
    throw thrown;
  }
}

function unlessAborted<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => reject(signal.reason));
    work.then(resolve, reject);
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

class PdfCorpus extends Engine implements Corpus {
  warnings: string[] = [];
  onDownload: PdfOptions['onDownload'];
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

  ask({ text, earlier, provider, signal, report }: Asking) {
    // Models that failed get another try.
    this.loadReader().catch(() => {});
    const job = { question: { text, earlier }, provider };
    return this.library.call('reply', job, { signal, onEvent: report });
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

  protected override onReader({ phase, loaded, total }: ReaderStatus) {
    if (phase === 'downloading') this.onDownload?.(loaded, total);
  }

  protected ready() {
    return [{ id: ID, name: this.name }];
  }
}
