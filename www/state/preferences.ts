// How this browser shows the app, and where its user was. Losing any of it costs little, so storage
// may fail in silence.

import { readItem, writeItem } from '../storage/items.ts';
import type { DocumentId } from '../storage/records.ts';
import { APP_NAME } from '../storage/schema.ts';

export type Theme = 'system' | 'light' | 'dark';
export type Pane = 'library' | 'viewer' | 'conversation' | 'aside';
/** What the library's documents are sorted by. */
export type Order = 'added' | 'name' | 'by' | 'date' | 'kind';
/** A way to fit the pages, or a multiple of their printed size. */
export type Zoom = 'auto' | 'width' | 'page' | number;

/** The same in every tab. */
interface Preferences {
  readonly theme: Theme;
  /** Whether the library shows beside the document, where there is room for it. */
  readonly library_docked: boolean;
  /** The conversation's width, in pixels. */
  readonly conversation_width: number | null;
  readonly library_order: Order;
}

/** What is open. Each tab has its own, and a new one takes up what any tab did last. */
interface Desk {
  readonly last_document: DocumentId | null;
  /** Null for a new one. */
  readonly conversation?: string | null;
  /** What stands in the conversation's place: `notes`, `search` or the id of a grid. */
  readonly aside?: string | null;
  /** The one that a phone shows. */
  readonly pane: Pane;
  readonly outline: boolean;
  /** What is in the question box. */
  readonly draft: string;
}

/** Where the corner of the view is, in points from that of the page that is being read. */
export interface Spot {
  readonly page: number;
  readonly x: number;
  readonly y: number;
}

export interface Bookmark extends Spot {
  readonly zoom: Zoom;
}

const ITEM = `${APP_NAME} view`;
/** What all copies of the app shared in version 1, and each now starts from. */
const SHARED_ITEM = 'flowreader.view.1';
const bookmarkItem = (id: DocumentId) => `${APP_NAME} bookmark ${id}`;

const onDevice = () =>
  readItem<object>('localStorage', ITEM) ?? readItem<object>('localStorage', SHARED_ITEM);

let shared: Preferences = {
  theme: 'system',
  library_docked: true,
  conversation_width: null,
  library_order: 'added',
  ...onDevice(),
};
let own: Desk = {
  last_document: null,
  pane: 'conversation',
  outline: false,
  draft: '',
  ...onDevice(),
  ...readItem<object>('sessionStorage', ITEM),
};
writeItem('sessionStorage', ITEM, own);

/** All that there is where storage is blocked. */
const bookmarks = new Map<DocumentId, Bookmark>();

export function preferences(): Preferences {
  return shared;
}

export function prefer(change: Partial<Preferences>): void {
  shared = { ...shared, ...change };
  applyTheme();
  store(change);
}

/** Applies the theme, now and whenever another tab changes a preference. */
export function followPreferences(changed: () => void): void {
  applyTheme();
  window.addEventListener('storage', ({ key }) => {
    if (key !== ITEM) return;
    shared = { ...shared, ...onDevice() };
    applyTheme();
    changed();
  });
}

export function desk(): Desk {
  return own;
}

export function leaveOpen(change: Partial<Desk>): void {
  if (Object.entries(change).every(([name, value]) => own[name as keyof Desk] === value)) return;
  own = { ...own, ...change };
  writeItem('sessionStorage', ITEM, own);
  store(change);
}

export function bookmarkOf(id: DocumentId): Bookmark | null {
  const item = bookmarkItem(id);
  return bookmarks.get(id) ?? readItem('sessionStorage', item) ?? readItem('localStorage', item);
}

/** Null removes it. */
export function setBookmark(id: DocumentId, bookmark: Bookmark | null): void {
  if (bookmark) bookmarks.set(id, bookmark);
  else bookmarks.delete(id);
  writeItem('sessionStorage', bookmarkItem(id), bookmark);
  writeItem('localStorage', bookmarkItem(id), bookmark);
}

/** Only what changed is written, since the rest may be another tab's. */
function store(change: object): void {
  writeItem('localStorage', ITEM, { ...onDevice(), ...change });
}

function applyTheme(): void {
  document.documentElement.dataset.theme = shared.theme;
}
