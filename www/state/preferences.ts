// How this browser shows the app. Losing any of it costs nothing, so storage may fail in silence.

import type { DocumentId } from '../storage/records.ts';

export type Theme = 'system' | 'light' | 'dark';

interface Preferences {
  readonly theme: Theme;
  /** Whether the library shows beside the document, where there is room for it. */
  readonly library_docked: boolean;
  /** The conversation's width, in pixels. */
  readonly conversation_width: number | null;
  readonly last_document: DocumentId | null;
}

const KEY = 'flowreader.view.1';

let current: Preferences = {
  theme: 'system',
  library_docked: true,
  conversation_width: null,
  last_document: null,
};
try {
  current = { ...current, ...JSON.parse(localStorage.getItem(KEY) ?? '{}') };
} catch {}

export function preferences(): Preferences {
  return current;
}

export function prefer(change: Partial<Preferences>): void {
  current = { ...current, ...change };
  applyTheme();
  try {
    localStorage.setItem(KEY, JSON.stringify(current));
  } catch {}
}

export function applyTheme(): void {
  document.documentElement.dataset.theme = current.theme;
}
