import { Remote, wasmModule } from '../base/remote.ts';
import type { LibraryApi } from '../engine/library/worker.ts';

/** Lists models, tests connections and signs in, even while a question keeps the library busy. */
export const providers = new Remote<LibraryApi>('library-worker.js', {
  prepare: async (peer) => peer.call('start', await wasmModule()),
  idleSeconds: 30,
});
