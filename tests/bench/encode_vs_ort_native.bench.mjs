// Tokens per CPU second of the command line, over onnxruntime's int8 at its best batch size.

import { availableParallelism } from 'node:os';
import { passages } from './support/driver.mjs';
import { interleaved, usage } from './support/measure.mjs';
import { onnxModel, python } from './support/peers.mjs';
import { CLI } from './support/project.mjs';

export default async function () {
  const { texts, tokens, total } = passages(192);
  const ratios = [];
  for (const threads of new Set([1, availableParallelism()])) {
    const embed = (lines) => {
      const options = { input: lines.join('\n'), env: { RAYON_NUM_THREADS: threads } };
      return usage(CLI, ['embed', '--backend', 'cpu'], options).cpuSeconds;
    };
    const peer = (batch) => () => {
      const args = [onnxModel(), threads, batch];
      return total / python(['onnxruntime'], 'onnx_encoder.py', args, JSON.stringify(tokens));
    };
    const { ours, single, batched } = await interleaved(3, {
      // Loading the model is left out on both sides.
      ours: () => total / (embed(texts) - embed(['a'])),
      single: peer(1),
      batched: peer(8),
    });
    const theirs = Math.max(single, batched);
    console.log(
      `  threads ${threads}: ${ours.toFixed()} tokens per CPU second, onnxruntime ${theirs.toFixed()}`,
    );
    ratios.push(ours / theirs);
  }
  return { encode_vs_ort_native: Math.min(...ratios) };
}
