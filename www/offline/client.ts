// The page's side of working offline: installing the service worker, and moving to a new release.

import { siteUrl } from '../base/urls.ts';

/** What a page asks of the service worker. */
export type OfflineRequest = { kind: 'keep'; paths: readonly string[] } | { kind: 'take_over' };

/** Undefined on plain HTTP, and where the browser's settings forbid it. */
function container(): ServiceWorkerContainer | undefined {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

function send(worker: ServiceWorker | null | undefined, request: OfflineRequest): void {
  worker?.postMessage(request);
}

/** Keeps on-demand files for use offline, even those fetched before the service worker ran. */
export function keepOffline(paths: readonly string[]): void {
  container()
    ?.ready.then(({ active }) => send(active, { kind: 'keep', paths }))
    .catch(() => {});
}

export class Installation {
  #registration: Promise<ServiceWorkerRegistration | undefined> | null = null;

  constructor(private readonly onUpdateReady: () => void) {}

  /** Stores the app for use offline, and watches for a new release. Later calls do nothing. */
  install(): void {
    // Where it cannot be installed, the app still works online.
    this.#registration ??= this.#register().catch(() => undefined);
  }

  /** Reloads the page as the new release. */
  async update(): Promise<void> {
    const waiting = (await this.#registration)?.waiting;
    if (waiting) {
      await new Promise((resolve) => {
        container()?.addEventListener('controllerchange', resolve);
        send(waiting, { kind: 'take_over' });
      });
    }
    location.reload();
  }

  async #register(): Promise<ServiceWorkerRegistration | undefined> {
    const registration = await container()?.register(siteUrl('service-worker.js'));
    if (!registration) return undefined;
    const watch = (worker: ServiceWorker | null) => {
      const check = () => {
        if (worker?.state === 'installed' && registration.active) this.onUpdateReady();
      };
      worker?.addEventListener('statechange', check);
      check();
    };
    watch(registration.installing ?? registration.waiting);
    registration.addEventListener('updatefound', () => watch(registration.installing));
    return registration;
  }
}
