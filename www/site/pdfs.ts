// Turns a site's PDFs into articles, with the workers that the app has.

import { createHash } from 'node:crypto';
import { check_size, SitePdf, type Workers } from '#wasm';
import { FOLDER } from '../api/published.ts';
import { diagnose } from '../base/failure.ts';
import { Recogniser } from '../engine/ocr/recogniser.ts';
import { Parser } from '../engine/pdf/parser.ts';
import { Renderer } from '../engine/pdf/renderer.ts';
import { reporting } from '../engine/pdf/reporting.ts';
import { contentOf } from './files.ts';

/** The longer side of a figure's crop. */
const CROP_PIXELS = 1000;

export class Pdfs {
  readonly #parser = new Parser();
  readonly #renderer = new Renderer();
  readonly #recogniser = new Recogniser(this.#renderer);

  constructor(private readonly ocr: string | undefined) {}

  /** `figures` has the JPEG of each, by its path under the site's folder. */
  async read(path: string, progress: Workers['progress']) {
    const file = new Blob([await contentOf(path, check_size)]);
    const source = { id: path, file, password: undefined };
    const none = async () => undefined;
    const pdf = await SitePdf.read(this.ocr, {
      ...reporting((job, onReport) => this.#parser.read({ source, job }, onReport)),
      recognise: (page, scripts) => this.#recogniser.read(source, { page, scripts }),
      ...{ encoder: none, encode: () => Promise.reject(), recall: none, keep: none, progress },
    });

    const [warnings, figures] = [pdf.warnings(), new Map<string, Uint8Array>()];
    for (const { block, region } of pdf.figures()) {
      try {
        const job = { source, page: block.page, region, pixels: CROP_PIXELS };
        const jpeg = await this.#renderer.draw('picture', job);
        const name = createHash('sha256').update(jpeg).digest('hex').slice(0, 16);
        figures.set(`${FOLDER}/figures/${name}.jpg`, jpeg);
        pdf.place(block.page, block.index, `${FOLDER}/figures/${name}.jpg`);
      } catch (thrown) {
        warnings.push(`Page ${block.page}: ${diagnose(thrown).message}`);
      }
    }
    return { article: pdf.article(), figures, warnings };
  }

  close(): void {
    const { resources } = this.#parser.workers;
    for (const worker of [...resources, ...this.#recogniser.workers.resources]) worker.stop();
    this.#renderer.releaseFiles();
  }
}
