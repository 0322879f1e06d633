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

/** Stores the app for use offline, and watches for a new release. */
export async function install(onUpdateReady: () => void): Promise<void> {
  const registering = container()?.register(siteUrl('service-worker.js'));
  // Where it cannot be installed, the app still works online.
  const registration = await registering?.catch(() => undefined);
  if (!registration) return;
  const watch = (worker: ServiceWorker | null) => {
    const check = () => {
      if (worker?.state === 'installed' && registration.active) onUpdateReady();
    };
    worker?.addEventListener('statechange', check);
    check();
  };
  watch(registration.installing ?? registration.waiting);
  registration.addEventListener('updatefound', () => watch(registration.installing));
}

/** Reloads the page as the new release. */
export async function reloadAsUpdate(): Promise<void> {
  const waiting = (await container()?.getRegistration())?.waiting;
  if (waiting) {
    await new Promise((resolve) => {
      container()?.addEventListener('controllerchange', resolve);
      send(waiting, { kind: 'take_over' });
    });
  }
  location.reload();
}
