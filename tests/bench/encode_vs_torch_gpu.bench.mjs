// Tokens a second of native wgpu, over PyTorch's in f32 at its best batch size, on a real GPU.

import { passages } from './support/driver.mjs';
import { python } from './support/peers.mjs';
import { CLI, run, Skipped } from './support/project.mjs';

const ENCODER = 'sentence-transformers/all-MiniLM-L6-v2';

function speed(texts) {
  const input = texts.join('\n');
  return JSON.parse(run(CLI, ['embed', '--backend', 'gpu', '--speed'], { input }));
}

export default function () {
  const { backend } = speed(['a']);
  if (!backend.startsWith('GPU') || backend.includes('in software')) {
    throw new Skipped(`it needs a real GPU, and found ${backend}`);
  }
  const { texts, tokens, total } = passages(4096);
  const ours = speed(texts);
  if (ours.backend !== backend) throw new Error('The GPU failed, and the CPU took over.');
  const theirs = JSON.parse(
    python(['torch', 'transformers'], 'torch_encoder.py', [ENCODER], JSON.stringify(tokens)),
  );
  if (theirs.device === 'cpu') throw new Skipped('PyTorch found no GPU');
  console.log(`  ${backend}: ${(total / ours.seconds).toFixed()} tokens a second`);
  console.log(`  PyTorch on ${theirs.device}: ${(total / theirs.seconds).toFixed()}`);
  return { encode_vs_torch_gpu: theirs.seconds / ours.seconds };
}
