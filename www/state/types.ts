// The data that elements read. Every snapshot is immutable, so a changed part is a new object.

import type { Diagnostic, Family, Rect } from '#wasm';
import type { Conversation } from '../conversation/turn.ts';
import type { Progress } from '../engine/library/worker.ts';
import type { EncoderStatus } from '../engine/models/encoder.ts';
import type { ReaderStatus } from '../engine/models/reader.ts';
import type { DocumentId, DocumentRecord, Settings } from '../storage/records.ts';
import type { CellRecord, GridRecord, Note } from '../storage/work.ts';

export interface State {
  /** False until the stored library has been listed. */
  readonly ready: boolean;
  /** Oldest first. */
  readonly documents: readonly LibraryDocument[];
  /** The most recently used first. */
  readonly conversations: readonly Conversation[];
  /** The open conversation; null for a new one, which the first question creates. */
  readonly conversation_id: string | null;
  /** The newest first. These and the notes are listed once `Reader.loadWork` has resolved. */
  readonly grids: readonly Grid[];
  /** In the order of their pages. */
  readonly notes: readonly Note[];
  readonly settings: Settings;
  /** Null until a document first needs the encoder. */
  readonly encoder: EncoderStatus | null;
  /** The models that choose the quote. Null until a page is shown or a question asked. */
  readonly reader: ReaderStatus | null;
  readonly storage: StorageStatus;
  readonly notices: readonly Notice[];
  /** An address on another origin, from `?pdf=`, that awaits the user's consent. */
  readonly pending_url: string | null;
  /** The address of the PDF that is being fetched. */
  readonly downloading: string | null;
  /** The share that is done of an import that is running. */
  readonly importing: number | null;
  /** The document that the user last asked to open. A new object for each request. */
  readonly opened: { readonly id: DocumentId } | null;
  /** Whether a new version is installed and waits for `Reader.update`. */
  readonly update_ready: boolean;
}

export interface LibraryDocument extends DocumentRecord {
  /** `locked` waits for a password. Only a `ready` document can be asked. */
  readonly status: 'waiting' | 'reading' | 'locked' | 'ready' | 'failed';
  /** Why it is `locked` (`password_needed` or `wrong_password`) or `failed`. */
  readonly error: Diagnostic | null;
  /** Whether work on it is running or queued. */
  readonly busy: boolean;
  readonly progress: Progress | null;
  /** Scanned pages that OCR has yet to read. */
  readonly unread_pages: number;
  /** The models that serve its own language. Null until it has been read. */
  readonly family: Family | null;
  /** Whether a question has called for its multilingual vectors. */
  readonly multilingual: boolean;
  /** Whether it can be searched by meaning, and with those if they were called for. */
  readonly has_vectors: boolean;
  readonly warnings: readonly Diagnostic[];
  /** Grows whenever its text changes, as it does after OCR. */
  readonly revision: number;
  /** False if storage refused the file, which then lasts only as long as the tab. */
  readonly saved: boolean;
  /** Whether its password is stored. */
  readonly remembered: boolean;
}

export interface Grid extends GridRecord {
  /** By `cellKey`. */
  readonly cells: ReadonlyMap<string, CellRecord>;
  /** The keys of the cells that this tab has yet to answer, and how many it has. */
  readonly filling: { readonly waiting: ReadonlySet<string>; readonly done: number } | null;
  /** Why the last run ended early. */
  readonly error: string | null;
}

export interface RenderOptions {
  /** Pixels per point. */
  readonly scale: number;
  /** A part of the page; all of it by default. */
  readonly region?: Rect;
  /** Higher goes first. The default is 0. */
  readonly priority?: number;
  readonly signal?: AbortSignal;
}

export interface StorageStatus {
  /** `blocked` and `full` mean that new work lasts only as long as the tab. */
  readonly health: 'fine' | 'blocked' | 'full';
  /** In bytes; null where the browser does not say. */
  readonly usage: number | null;
  readonly quota: number | null;
  /** Whether the browser has promised not to evict the library. */
  readonly persistent: boolean;
}

/** Something to tell the user that belongs to no document or turn. */
export interface Notice {
  readonly id: number;
  readonly level: 'info' | 'error';
  readonly message: string;
  readonly hint: string | null;
  /** What became of the file that it is about. Those that agree in this are shown as one. */
  readonly fate?: 'refused' | 'known' | 'omitted';
}
