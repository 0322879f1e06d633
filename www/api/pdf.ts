// A PDF that nobody has indexed, in the engine that the app has.

import type { Provider } from '#wasm';
import { failure } from '../base/failure.ts';
import { fileName } from '../base/urls.ts';
import { sentence } from '../conversation/attempt.ts';
import { Engine } from '../engine/engine.ts';
import type { IngestEvent } from '../engine/library/worker.ts';
import { defaultOcrLanguage, OCR_LANGUAGES } from '../engine/ocr/languages.ts';
import { download } from './download.ts';
import type { PdfOptions } from './index.ts';
import type { Asking, Corpus } from './source.ts';

const ID = 'pdf';

export async function readPdf(options: PdfOptions): Promise<Corpus> {
  const { pdf, password, ocr = defaultOcrLanguage(), onProgress, signal } = options;
  if (ocr !== 'none' && !Object.hasOwn(OCR_LANGUAGES, ocr)) {
    const known = Object.keys(OCR_LANGUAGES).join(', ');
    throw failure('bad_input', `The option ocr takes none or one of ${known}.`);
  }
  const { file, name, url } = pdf instanceof Blob ? given(pdf) : await fetched(pdf, signal);
  const corpus = new PdfCorpus(file, name, url, password);
  try {
    const plan = { ocr: ocr === 'none' ? undefined : ocr };
    const onEvent = (event: IngestEvent) =>
      'stage' in event && onProgress?.(event.done, event.total, event.stage);
    const setbacks = await corpus.library.call(
      'ingest',
      { id: ID, name, plan },
      { signal, onEvent },
    );
    const omissions = await corpus.library.call('omissions', { id: ID, name });
    corpus.warnings = [...omissions, ...setbacks.map((setback) => `${name}: ${sentence(setback)}`)];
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
  warnings: string[] = [];
  /** For a worker that replaces a crashed one. */
  #index: Blob | undefined;

  constructor(
    private readonly file: Blob,
    private readonly name: string,
    private readonly url: string,
    private readonly password: string | undefined,
  ) {
    super('auto');
  }

  ask({ text, earlier, provider, signal, report }: Asking) {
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

  protected ready() {
    return [{ id: ID, name: this.name }];
  }
}
