// One copy of the encoder, or of the reader's models.

import type { Pair, Preference, Role, Skill } from '#wasm';
import initPlain, { Encoder as PlainEncoder, Reader as PlainReader } from '#wasm';
import initRelaxed, { Encoder as RelaxedEncoder, Reader as RelaxedReader } from '#wasm-relaxed';
import { serve } from '../../base/rpc.ts';
import type { Build } from './build.ts';

interface Setup extends Build {
  readonly model: Blob;
  readonly backend: Preference;
  /** How many workers would share the work on the CPU. */
  readonly workers: number;
}

let encoder: PlainEncoder | RelaxedEncoder;
const readers = {} as Record<Skill, PlainReader | RelaxedReader>;

/** What a model is loaded from, once its build has started. */
async function prepared({ module, relaxed, model, backend, workers }: Setup) {
  await (relaxed ? initRelaxed : initPlain)({ module_or_path: module });
  return [new Uint8Array(await model.arrayBuffer()), backend, workers] as const;
}

const api = {
  async loadEncoder(setup: Setup) {
    encoder = await (setup.relaxed ? RelaxedEncoder : PlainEncoder).load(
      ...(await prepared(setup)),
    );
    return encoder.processor();
  },

  async encode({ texts, role }: { texts: string[]; role: Role }) {
    return { values: await encoder.encode(texts, role), processor: encoder.processor() };
  },

  async loadReader({ skill, ...setup }: Setup & { skill: Skill }) {
    const build = setup.relaxed ? RelaxedReader : PlainReader;
    readers[skill] = await build.load(...(await prepared(setup)));
    return { gpu: readers[skill].is_on_gpu() };
  },

  async read({ skill, pairs }: { skill: Skill; pairs: Pair[] }) {
    return { readings: await readers[skill].read(pairs), gpu: readers[skill].is_on_gpu() };
  },
};

export type ModelApi = typeof api;

serve(api);
