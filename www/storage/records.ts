// What the library stores besides files and conversations.

import * as v from 'valibot';
import type { Config, Preference, Provider } from '#wasm';
import { count, documentId, time } from '../conversation/stored.ts';

/** The SHA-256 of a file, in hexadecimal. */
export type DocumentId = string;

/** What is stored of a document besides its file. */
export type DocumentRecord = Readonly<v.InferOutput<typeof DocumentRecord>>;

const Facts = v.partial(
  v.object({
    authors: v.array(v.string()),
    organisation: v.string(),
    date: v.string(),
    kind: v.string(),
  }),
);

export const DocumentRecord = v.object({
  id: documentId,
  name: v.string(),
  /** In bytes. */
  size: count,
  /** In milliseconds since 1970. */
  added: time,
  /** Whether questions cover it. */
  selected: v.boolean(),
  /** This and the facts are as its pages give them. */
  title: v.nullable(v.string()),
  facts: v.optional(Facts),
  /** What the user says instead. An empty text says that there is none. */
  corrections: v.optional(v.object({ title: v.optional(v.string()), ...Facts.entries })),
  /** Whether the user chose its name in the app. */
  renamed: v.optional(v.boolean()),
  /** Zero until the file has been opened. */
  page_count: count,
  /** Whether the user stopped its OCR, so that it does not resume by itself. */
  ocr_stopped: v.boolean(),
});

export type SetAside = Partial<Record<Provider['kind'], Provider>>;

export interface Settings {
  /** The provider, the effort and the selector. It never holds a key. */
  readonly config: Config;
  /** What was set for the kinds of provider that are not in use. It holds no key either. */
  readonly set_aside?: SetAside;
  /** Whether keys outlive the tab. */
  readonly remember_keys: boolean;
  /** Whether pictures were off for the last provider, and so will be for the next. */
  readonly no_pictures?: boolean;
  /** A key of `OCR_LANGUAGES`. */
  readonly ocr_language: string;
  readonly backend: Preference;
  /** When the models that choose the quote are loaded. `auto` respects a wish to save data. */
  readonly reader: 'auto' | 'always' | 'never';
}
