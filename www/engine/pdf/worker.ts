// Everything that touches a PDF's bytes. The page throws this worker away if it crashes or stalls.

import init, {
  type CjkFont,
  check_size,
  opening_seconds,
  PdfFile,
  page_seconds,
  type Rect,
} from '#wasm';
import { bytesOf } from '../../base/failure.ts';
import { type Call, type Peer, serve } from '../../base/rpc.ts';
import { fileOf, type Original } from '../../storage/original.ts';
import type { Step, Watcher } from '../watched.ts';

export interface Source {
  readonly id: string;
  readonly file: Original;
  readonly password: string | undefined;
}

export interface PageJob {
  readonly source: Source;
  readonly page: number;
  readonly region?: Rect | undefined;
}

const FONTS: Record<CjkFont, string> = {
  ja: 'fonts/NotoSansJP.ttf',
  ko: 'fonts/NotoSansKR.ttf',
  zh_hans: 'fonts/NotoSansSC.ttf',
  zh_hant: 'fonts/NotoSansSC.ttf',
};

/** How many files stay open for rendering, and how large those besides the newest may be. */
const [OPEN_FILES, OPEN_BYTES] = [4, 32e6];

/** The least recently used first. */
const openFiles = new Map<string, { pdf: PdfFile; size: number }>();

async function open({ file, password }: Source, call: Call<Step>): Promise<PdfFile> {
  call.emit({ seconds: opening_seconds(file.size) });
  return new PdfFile(await bytesOf(await fileOf(file)), password);
}

async function keptOpen(source: Source, call: Call<Step>): Promise<PdfFile> {
  const kept = openFiles.get(source.id);
  openFiles.delete(source.id);
  for (const [id, { pdf, size }] of openFiles) {
    if (openFiles.size < OPEN_FILES && size <= OPEN_BYTES) continue;
    openFiles.delete(id);
    pdf.free();
  }
  const pdf = kept?.pdf ?? (await open(source, call));
  openFiles.set(source.id, { pdf, size: source.file.size });
  return pdf;
}

/** Draws a page, and again with any CJK font that it turns out to lack. */
async function draw<Image>(
  { source, page }: PageJob,
  call: Call<Step>,
  render: (pdf: PdfFile) => Image,
): Promise<Image> {
  const pdf = await keptOpen(source, call);
  for (;;) {
    call.emit({ page, seconds: page_seconds() });
    const image = render(pdf);
    const font = pdf.wanted_font();
    if (!font) return image;
    // While the font cannot be had, the next page tries again.
    const bytes = await watcher.call('file', FONTS[font]).catch(() => null);
    if (!bytes) return image;
    pdf.add_font(font, bytes);
  }
}

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
  },

  checkSize: (bytes: number) => check_size(bytes),

  /** Any failure ends the worker, which frees the file. */
  async read({ source, job }: { source: Source; job: Uint8Array }, call: Call<Step>) {
    const pdf = await open(source, call);
    pdf.read(job, (report, page, seconds) => call.emit({ report, page, seconds }));
    pdf.free();
  },

  async render(job: PageJob & { scale: number }, call: Call<Step>): Promise<ImageBitmap> {
    return createImageBitmap(
      await draw(job, call, (f) => f.render(job.page, job.region, job.scale)),
    );
  },

  async sheet(job: PageJob, call: Call<Step>): Promise<Blob> {
    const image = await draw(job, call, (pdf) => pdf.sheet(job.page));
    return new Blob([image as Uint8Array<ArrayBuffer>]);
  },

  picture: (job: PageJob & { pixels?: number }, call: Call<Step>) =>
    draw(job, call, (pdf) => pdf.picture(job.page, job.region, job.pixels)),
};

export type PdfApi = typeof api;

const watcher: Peer<Watcher> = serve(api);
