import { Remote, wasmModule } from '../base/remote.ts';
import type { ProviderApi } from './provider.worker.ts';

/** The worker that lists models, tests connections and signs in. */
export const providers = new Remote<ProviderApi>('provider-worker.js', {
  prepare: async (peer) => peer.call('start', await wasmModule()),
  idleSeconds: 30,
});
