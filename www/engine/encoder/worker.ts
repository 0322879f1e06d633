// One copy of the encoder.

import type { Preference, Role } from '#wasm';
import initPlain, { Encoder as PlainEncoder } from '#wasm';
import initRelaxed, { Encoder as RelaxedEncoder } from '#wasm-relaxed';
import { serve } from '../../base/rpc.ts';
import type { Build } from './build.ts';

interface Setup extends Build {
  readonly model: Blob;
  readonly backend: Preference;
  /** How many workers would share the work on the CPU. */
  readonly workers: number;
}

let encoder: PlainEncoder | RelaxedEncoder;

const api = {
  async load({ module, relaxed, model, backend, workers }: Setup) {
    await (relaxed ? initRelaxed : initPlain)({ module_or_path: module });
    const bytes = new Uint8Array(await model.arrayBuffer());
    encoder = await (relaxed ? RelaxedEncoder : PlainEncoder).load(bytes, backend, workers);
    return encoder.processor();
  },

  async encode({ texts, role }: { texts: string[]; role: Role }) {
    return { values: await encoder.encode(texts, role), processor: encoder.processor() };
  },
};

export type EncoderApi = typeof api;

serve(api);
