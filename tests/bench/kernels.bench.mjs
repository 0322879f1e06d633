// The time of each solver's kernel on the CPU and on the GPU, natively, with its transfers.

import { driver } from './support/driver.mjs';

export const onRequest = 'it has no peer';

export default function () {
  for (const { kernel, size, milliseconds } of driver(['kernels'])) {
    const times = Object.entries(milliseconds).map(
      ([on, time]) => `${time.toFixed(2)} ms on ${on}`,
    );
    console.log(`  ${kernel} of ${size}: ${times.join(', ')}`);
  }
  return {};
}
