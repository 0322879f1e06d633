// Reads a site's pages, one at a time. The indexer throws this thread away if it crashes or stalls.

import { decodeBuffer } from 'encoding-sniffer';
import init, { check_page_size, HtmlReader, page_seconds } from '#wasm';
import { type Call, serve } from '../base/rpc.ts';
import type { Step } from '../engine/watched.ts';
import { contentOf } from './files.ts';
import type { Options } from './options.ts';

let html: HtmlReader;

const api = {
  async start({ module, options }: { module: WebAssembly.Module; options: Options }) {
    await init({ module_or_path: module });
    html = new HtmlReader(options.content, options.ignore);
  },

  /** The page's article. */
  async read(file: string, { emit }: Call<Step>): Promise<Uint8Array> {
    const bytes = await contentOf(file, check_page_size);
    emit({ seconds: page_seconds() });
    return html.read(decodeBuffer(bytes, { defaultEncoding: 'utf-8' }));
  },
};

export type HtmlApi = typeof api;

serve(api);
