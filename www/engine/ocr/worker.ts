// One copy of the models that read text from pixels.

import initPlain, { Ocr as PlainOcr } from '#wasm';
import initRelaxed, { Ocr as RelaxedOcr } from '#wasm-relaxed';
import { bytesOf } from '../../base/failure.ts';
import { type Call, type Peer, serve } from '../../base/rpc.ts';
import type { Build } from '../models/build.ts';
import type { Step, Watcher } from '../watched.ts';

/** Many times what a page that is all small print takes on a slow device. */
const PAGE_SECONDS = 300;

export interface Scan {
  readonly page: number;
  /** The languages that need a model of their own. */
  readonly scripts: readonly string[];
}

let loaded: { readonly scripts: string; readonly ocr: PlainOcr | RelaxedOcr } | undefined;

async function load({ module, relaxed }: Build, scripts: readonly string[]) {
  const file = (name: string) => watcher.call('file', `ocr/${name}`);
  const [models, others] = await Promise.all([
    file('models.bin'),
    Promise.all(scripts.map((code) => file(`${code}.traineddata`))),
    (relaxed ? initRelaxed : initPlain)({ module_or_path: module }),
  ]);
  return { scripts: scripts.join(), ocr: new (relaxed ? RelaxedOcr : PlainOcr)(models, others) };
}

const api = {
  async recognise(job: Scan & { sheet: Blob; build: Build }, call: Call<Step>) {
    if (loaded?.scripts !== job.scripts.join()) loaded = await load(job.build, job.scripts);
    const sheet = await bytesOf(job.sheet);
    call.emit({ page: job.page, seconds: PAGE_SECONDS });
    return loaded.ocr.read(sheet);
  },
};

export type OcrApi = typeof api;

const watcher: Peer<Watcher> = serve(api);
