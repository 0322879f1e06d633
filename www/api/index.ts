// The package's headless API: ask a site or a PDF, with no elements.

import type { Provider } from '#wasm-ask';
import { SiteCorpus } from './site.ts';
import { Source } from './source.ts';

export type { Exchange, Model, Provider, ProviderInfo, Reply, SiteCitation } from '#wasm-ask';
export { Failure } from '../base/failure.ts';
export type { AskEvent, AskOptions, Source } from './source.ts';

interface CommonOptions {
  /** The model that writes answers. Without one, the answer is the passages that fit best. */
  readonly provider?: Provider | undefined;
}

export interface SiteOptions extends CommonOptions {
  /** The address of the folder that `flowreader-site` indexed, such as `/docs/`. */
  readonly site: string | URL;
}

export interface PdfOptions extends CommonOptions {
  /** A PDF, or its address. */
  readonly pdf: string | URL | Blob;
  /** Whether to crop its figures for a model. By default, that is done if there is a provider. */
  readonly figures?: boolean;
  /** What opens a protected file. */
  readonly password?: string | undefined;
  /** Called as each page is begun. */
  readonly onProgress?: (
    done: number,
    total: number,
    stage?: 'reading' | 'ocr' | 'vectors',
  ) => void;
  /** Stops the reading. */
  readonly signal?: AbortSignal;
}

/** Opens an indexed site, or reads a PDF. Rejects with a `Failure`. */
export async function open(options: SiteOptions | PdfOptions): Promise<Source> {
  const corpus =
    'site' in options
      ? new SiteCorpus(options.site)
      : await (await import('./pdf.ts')).readPdf(options);
  return Source.open(corpus, options.provider);
}
