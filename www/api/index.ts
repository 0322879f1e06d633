// The package's headless API: ask a site or a PDF, with no elements.

import type { Provider } from '#wasm-ask';
import type { PdfSource } from './each.ts';
import { SiteCorpus } from './site.ts';
import { rethrow, Source } from './source.ts';

export type {
  Cell,
  Exchange,
  Model,
  Profile,
  Provider,
  ProviderInfo,
  Reply,
  SiteCitation,
} from '#wasm-ask';
export { Failure } from '../base/failure.ts';
export type { PdfSource, Share } from './each.ts';
export type { AskEvent, AskOptions, Source } from './source.ts';

interface CommonOptions {
  /** The model that writes answers. Without one, the answer is the passages that fit best. */
  readonly provider?: Provider | undefined;
}

export interface SiteOptions extends CommonOptions {
  /** The address of the folder that `flowreader-site` indexed, such as `/docs/`. */
  readonly site: string | URL;
}

export type Pdf = string | URL | Blob;

export interface PdfOptions extends CommonOptions {
  /** A PDF or its address, or a list of them. */
  readonly pdf: Pdf | readonly Pdf[];
  /** For a PDF that needs one. It is kept in memory alone. */
  readonly password?: string | undefined;
  /** The language of scanned pages, such as `deu`, or `none`. By default it is the browser's. */
  readonly ocr?: string | undefined;
  /**
   * Whether to load the models that choose the quote, which the browser keeps: 111 MB for English
   * and 35 MB for other languages. By default they are downloaded unless the browser is set
   * to save data.
   */
  readonly reader?: boolean | undefined;
  /** Called as pages are read, as scans are, and as passages get their vectors. */
  readonly onProgress?: (done: number, total: number, stage: 'reading' | 'ocr' | 'vectors') => void;
  /** Called with the bytes of the models that `open`, or a question across languages, waits for. */
  readonly onDownload?: (loaded: number, total: number) => void;
  /** Stops the reading. */
  readonly signal?: AbortSignal;
}

/** Opens an indexed site, or reads PDFs. Rejects with a `Failure`. */
export function open(options: PdfOptions): Promise<PdfSource>;
export function open(options: SiteOptions | PdfOptions): Promise<Source>;
export async function open(options: SiteOptions | PdfOptions): Promise<Source> {
  const { provider } = options;
  if (!('site' in options))
    return import('./pdf.ts').then(({ readPdfs }) => readPdfs(options)).catch(rethrow);
  return new Source(await new SiteCorpus(options.site).prepare(provider).catch(rethrow), provider);
}
