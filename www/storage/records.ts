// What the library stores besides files and conversations.

import type { Config, Preference } from '#wasm';

/** The SHA-256 of a file, in hexadecimal. */
export type DocumentId = string;

/** What is stored of a document besides its file. */
export interface DocumentRecord {
  readonly id: DocumentId;
  readonly name: string;
  /** In bytes. */
  readonly size: number;
  /** In milliseconds since 1970. */
  readonly added: number;
  /** Whether questions cover it. */
  readonly selected: boolean;
  readonly title: string | null;
  /** Zero until the file has been opened. */
  readonly page_count: number;
  /** Whether the user stopped its OCR, so that it does not resume by itself. */
  readonly ocr_stopped: boolean;
}

export interface Settings {
  /** The provider, the effort and the selector. It never holds a key. */
  readonly config: Config;
  /** Whether keys outlive the tab. */
  readonly remember_keys: boolean;
  /** Whether pictures were off for the last provider, and so will be for the next. */
  readonly no_pictures?: boolean;
  /** A key of `OCR_LANGUAGES`. */
  readonly ocr_language: string;
  readonly backend: Preference;
}
