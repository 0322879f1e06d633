// Bringing a turn up to date with what its documents are now called.

import type { Block, Citation } from './format.ts';
import { type Body, sourcesOf, type Turn } from './turn.ts';

type Source = Pick<Citation, 'document' | 'file'>;

/** The turn under its documents' present names. It is the same object if it has those already. */
export function renamed(turn: Turn, nameOf: (document: string) => string | undefined): Turn {
  const { evidence, draft, answer } = turn;
  const present = ({ document, file }: Source) => nameOf(document) ?? file;
  if (sourcesOf(turn).every((source) => present(source) === source.file)) return turn;

  const named = <Each extends Source>(source: Each) => ({ ...source, file: present(source) });
  const inBody = ({ blocks, citations, ...rest }: Body): Body => {
    // A summary of several documents heads each one's quotes with its name.
    const heading = (block: Block, at: number): Block => {
      const next = blocks[at + 1];
      if (block.type !== 'heading' || next?.type !== 'quote') return block;
      const [name] = block.spans;
      const cited = next.spans.find((span) => span.type === 'citation');
      const source = cited && citations[cited.index];
      const isName = source && name?.type === 'text' && name.text === source.file;
      return isName ? { ...block, spans: [{ ...name, text: present(source) }] } : block;
    };
    return { ...rest, blocks: blocks.map(heading), citations: citations.map(named) };
  };
  return {
    ...turn,
    evidence: evidence && { ...evidence, passages: evidence.passages.map(named) },
    draft: draft && inBody(draft),
    answer: answer && { ...answer, body: inBody(answer.body) },
  };
}
