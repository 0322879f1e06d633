// Keys, each filed under the provider and address that it was entered for. They are kept apart
// from the settings, so that nothing which stores or exports those can hold one.

import type { Config, Provider } from '#wasm';

const ITEM = 'flowreader.keys';

type Keys = Record<string, string>;
type Area = 'sessionStorage' | 'localStorage';
type Address = Pick<Provider, 'kind' | 'base_url'>;

/** This page's own copy, which is all there is where the browser blocks storage. */
let held: Keys | null = null;

/** The key that was entered for this provider at this address; empty if there is none. */
export function keyFor(provider: Address): string {
  return all()[slot(provider)] ?? '';
}

/** Keeps a key for the tab or, if asked, on the device. An empty one removes it from both. */
export function setKey(provider: Address, secret: string, remember: boolean): void {
  held = { ...all(), [slot(provider)]: secret.trim() };
  write('sessionStorage', held);
  const remembered = { ...read('localStorage'), [slot(provider)]: remember ? secret.trim() : '' };
  write('localStorage', remembered);
}

/** Puts every key on the device, or takes them all off it. The tab keeps them either way. */
export function rememberKeys(remember: boolean): void {
  held = all();
  write('sessionStorage', held);
  write('localStorage', remember ? held : {});
}

/** The provider with its own key, for one call. */
export function keyed(provider: Provider): Provider {
  const { kind, base_url } = provider;
  const secret = keyFor(provider);
  return { ...provider, key: secret ? { secret, kind, base_url } : undefined };
}

/** The settings with the provider's key, for one question. Never store the result. */
export function withKey(config: Config): Config {
  return config.provider ? { ...config, provider: keyed(config.provider) } : config;
}

function slot({ kind, base_url }: Address): string {
  return `${kind} ${base_url?.trim().replace(/\/+$/, '') ?? ''}`;
}

function all(): Keys {
  return { ...read('localStorage'), ...(held ?? read('sessionStorage')) };
}

function read(area: Area): Keys {
  try {
    const stored = JSON.parse(globalThis[area].getItem(ITEM) ?? '{}');
    return stored.version === 1 ? stored.keys : {};
  } catch {
    return {};
  }
}

function write(area: Area, keys: Keys): void {
  const kept = Object.entries(keys).filter(([, secret]) => secret);
  try {
    if (kept.length === 0) globalThis[area].removeItem(ITEM);
    else
      globalThis[area].setItem(
        ITEM,
        JSON.stringify({ version: 1, keys: Object.fromEntries(kept) }),
      );
  } catch {
    // Storage is blocked or full, so the key lasts only as long as the page.
  }
}
