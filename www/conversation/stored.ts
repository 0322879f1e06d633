// A turn as it is stored and exported. What is imported may be anything, so all of it is checked.

import * as v from 'valibot';
import { Block, Citation, count, Evidence, Focus, Lack, Share } from './format.ts';
import type { Turn } from './turn.ts';
import { fromVersion1 } from './version1.ts';

export { count, documentId } from './format.ts';
export const time = v.pipe(v.number(), v.minValue(0), v.maxValue(8e15));
export const randomId = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));

const Body = v.object({
  text: v.string(),
  /** Only older turns have it. An export is made from the blocks. */
  markdown: v.optional(v.string()),
  blocks: v.array(Block),
  citations: v.array(Citation),
});

const Answer = v.object({
  body: Body,
  model: v.optional(v.string()),
  abstained: v.boolean(),
  sure: v.optional(v.boolean()),
  lacked: v.optional(v.array(Lack)),
  each: v.optional(v.array(Share)),
  searched: v.optional(v.string()),
  usage: v.object({ calls: count, tokens: count, estimated: v.boolean() }),
});

const Stored = v.object({
  id: randomId,
  asked: time,
  question: v.string(),
  focus: v.nullable(Focus),
  replaces: v.array(randomId),
  status: v.picklist(['done', 'stopped', 'failed']),
  evidence: v.nullable(Evidence),
  draft: v.nullable(Body),
  answer: v.nullable(Answer),
  warnings: v.array(v.string()),
  error: v.nullable(v.string()),
});

/** The turn that this version of the format stored, as it is now. Throws if it is malformed. */
export function storedTurn(value: unknown, version: number): Turn {
  return v.parse(Stored, version < 2 ? fromVersion1(value) : value);
}
