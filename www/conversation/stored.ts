// A turn as it is stored and exported.

import * as v from 'valibot';
import type { Turn } from './turn.ts';

export const time = v.pipe(v.number(), v.minValue(0), v.maxValue(8e15));
export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const documentId = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
export const randomId = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));
const rect = v.object({ x0: v.number(), y0: v.number(), x1: v.number(), y1: v.number() });

const Stored = v.object({
  id: randomId,
  asked: time,
  question: v.string(),
  focus: v.nullable(v.object({ document: documentId, page: count, rect })),
  status: v.picklist(['done', 'stopped', 'failed']),
  events: v.array(v.any()),
  draft: v.any(),
  answer: v.any(),
  error: v.any(),
});

/** The turn that this version of the format stored, as it is now. Throws if it is malformed. */
export function storedTurn(value: unknown, _version: number): Turn {
  return v.parse(Stored, value);
}
