// The keys of this copy of the app.

import type { Config } from '#wasm';
import { KEYS_ITEM } from '../storage/schema.ts';
import { Keyring } from './keyring.ts';

export const keys = new Keyring(KEYS_ITEM);

/** The settings for one question. The key must never be stored with them. */
export function withKey({ provider, ...settings }: Config): Config {
  return { ...settings, provider: provider && keys.keyed(provider) };
}
