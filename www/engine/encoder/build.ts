// Chooses between the two WASM builds that hold the encoder.

import { fetchFile } from '#platform';
import { wasmModule } from '../../base/remote.ts';

export interface Build {
  readonly module: WebAssembly.Module;
  readonly relaxed: boolean;
}

/** The build with relaxed SIMD where it compiles, and otherwise the one that runs everywhere. */
export async function fastestBuild(): Promise<Build> {
  try {
    const response = await fetchFile('flowreader_relaxed.wasm');
    return { module: await WebAssembly.compile(await response.arrayBuffer()), relaxed: true };
  } catch {
    return { module: await wasmModule(), relaxed: false };
  }
}
