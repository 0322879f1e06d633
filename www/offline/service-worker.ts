// Serves the app without a network. Each file is cached under its fingerprint, so a release never
// sees another's files, and shares with it those that did not change.

import type { OfflineRequest } from './client.ts';

declare const self: ServiceWorkerGlobalScope;
/** The fingerprint of each file of the site, by its path. The build defines it. */
declare const SITE_FILES: Readonly<Record<string, string>>;

const ROOT = self.registration.scope;
/** Sites under one origin share its caches. */
const CACHE = `flowreader ${ROOT}`;
/** Large files that few need, which are kept once they are used. */
const ON_DEMAND = /^(ocr|fonts)\//;
/** The models' pieces, which the engine checks and caches itself. */
const NOT_OURS = /^(encoder|reader)\/.*\.bin$/;

const FILES = new Map(Object.entries(SITE_FILES).filter(([path]) => !NOT_OURS.test(path)));

const keyOf = (path: string) => `${ROOT}${path}?${FILES.get(path)}`;

function pathOf(url: string): string | null {
  const [address = ''] = url.split(/[?#]/);
  return address.startsWith(ROOT) ? address.slice(ROOT.length) || 'index.html' : null;
}

/** Caches a file, unless the host has moved on to another release. */
async function keep(path: string): Promise<void> {
  const cache = await caches.open(CACHE);
  if (await cache.match(keyOf(path))) return;
  const response = await fetch(ROOT + path, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${path} is missing`);
  const bytes = await response.arrayBuffer();
  // Hosts may add to a page.
  if (!path.endsWith('.html')) {
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
    const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
    if (!hex.startsWith(FILES.get(path) ?? '')) throw new Error(`${path} is another release's`);
  }
  // A new response, since one that was redirected cannot answer a navigation.
  await cache.put(keyOf(path), new Response(bytes, { headers: response.headers }));
}

/** Caches the app, and this release's version of each on-demand file that was in use. */
async function install(): Promise<void> {
  const cached = await (await caches.open(CACHE)).keys();
  const used = new Set(cached.map(({ url }) => pathOf(url)));
  await Promise.all([...FILES.keys()].filter((p) => !ON_DEMAND.test(p) || used.has(p)).map(keep));
}

/** Drops other releases' files, once no tab runs them and none is about to. */
async function prune(): Promise<void> {
  const { installing, waiting } = self.registration;
  if (installing || waiting || (await self.clients.matchAll()).length > 1) return;
  const cache = await caches.open(CACHE);
  const current = new Set([...FILES.keys()].map(keyOf));
  for (const { url } of await cache.keys()) {
    if (!current.has(url)) await cache.delete(url);
  }
}

async function respond(request: Request, path: string): Promise<Response> {
  // Code that is not this release's is asked for by a tab that still runs the one before.
  const [key, ignoreSearch] = FILES.has(path) ? [keyOf(path), false] : [ROOT + path, true];
  const options = { cacheName: CACHE, ignoreSearch };
  return (await caches.match(key, options).catch(() => undefined)) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(install()));

self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('fetch', (event) => {
  const path = pathOf(event.request.url);
  if (event.request.method !== 'GET' || !path) return;
  if (!FILES.has(path) && !path.startsWith('code-')) return;
  event.respondWith(respond(event.request, path));
  if (event.request.mode === 'navigate') event.waitUntil(prune());
});

self.addEventListener('message', (event) => {
  const request: OfflineRequest = event.data;
  if (request.kind === 'take_over') event.waitUntil(self.skipWaiting());
  else event.waitUntil(Promise.all(request.paths.filter((path) => FILES.has(path)).map(keep)));
});
