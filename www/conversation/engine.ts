// What is shown of the engine's evidence and answers. Its scores and traces end here.

import type * as engine from '#wasm';
import { count } from '../base/words.ts';
import type { Citation, Evidence } from './format.ts';
import type { Answer, Body } from './turn.ts';

/** `first` is what the first pass found. */
export function evidenceOf(
  { evidence, chains, aspects, words, overview }: engine.Selection,
  first: engine.Selection | undefined,
  second: engine.SecondPass | undefined,
): Evidence {
  const isLate = ({ document, passage }: engine.Evidence) =>
    first?.evidence.every((early) => early.document !== document || early.passage !== passage);
  return {
    passages: evidence.map((passage, at) => {
      const { document, file, page, label, headings, modality, summary, rect, why } = passage;
      const weight = chains.length > 0 ? why.flow : why.scores.score;
      const place = { number: at + 1, document, file, page, label, heading: headings.at(-1), rect };
      const marked = passage.marked && { marked: true };
      return { ...place, modality, summary, weight, late: isLate(passage) ?? false, ...marked };
    }),
    chains: chains.map(({ aspect, flow, steps }) => ({
      aspect,
      name: aspect === 0 && !overview ? 'Whole question' : (aspects[aspect]?.text ?? ''),
      weight: flow,
      steps: steps.map(({ evidence, via }) => ({
        number: evidence + 1,
        via: via?.kind,
        name: via?.name || undefined,
      })),
    })),
    absent: words.filter(({ found }) => !found).map(({ text }) => text),
    second_look: second && {
      reason: second.reason,
      changes: second.edits.map(describeEdit),
      new_passages: second.new_passages,
    },
  };
}

export function answerOf(answer: engine.Answer): Answer {
  const { body, selection, model, abstained, sure, searched } = answer;
  const { calls, input_tokens, output_tokens, estimated } = answer.usage;
  const usage = { calls, tokens: input_tokens + output_tokens, estimated };
  const each = answer.each?.map(({ document, file, cell }) => ({
    document,
    file,
    ...(!model && { cell }),
  }));
  return {
    body: draftOf(body, selection),
    model,
    abstained,
    sure,
    searched,
    usage,
    ...(each && { each }),
  };
}

export function draftOf(body: engine.Body, selection: engine.Selection | undefined): Body {
  const citations = body.citations.map((cited): Citation => {
    const { number, document, file, page, label, rects, inferred } = cited;
    const quote = cited.table?.text ?? cited.quote;
    const passage = selection?.evidence[number - 1];
    const table = passage?.modality === 'table' ? tableOf(passage) : undefined;
    return { number, document, file, page, label, quote, rects, inferred, table };
  });
  return { text: body.text, blocks: body.blocks, citations };
}

function tableOf({ page, spans, table }: engine.Evidence): Citation['table'] {
  const blocks = spans.filter(({ block }) => block.page === page).map(({ block }) => block.index);
  return { blocks: [...new Set(blocks)], columns: table?.columns, unit: table?.unit };
}

function describeEdit(edit: engine.Edit): string {
  if (edit === 'widened') return 'started from more passages and followed more links';
  if ('reweighted' in edit) return `set ${count(edit.reweighted, 'passage')} back`;
  // The name is a document's text, so only a chain may keep it, which goes when the document does.
  if ('followed' in edit) return 'followed a name that the reader found';
  return `also searched for “${edit.sought}”`;
}
