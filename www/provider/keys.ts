// The keys of this copy of the app.

import type { Config } from '#wasm';
import { KEYS_ITEM } from '../storage/schema.ts';
import { Keyring } from './keyring.ts';

export const keys = new Keyring(KEYS_ITEM);

/** The settings with the provider's key, for one question. Never store the result. */
export function withKey(config: Config): Config {
  return config.provider ? { ...config, provider: keys.keyed(config.provider) } : config;
}
