// Keys, each filed under the provider and address that it was entered for. They are kept apart
// from the settings, so that nothing which stores or exports those can hold one.

import type { Provider } from '#wasm';
import { type Area, readItem, writeItem } from '../storage/items.ts';

type Keys = Record<string, string>;
type Address = Pick<Provider, 'kind' | 'base_url'>;

export class Keyring {
  /** This page's copy of the keys that are not on the device, for where storage is blocked. */
  #held: Keys | null = null;

  /** Rings with different items know nothing of each other. */
  constructor(private readonly item: string) {}

  /** The key that was entered for this provider at this address; empty if there is none. */
  get(provider: Address): string {
    return this.#all[slot(provider)] ?? '';
  }

  /** Keeps a key for the tab or, if asked, on the device. An empty one removes it from both. */
  set(provider: Address, secret: string, remember: boolean): void {
    const key = { [slot(provider)]: secret.trim() };
    const none = { [slot(provider)]: '' };
    const onDevice = this.#read('localStorage');
    const isStored = this.#write('localStorage', { ...onDevice, ...(remember ? key : none) });
    this.#hold({ ...this.#own, ...(remember && isStored ? none : key) });
  }

  /** Puts every key on the device, or takes them all off it. The tab has them either way. */
  remember(remember: boolean): void {
    const all = this.#all;
    const isStored = this.#write('localStorage', remember ? all : {});
    this.#hold(remember && isStored ? {} : all);
  }

  /** The provider with its own key, for one call. */
  keyed(provider: Provider): Provider {
    const { kind, base_url } = provider;
    const secret = this.get(provider);
    return { ...provider, key: secret ? { secret, kind, base_url } : undefined };
  }

  /** A key on the device is in no tab's own keeping, so a change to it holds in every tab. */
  get #all(): Keys {
    return { ...this.#own, ...this.#read('localStorage') };
  }

  get #own(): Keys {
    return this.#held ?? this.#read('sessionStorage');
  }

  #hold(keys: Keys): void {
    this.#held = keys;
    this.#write('sessionStorage', keys);
  }

  #read(area: Area): Keys {
    const stored = readItem<{ version: number; keys: Keys }>(area, this.item);
    return stored?.version === 1 ? stored.keys : {};
  }

  #write(area: Area, keys: Keys): boolean {
    const kept = Object.entries(keys).filter(([, secret]) => secret);
    return writeItem(
      area,
      this.item,
      kept.length ? { version: 1, keys: Object.fromEntries(kept) } : null,
    );
  }
}

function slot({ kind, base_url }: Address): string {
  return `${kind} ${base_url?.trim().replace(/\/+$/, '') ?? ''}`;
}
