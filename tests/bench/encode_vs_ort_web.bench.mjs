// Tokens per CPU second on one thread of Chromium, over onnxruntime-web's int8. We start from text
// and end with vectors; the peer is spared tokenising and pooling.

import { relative } from 'node:path';
import { inProjectPage } from '../browser/support/project-page.mjs';
import { passages } from './support/driver.mjs';
import { interleaved, threadTimer } from './support/measure.mjs';
import { onnxModel } from './support/peers.mjs';
import { ROOT } from './support/project.mjs';

async function setUp({ texts, tokens, onnx }) {
  const ours = async (build) => {
    const encoder = await window.loadEncoder(build, 'cpu');
    return () => encoder.encode(texts, 'passage');
  };
  const ort = await import('./tests/bench/node_modules/onnxruntime-web/dist/ort.wasm.min.mjs');
  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create(onnx);
  const peer = (batch) => async () => {
    for (let first = 0; first < tokens.length; first += batch) {
      const ids = BigInt64Array.from(tokens.slice(first, first + batch).flat(), BigInt);
      const tensor = (values) => new ort.Tensor('int64', values, [batch, ids.length / batch]);
      await session.run({
        input_ids: tensor(ids),
        attention_mask: tensor(ids.map(() => 1n)),
        token_type_ids: tensor(ids.map(() => 0n)),
      });
    }
  };
  window.contenders = {
    relaxed: await ours('flowreader_relaxed'),
    simd128: await ours('flowreader'),
    single: peer(1),
    batched: peer(4),
  };
  for (const warmUp of Object.values(window.contenders)) await warmUp();
}

export default function () {
  const { texts, tokens, total } = passages(12);
  return inProjectPage(async (page) => {
    await page.evaluate(setUp, { texts, tokens, onnx: relative(ROOT, onnxModel()) });
    const timed = await threadTimer(page);
    const rate = (name) => async () =>
      total / (await timed(async (name) => void (await window.contenders[name]()), name));
    const names = ['relaxed', 'simd128', 'single', 'batched'];
    const rates = await interleaved(7, Object.fromEntries(names.map((name) => [name, rate(name)])));
    const { relaxed, simd128 } = rates;
    const theirs = Math.max(rates.single, rates.batched);
    console.log(
      `  tokens per CPU second: relaxed SIMD ${relaxed.toFixed()}, simd128 ${simd128.toFixed()},`,
      `onnxruntime-web ${theirs.toFixed()}`,
    );
    return { encode_vs_ort_web: relaxed / theirs, encode_vs_ort_web_simd128: simd128 / theirs };
  });
}
