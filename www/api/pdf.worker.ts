// Indexes one PDF as if it were a whole site.

import init, { check_size, SiteBuilder } from '#wasm';
import { bytesOf } from '../base/failure.ts';
import { start } from './corpus.ts';
import { readPdf } from './reading/pdf.ts';
import { perform, type Skipped } from './reading/watch.ts';

export interface IndexJob {
  readonly file: Blob;
  readonly name: string;
  readonly figures: boolean;
  /** The address of the full WASM module. */
  readonly wasm: string;
}

export interface PdfIndex {
  readonly manifest: string;
  /** The files of the index by name, and the figures by path. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly warnings: readonly string[];
}

self.onmessage = ({ data: job }: MessageEvent<IndexJob & { skipped: Skipped }>) =>
  perform<PdfIndex>(
    (report) => self.postMessage(report),
    async (announce) => {
      await start(Promise.resolve({ default: init }), new URL(job.wasm));
      check_size(job.file.size);
      const { article, figures, warnings } = await readPdf(await bytesOf(job.file), job, announce);
      const builder = new SiteBuilder();
      builder.add(job.name, article);
      for (const path of figures.keys()) builder.add_picture(path);
      const built = builder.finish();
      const files = built.names.map((name) => [name, built.take(name)] as const);
      return { manifest: built.manifest, files: new Map([...figures, ...files]), warnings };
    },
  );
