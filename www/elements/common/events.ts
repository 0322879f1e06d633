// What elements ask of whatever holds them. The events bubble and cross shadow roots.

import type { Destination, Focus, Rect } from '#wasm';
import type { DocumentId } from '../../storage/records.ts';

/** Words or a figure on a page. */
export interface Place {
  readonly document: DocumentId;
  readonly page: number;
  readonly rects: readonly Rect[];
  /** What is printed there. */
  readonly quote: string;
}

/** The part of a document that the next question is about. */
export interface Subject {
  readonly focus: Focus;
  /** The printed number of each page that is marked. */
  readonly labels: readonly string[];
  /** The selected words; empty for a region. */
  readonly text: string;
}

interface Requests {
  /** Open the document at this place, and highlight it. */
  'fr-show': Place;
  /** Take that highlight away. */
  'fr-unmark': null;
  /** Go to a place in the open document. */
  'fr-go': Destination;
  'fr-subject': Subject | null;
  'fr-ask': string;
  'fr-stop': null;
  /** Ask the turn with this id again. */
  'fr-retry': string;
  'fr-pick': 'files' | 'folder';
  'fr-settings': 'model' | 'library';
  /** The user chose a conversation, which is now to be brought into view. */
  'fr-converse': null;
  /** Show `notes`, `search` or the grid with this id or, with null, the conversation again. */
  'fr-aside': string | null;
  /** Search the whole library for these words. */
  'fr-search': string;
  /** Bring the library into view. */
  'fr-library': null;
  /** Close the widget's panel. */
  'fr-close': null;
}

type RequestEvents = { [Name in keyof Requests]: CustomEvent<Requests[Name]> };

declare global {
  interface HTMLElementEventMap extends RequestEvents {}
}

export function emit<Name extends keyof Requests>(
  source: EventTarget,
  name: Name,
  detail: Requests[Name],
): void {
  source.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
}
