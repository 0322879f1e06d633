// Whether a turn holds, or may repeat, the text of a document that may not be stored.

import type { Selection } from '#wasm';
import { quotes } from './redact.ts';
import type { Turn } from './turn.ts';

/** All that an answer may have drawn on. */
interface Drawn {
  /** The searched documents whose text may not be stored. */
  readonly secret: readonly string[];
  readonly context: readonly Turn[];
  readonly passes: readonly Selection[];
  /** Whether a model writes it. */
  readonly isWritten: boolean;
}

/** A model may repeat whatever it was shown. Quoting takes only what it cites or searches for. */
export function secretsOf(
  turn: Turn,
  { secret, context, passes, isWritten }: Drawn,
): Turn['secrets'] {
  // A follow-up may be searched with a name from the last answer. Only the answer says if it was.
  const mayFollow = !turn.answer || turn.answer.searched !== undefined;
  const recalled = isWritten ? context : mayFollow ? context.slice(-1) : [];
  const isRecalled = (id: string) =>
    recalled.some(({ secrets }) => secrets?.inReply && secrets.documents.includes(id));
  const isFound = (id: string) =>
    passes.some(({ evidence }) => evidence.some(({ document }) => document === id));
  // A mistyped word is replaced by one of the documents' own, and the answer names it.
  const isCorrected = passes.some(({ words }) => words.some(({ typed }) => typed));

  const documents = secret.filter((id) => isFound(id) || isRecalled(id));
  const inReply =
    isWritten || isCorrected || documents.some((id) => isRecalled(id) || quotes(turn, id));
  return documents.length > 0 ? { documents, inReply } : undefined;
}
