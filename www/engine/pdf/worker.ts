// Everything that touches a PDF's bytes. The page throws this worker away if it crashes or stalls.

import init, {
  Assembly,
  type CjkFont,
  check_size,
  type Diagnostic,
  PdfFile,
  page_seconds,
  type Rect,
} from '#wasm';
import { bytesOf } from '../../base/failure.ts';
import { type Call, serve } from '../../base/rpc.ts';
import { siteUrl } from '../../base/urls.ts';
import { fileOf, type Original } from '../../storage/original.ts';

export interface Source {
  readonly id: string;
  readonly file: Original;
  readonly password: string | undefined;
}

export interface ReadJob {
  readonly source: Source;
  /** Tesseract's TSV, by page. */
  readonly ocr: ReadonlyMap<number, string>;
  /** What earlier workers made of each page: its layout, or why it is left out. */
  readonly done: ReadonlyMap<number, Uint8Array | Diagnostic>;
}

/** Each piece of work is announced with the time that it may take, so that a stall has a culprit. */
export type Step =
  | { readonly kind: 'begin'; readonly page: number | null; readonly seconds: number }
  | { readonly kind: 'opened'; readonly page_count: number }
  | { readonly kind: 'read'; readonly page: number; readonly layout: Uint8Array }
  | { readonly kind: 'font'; readonly path: string };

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

/** Work on a whole file has a page's time, and as much again for this many bytes or pages. */
const [BYTES_A_TURN, PAGES_A_TURN] = [50e6, 500];
/** How many files stay open for rendering, and how large those besides the newest may be. */
const [OPEN_FILES, OPEN_BYTES] = [4, 32e6];

/** The least recently used first. */
const openFiles = new Map<string, { pdf: PdfFile; size: number }>();

function begin({ emit }: Call<Step>, page: number | null, extraTurns = 0): void {
  emit({ kind: 'begin', page, seconds: page_seconds() * (1 + extraTurns) });
}

async function open({ file, password }: Source, call: Call<Step>): Promise<PdfFile> {
  check_size(file.size);
  begin(call, null, file.size / BYTES_A_TURN);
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
    begin(call, page);
    const image = render(pdf);
    const font = pdf.wanted_font();
    if (!font) return image;
    call.emit({ kind: 'font', path: FONTS[font] });
    const bytes = await fetchFont(FONTS[font]);
    if (!bytes) return image;
    pdf.add_font(font, bytes);
  }
}

/** Null while it cannot be had; the next page tries again. */
async function fetchFont(path: string): Promise<Uint8Array | null> {
  try {
    const response = await fetch(siteUrl(path));
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : null;
  } catch {
    return null;
  }
}

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
  },

  checkSize: (bytes: number) => check_size(bytes),

  /** The file's index, as it is stored. */
  async read({ source, ocr, done }: ReadJob, call: Call<Step>): Promise<Blob> {
    const pdf = await open(source, call);
    const page_count = pdf.page_count();
    call.emit({ kind: 'opened', page_count });
    const assembly = new Assembly(pdf);
    for (let page = 1; page <= page_count; page++) {
      let result = done.get(page);
      if (!result) {
        begin(call, page);
        result = pdf.read_page(page, ocr.get(page));
        call.emit({ kind: 'read', page, layout: result });
      }
      if (result instanceof Uint8Array) assembly.insert(result);
      else assembly.skip(page, result);
    }
    // Any failure above ends the worker, which frees both.
    pdf.free();
    begin(call, null, page_count / PAGES_A_TURN);
    const index = assembly.finish();
    assembly.free();
    return new Blob([index as Uint8Array<ArrayBuffer>]);
  },

  async render(job: PageJob & { scale: number }, call: Call<Step>): Promise<ImageBitmap> {
    return createImageBitmap(
      await draw(job, call, (f) => f.render(job.page, job.region, job.scale)),
    );
  },

  async renderForOcr(job: PageJob, call: Call<Step>): Promise<Blob> {
    const image = await draw(job, call, (pdf) => pdf.render_for_ocr(job.page));
    return new Blob([image as Uint8Array<ArrayBuffer>]);
  },

  picture: (job: PageJob, call: Call<Step>) =>
    draw(job, call, (pdf) => pdf.picture(job.page, job.region)),
};

export type PdfApi = typeof api;

serve(api);
