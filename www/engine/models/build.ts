// Chooses between the two WASM builds that run the models.

import { fetchFile } from '#platform';
import { untilItWorks } from '../../base/once.ts';
import { wasmModule } from '../../base/remote.ts';

export interface Build {
  readonly module: WebAssembly.Module;
  readonly relaxed: boolean;
}

/** The build with relaxed SIMD where it compiles, and otherwise the one that runs everywhere. */
export const fastestBuild = untilItWorks(async (): Promise<Build> => {
  try {
    const response = await fetchFile('flowreader_relaxed.wasm');
    return { module: await WebAssembly.compile(await response.arrayBuffer()), relaxed: true };
  } catch {
    return { module: await wasmModule(), relaxed: false };
  }
});
