// The parts of a turn in the app. They hold what is shown and none of the engine's scores, so a
// change to those needs no migration. Import only the types, unless you are checking stored data.

import * as v from 'valibot';

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const documentId = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
const real = v.pipe(v.number(), v.finite());
const optionalText = v.optional(v.string());
const Rect = v.object({ x0: real, y0: real, x1: real, y1: real });

/** Selected words, which have `lines`, or a region. */
export const Mark = v.object({ page: count, rect: Rect, lines: v.array(Rect) });

/** What a question is about. `page` and `rect` are its first mark's, and all that older turns have. */
export const Focus = v.object({
  document: documentId,
  page: count,
  rect: Rect,
  marks: v.optional(v.array(Mark)),
});

/** What an answer may have had to do without: the reader's models, vectors, or the text of scans. */
export const Lack = v.picklist(['reader', 'vectors', 'ocr']);

/** How a number or quote stands to the passages that it cites. */
const Check = v.variant('status', [
  v.object({ status: v.picklist(['quoted', 'picture', 'unverified']) }),
  v.object({ status: v.literal('derived'), working: v.string() }),
]);

const Span = v.variant('type', [
  v.object({
    type: v.literal('text'),
    text: v.string(),
    style: v.picklist(['plain', 'strong', 'emphasis', 'code', 'math', 'display_math']),
    check: v.optional(Check),
  }),
  v.object({ type: v.literal('citation'), index: count }),
]);
const spans = v.array(Span);

export const Block = v.variant('type', [
  v.object({ type: v.picklist(['paragraph', 'short', 'note', 'heading', 'quote', 'code']), spans }),
  v.object({ type: v.literal('item'), depth: count, number: v.optional(count), spans }),
  v.object({
    type: v.literal('table'),
    rows: v.array(v.array(spans)),
    caption: optionalText,
    /** The phrase that opens every header. */
    spanning: optionalText,
  }),
]);

const source = {
  /** The `n` of `[n]`, which a passage shares with the citations of it. */
  number: count,
  document: documentId,
  file: v.string(),
  page: count,
  /** The page's number as printed. */
  label: v.string(),
};

export const Citation = v.object({
  ...source,
  /** The cited words. A table's cells come with their headers. */
  quote: v.string(),
  rects: v.array(Rect),
  /** Whether the model cited nothing, and this is the closest passage. */
  inferred: v.boolean(),
  /** For CSV: the page's blocks that the table is among, and what heads its columns. */
  table: v.optional(
    v.object({
      blocks: v.array(count),
      columns: v.optional(v.array(v.string())),
      unit: optionalText,
    }),
  ),
});

/** One document's answer to one question. */
export const Cell = v.object({
  status: v.picklist(['sure', 'unsure', 'not_found']),
  /** A short answer with its unit, or else a quote. */
  text: v.string(),
  short: v.boolean(),
  /** What it is sorted by: its size with its scale, or its date. */
  value: v.optional(real),
  unit: optionalText,
  date: optionalText,
  source: v.optional(
    v.object({ page: count, label: v.string(), quote: v.string(), rects: v.array(Rect) }),
  ),
});

/** A document that was asked on its own. It has its cell unless a model wrote the answer. */
export const Share = v.object({ document: documentId, file: v.string(), cell: v.optional(Cell) });

const Passage = v.object({
  ...source,
  heading: optionalText,
  modality: v.picklist(['text', 'table', 'figure']),
  summary: v.string(),
  rect: Rect,
  /** The width of its stream on the map, if it lies on no chain. */
  weight: real,
  /** Whether only the second look found it. */
  late: v.boolean(),
  /** Whether the user marked it. Its summary is then all the marked words. */
  marked: v.optional(v.boolean()),
});

/** A way from the question through passages, which its steps give by number. */
const Chain = v.object({
  /** The part of the question that it serves, and what that is called. */
  aspect: count,
  name: v.string(),
  weight: real,
  /** `via` is the kind of link that led to a step, and `name` the words that make that link. */
  steps: v.array(v.object({ number: count, via: optionalText, name: optionalText })),
});

/** What the list of passages and the map show. */
export const Evidence = v.object({
  passages: v.array(Passage),
  chains: v.array(Chain),
  /** The question's words that no document has. */
  absent: v.array(v.string()),
  second_look: v.optional(
    v.object({ reason: v.string(), changes: v.array(v.string()), new_passages: count }),
  ),
});

export type Focus = v.InferOutput<typeof Focus>;
export type Lack = v.InferOutput<typeof Lack>;
export type Check = v.InferOutput<typeof Check>;
export type Span = v.InferOutput<typeof Span>;
export type Block = v.InferOutput<typeof Block>;
export type Citation = v.InferOutput<typeof Citation>;
export type Cell = v.InferOutput<typeof Cell>;
export type Share = v.InferOutput<typeof Share>;
export type Passage = v.InferOutput<typeof Passage>;
export type Evidence = v.InferOutput<typeof Evidence>;
