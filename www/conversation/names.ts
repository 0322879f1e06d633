// Bringing a turn up to date with what its documents are now called.

import type { Block, Citation, Share, Span } from './format.ts';
import { type Answer, type Body, sourcesOf, type Turn } from './turn.ts';

type Source = Pick<Citation, 'document' | 'file'>;

/** The turn under its documents' present names. It is the same object if it has those already. */
export function renamed(turn: Turn, nameOf: (document: string) => string | undefined): Turn {
  const { evidence, draft, answer } = turn;
  const present = ({ document, file }: Source) => nameOf(document) ?? file;
  const sources = [...sourcesOf(turn), ...(answer?.each ?? [])];
  if (sources.every((source) => present(source) === source.file)) return turn;

  const named = <Each extends Source>(source: Each) => ({ ...source, file: present(source) });
  const inBody = ({ blocks, citations, ...rest }: Body): Body => {
    const under = (spans: Span[], citing: readonly Span[]): Span[] => {
      const [name] = spans;
      const cited = citing.find((span) => span.type === 'citation');
      const source = cited && citations[cited.index];
      const isName = source && name?.type === 'text' && name.text === source.file;
      return isName ? [{ ...name, text: present(source) }] : spans;
    };
    // A summary heads each document's quotes with its name, and a draft about each opens its rows so.
    const heading = (block: Block, at: number): Block => {
      const next = blocks[at + 1];
      if (block.type === 'table') {
        const rows = block.rows.map(([name = [], ...row]) => [under(name, row.flat()), ...row]);
        return { ...block, rows };
      }
      const isHeading = block.type === 'heading' && next?.type === 'quote';
      return isHeading ? { ...block, spans: under(block.spans, next.spans) } : block;
    };
    return { ...rest, blocks: blocks.map(heading), citations: citations.map(named) };
  };
  return {
    ...turn,
    evidence: evidence && { ...evidence, passages: evidence.passages.map(named) },
    draft: draft && inBody(draft),
    answer: answer && withShares({ ...answer, body: inBody(answer.body) }, named),
  };
}

/** A quoted answer about each document names them down its table, and the first in its verdict. */
function withShares(answer: Answer, named: (share: Share) => Share): Answer {
  const each = answer.each?.map(named);
  if (!each) return answer;
  const under = ([name, ...rest]: readonly Span[], share?: Share): Span[] =>
    name?.type === 'text' && share
      ? [{ ...name, text: share.file }, ...rest]
      : [name ?? [], rest].flat();
  const block = (own: Block): Block => {
    if (own.type === 'short') return { ...own, spans: under(own.spans, each[0]) };
    if (own.type !== 'table') return own;
    const rows = own.rows.map(([name = [], ...rest], at) => [under(name, each[at - 1]), ...rest]);
    return { ...own, rows };
  };
  const blocks = answer.model ? answer.body.blocks : answer.body.blocks.map(block);
  return { ...answer, each, body: { ...answer.body, blocks } };
}
