// Makes the calls of the settings form, which may come while a question keeps the library busy.

import init, * as wasm from '#wasm';
import { serve } from '../base/rpc.ts';

const api = {
  start: async (module: WebAssembly.Module) => void (await init({ module_or_path: module })),
  kinds: (_: null) => wasm.provider_kinds(),
  recipient: (provider: wasm.Provider) => wasm.provider_recipient(provider),
  models: (provider: wasm.Provider) => wasm.list_models(provider),
  test: (provider: wasm.Provider) => wasm.test_provider(provider),
  beginSignIn: ({ base_url, callback }: { base_url: string | undefined; callback: string }) =>
    wasm.begin_sign_in(base_url, callback),
  finishSignIn: ({ sign_in, code }: { sign_in: wasm.SignIn; code: string }) =>
    wasm.finish_sign_in(sign_in, code),
};

export type ProviderApi = typeof api;

serve(api);
