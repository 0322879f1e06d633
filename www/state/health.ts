// Tells the user how storage is doing: its room, its faults and the other tabs that share it.

import type { Fault } from '../storage/connection.ts';
import type { Database } from '../storage/database.ts';
import { APP_NAME } from '../storage/schema.ts';
import type { Store } from './store.ts';

const EXPORT = 'or export the library before you close it.';

const NOTICES: Record<Fault, [message: string, hint: string]> = {
  full: [
    'The browser’s storage is full, so new work lasts only as long as this tab.',
    `Remove a document to make room, ${EXPORT}`,
  ],
  blocked: [
    'The browser blocks storage for this site, so your work lasts only as long as this tab.',
    `Allow site data and reload, ${EXPORT}`,
  ],
  unreachable: [
    'The browser’s storage does not answer, so new work lasts only as long as this tab.',
    `Wait for it to come back, ${EXPORT}`,
  ],
  cleared: [
    'The browser has cleared the library, so what you see lasts only as long as this tab.',
    'Export what is left of it, reload, and import that.',
  ],
  outdated: [
    'Your library could not be updated for this release. It is untouched, but this tab cannot use it.',
    'Check the connection and the free space on this device, then reload.',
  ],
  superseded: [
    'A newer FlowReader has taken over the library, so this tab can no longer save to it.',
    'Reload the page.',
  ],
};

const SHARED = 'The library is also open in another tab. Changes appear in both.';

/** Every browser on an iPhone or iPad has Safari's engine, and this vendor. */
const CLEARS_IDLE_SITES = navigator.vendor.startsWith('Apple');

/** What may become of a library that is not persistent. */
export const EVICTION = CLEARS_IDLE_SITES
  ? 'This browser clears the library if you do not open it for seven days.'
  : 'The browser may clear the library if the disk runs low.';

const MEASURE_MS = 500;

export class Health {
  #fault: Fault | null = null;
  #toldOfEviction = false;
  #measureTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly store: Store) {}

  /** Takes note of how a write went. */
  written(database: Database, fault: Fault | null): void {
    const { store } = this;
    if (fault !== this.#fault) {
      const [stale] = this.#fault ? NOTICES[this.#fault] : [];
      const health = fault === 'full' ? fault : fault ? 'blocked' : 'fine';
      const notices = store.state.notices.filter(({ message }) => message !== stale);
      store.set({ storage: { ...store.state.storage, health }, notices });
      const recovery = this.#fault === 'full' ? 'There is room' : 'Storage works';
      if (fault) store.notify('error', ...NOTICES[fault]);
      else store.notify('info', `${recovery} again, and everything has been saved.`);
      this.#fault = fault;
    }
    for (const { id, saved } of store.state.documents) {
      const isSaved = !fault || !database.isBuffered('files', id);
      if (isSaved !== saved) store.setDocument(id, { saved: isSaved });
    }
    this.#measureTimer ??= setTimeout(() => void this.measure(), MEASURE_MS);
  }

  async measure(): Promise<void> {
    this.#measureTimer = undefined;
    try {
      const { usage = null, quota = null } = await navigator.storage.estimate();
      const persistent = await navigator.storage.persisted();
      this.store.set({ storage: { ...this.store.state.storage, usage, quota, persistent } });
    } catch {
      // Where storage is blocked or the page is not secure, the browser does not say.
    }
  }

  /** Asks the browser not to evict the library, and reports whether it agreed. */
  async persist(): Promise<boolean> {
    const granted = await navigator.storage?.persist().catch(() => false);
    await this.measure();
    return granted ?? false;
  }

  /** Asks for persistence now that there is something to lose, and warns where its lack will. */
  async protect(): Promise<void> {
    if (this.store.state.storage.persistent || (await this.persist())) return;
    if (!CLEARS_IDLE_SITES || this.#toldOfEviction) return;
    this.#toldOfEviction = true;
    this.store.notify('info', EVICTION, 'Export it in Settings to keep a copy.');
  }

  /** Says so if the library is already open in another tab. */
  greetOtherTabs(): void {
    const channel = new BroadcastChannel(`${APP_NAME} tabs`);
    let isNew = true;
    channel.onmessage = ({ data }) => {
      if (data === 'hello') channel.postMessage('welcome');
      else if (isNew) this.store.notify('info', SHARED);
      isNew = false;
    };
    channel.postMessage('hello');
  }
}
