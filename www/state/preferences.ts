// How this browser shows the app. Losing any of it costs nothing, so storage may fail in silence.

import { readItem, writeItem } from '../storage/items.ts';
import type { DocumentId } from '../storage/records.ts';
import { APP_NAME } from '../storage/schema.ts';

export type Theme = 'system' | 'light' | 'dark';

interface Preferences {
  readonly theme: Theme;
  /** Whether the library shows beside the document, where there is room for it. */
  readonly library_docked: boolean;
  /** The conversation's width, in pixels. */
  readonly conversation_width: number | null;
  readonly last_document: DocumentId | null;
}

const ITEM = `${APP_NAME} view`;
/** What all copies of the app shared in version 1, and each now starts from. */
const SHARED_ITEM = 'flowreader.view.1';

let current: Preferences = {
  theme: 'system',
  library_docked: true,
  conversation_width: null,
  last_document: null,
  ...(readItem<object>('localStorage', ITEM) ?? readItem<object>('localStorage', SHARED_ITEM)),
};

export function preferences(): Preferences {
  return current;
}

export function prefer(change: Partial<Preferences>): void {
  current = { ...current, ...change };
  applyTheme();
  writeItem('localStorage', ITEM, current);
}

export function applyTheme(): void {
  document.documentElement.dataset.theme = current.theme;
}
