// Version 1 of a turn held the engine's answer and events as they were then. This file is frozen
// against those shapes, so it shares nothing with the code that reads today's engine. It checks
// what it reads; what it only passes on is checked as version 2, which drops every other field.

import * as v from 'valibot';

const optionalText = v.optional(v.string());
/** JSON has null for a score that was not a number. */
const score = v.nullable(v.number(), 0);

const Diagnostic = v.pipe(
  v.object({ message: v.string(), hint: optionalText, page: v.optional(v.number()) }),
  v.transform(({ message, hint, page }) =>
    [page && `Page ${page}:`, message, hint].filter(Boolean).join(' '),
  ),
);

const Edit = v.union([
  v.pipe(
    v.literal('widened'),
    v.transform(() => 'let routes start and end at more passages'),
  ),
  counted('bridged', 'added', 'link', ' between passages'),
  counted('reweighted', 'weighed', 'link', ' again'),
  counted('sources_added', 'started from', 'more passage'),
  v.pipe(
    v.object({ sought: v.string() }),
    v.transform(({ sought }) => `also searched for “${sought}”`),
  ),
]);

const SecondPass = v.pipe(
  v.looseObject({ edits: v.array(Edit) }),
  v.transform((pass) => ({ ...pass, changes: pass.edits })),
);

const Evidence = v.looseObject({
  headings: v.array(v.string()),
  spans: v.array(v.object({ block: v.object({ page: v.number(), index: v.number() }) })),
  // The first release has no `table`, here or in a citation.
  table: v.optional(v.looseObject({})),
  why: v.object({ flow: score, scores: v.object({ score }) }),
});

const Selection = v.object({
  evidence: v.array(Evidence),
  chains: v.array(
    v.object({
      aspect: v.number(),
      flow: score,
      steps: v.array(v.looseObject({ evidence: v.number() })),
    }),
  ),
  aspects: v.array(v.object({ text: v.string() })),
  words: v.array(v.object({ text: v.string(), found: v.boolean() })),
  overview: v.boolean(),
});
type Selection = v.InferOutput<typeof Selection>;

const Body = v.looseObject({
  citations: v.array(v.looseObject({ number: v.number(), table: v.optional(v.looseObject({})) })),
});

const Turn = v.looseObject({
  events: v.array(
    v.variant('type', [
      v.object({ type: v.literal('evidence'), selection: Selection }),
      v.object({ type: v.literal('second_pass'), second_pass: SecondPass }),
      v.object({ type: v.literal('warning'), warning: Diagnostic }),
      v.object({ type: v.picklist(['reading', 'retry', 'draft']) }),
    ]),
  ),
  draft: v.nullable(Body),
  answer: v.nullable(
    v.looseObject({
      body: Body,
      selection: Selection,
      second_pass: v.optional(SecondPass),
      usage: v.looseObject({ input_tokens: v.number(), output_tokens: v.number() }),
      warnings: v.array(Diagnostic),
    }),
  ),
  error: v.nullable(Diagnostic),
});

/** The same turn in version 2. Throws if it is malformed. */
export function fromVersion1(value: unknown): unknown {
  const { events, draft, answer, ...turn } = v.parse(Turn, value);
  const selections = events.flatMap((event) => (event.type === 'evidence' ? event.selection : []));
  const selection = answer?.selection ?? selections.at(-1);
  const second_look =
    answer?.second_pass ?? events.find((event) => event.type === 'second_pass')?.second_pass;
  const reported = events.flatMap((event) => (event.type === 'warning' ? event.warning : []));
  return {
    ...turn,
    replaces: [],
    evidence: selection
      ? { ...evidenceOf(selection, (second_look && selections[0]) ?? selection), second_look }
      : null,
    draft: draft && bodyOf(draft, selection),
    answer: answer && {
      ...answer,
      body: bodyOf(answer.body, selection),
      usage: { ...answer.usage, tokens: answer.usage.input_tokens + answer.usage.output_tokens },
    },
    warnings: [...new Set([...reported, ...(answer?.warnings ?? [])])],
  };
}

function evidenceOf({ evidence, chains, aspects, words, overview }: Selection, first: Selection) {
  const keyOf = ({ document, passage }: Record<string, unknown>) => `${document} ${passage}`;
  const early = new Set(first.evidence.map(keyOf));
  const names = aspects.map(({ text }, at) => (at > 0 || overview ? text : 'Whole question'));
  return {
    passages: evidence.map((each, at) => ({
      ...each,
      number: at + 1,
      heading: each.headings.at(-1),
      weight: chains.length > 0 ? each.why.flow : each.why.scores.score,
      late: !early.has(keyOf(each)),
    })),
    chains: chains.map((chain) => ({
      aspect: chain.aspect,
      name: names[chain.aspect] ?? '',
      weight: chain.flow,
      steps: chain.steps.map((step) => ({ ...step, number: step.evidence + 1 })),
    })),
    absent: words.flatMap(({ text, found }) => (found ? [] : text)),
  };
}

function bodyOf(body: v.InferOutput<typeof Body>, selection: Selection | undefined) {
  const citations = body.citations.map((citation) => {
    const passage = selection?.evidence[citation.number - 1];
    const blocks = passage?.spans.flatMap(({ block }) =>
      block.page === citation.page ? block.index : [],
    );
    const table = { ...passage?.table, blocks: [...new Set(blocks)] };
    return {
      ...citation,
      quote: citation.table?.text ?? citation.quote,
      table: passage?.modality === 'table' ? table : undefined,
    };
  });
  return { ...body, citations };
}

/** An edit of the form `{ key: 3 }`, in words. */
function counted(key: string, verb: string, noun: string, rest = '') {
  return v.pipe(
    v.object({ [key]: v.number() }),
    v.transform(
      ({ [key]: amount }) =>
        `${verb} ${amount?.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}${rest}`,
    ),
  );
}
