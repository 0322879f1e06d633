// Keys, each filed under the provider and address that it was entered for. They are kept apart
// from the settings, so that nothing which stores or exports those can hold one.

import type { Provider } from '#wasm';
import { type Area, readItem, writeItem } from '../storage/items.ts';

type Keys = Record<string, string>;
type Address = Pick<Provider, 'kind' | 'base_url'>;

export class Keyring {
  /** This page's own copy, which is all there is where the browser blocks storage. */
  #held: Keys | null = null;

  /** Rings with different items know nothing of each other. */
  constructor(private readonly item: string) {}

  /** The key that was entered for this provider at this address; empty if there is none. */
  get(provider: Address): string {
    return this.#all[slot(provider)] ?? '';
  }

  /** Keeps a key for the tab or, if asked, on the device. An empty one removes it from both. */
  set(provider: Address, secret: string, remember: boolean): void {
    this.#held = { ...this.#all, [slot(provider)]: secret.trim() };
    this.#write('sessionStorage', this.#held);
    const remembered = { [slot(provider)]: remember ? secret.trim() : '' };
    this.#write('localStorage', { ...this.#read('localStorage'), ...remembered });
  }

  /** Puts every key on the device, or takes them all off it. The tab keeps them either way. */
  remember(remember: boolean): void {
    this.#held = this.#all;
    this.#write('sessionStorage', this.#held);
    this.#write('localStorage', remember ? this.#held : {});
  }

  /** The provider with its own key, for one call. */
  keyed(provider: Provider): Provider {
    const { kind, base_url } = provider;
    const secret = this.get(provider);
    return { ...provider, key: secret ? { secret, kind, base_url } : undefined };
  }

  get #all(): Keys {
    return { ...this.#read('localStorage'), ...(this.#held ?? this.#read('sessionStorage')) };
  }

  #read(area: Area): Keys {
    const stored = readItem<{ version: number; keys: Keys }>(area, this.item);
    return stored?.version === 1 ? stored.keys : {};
  }

  #write(area: Area, keys: Keys): void {
    const kept = Object.entries(keys).filter(([, secret]) => secret);
    writeItem(area, this.item, kept.length ? { version: 1, keys: Object.fromEntries(kept) } : null);
  }
}

function slot({ kind, base_url }: Address): string {
  return `${kind} ${base_url?.trim().replace(/\/+$/, '') ?? ''}`;
}
