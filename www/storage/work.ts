// What the user makes of the library, as it is stored: grids with their cells, and notes.

import * as v from 'valibot';
import { Cell, documentId, Mark } from '../conversation/format.ts';
import { randomId, time } from '../conversation/stored.ts';

export const GridRecord = v.object({
  id: randomId,
  title: v.string(),
  created: time,
  documents: v.array(documentId),
  /** A question that is reworded is a new column, so that no cell answers another question. */
  columns: v.array(v.object({ id: randomId, question: v.string() })),
  /** Without a column, the rows go by their names. */
  sort: v.optional(v.object({ column: v.optional(randomId), descending: v.boolean() })),
});

export const CellRecord = v.object({
  document: documentId,
  column: randomId,
  ...Cell.entries,
  /** Without one, it is quoted. */
  model: v.optional(v.string()),
  /** Whether the reader's models, the vectors or the text of scans had yet to come. */
  early: v.optional(v.boolean()),
});

/** Marked words, and what the user says of them. Boxes outlast any new reading of the file. */
export const Note = v.object({
  id: randomId,
  document: documentId,
  created: time,
  /** One for each page, with that page's number as printed. */
  marks: v.pipe(v.array(v.object({ ...Mark.entries, label: v.string() })), v.nonEmpty()),
  /** It is stored empty if the document's text may not be. */
  quote: v.string(),
  /** Empty for a plain highlight. */
  text: v.string(),
});

export const ExportedGrid = v.object({ ...GridRecord.entries, cells: v.array(CellRecord) });

export type GridRecord = Readonly<v.InferOutput<typeof GridRecord>>;
export type CellRecord = Readonly<v.InferOutput<typeof CellRecord>>;
export type Note = Readonly<v.InferOutput<typeof Note>>;
export type ExportedGrid = Readonly<v.InferOutput<typeof ExportedGrid>>;
