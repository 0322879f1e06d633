// Taking a document's text out of a turn, because it is secret or has been deleted.

import { bodyOf, sourcesOf, type Turn, UNANSWERED } from './turn.ts';

export const DELETED = 'This answer drew on a document that was deleted.';
const WITHHELD =
  'This answer drew on a password-protected file, so it was not stored. Unlock the file and ask again.';

/** The documents of its evidence and its citations. */
export function documentsOf(turn: Turn): string[] {
  return [...new Set(sourcesOf(turn).map(({ document }) => document))];
}

export function quotes(turn: Turn, document: string): boolean {
  return bodyOf(turn)?.citations.some((citation) => citation.document === document) ?? false;
}

/** Only the question, and why there is no more. */
export function erased(turn: Turn, error = DELETED): Turn {
  return { ...turn, ...UNANSWERED, status: 'failed', warnings: [], error };
}

/** The turn without these documents' passages. It is the same object if it had none. */
export function withoutEvidence(turn: Turn, isGone: (document: string) => boolean): Turn {
  const { damaged, ...sound } = turn;
  const mentioned = JSON.stringify(damaged)?.match(/[0-9a-f]{64}/g);
  if (mentioned?.some(isGone)) return sound;
  const { evidence } = turn;
  const passages = evidence?.passages.filter(({ document }) => !isGone(document));
  if (!evidence || !passages || passages.length === evidence.passages.length) return turn;
  // A chain may be named after a section of its document.
  const chains = evidence.chains.filter(({ steps }) =>
    steps.every((step) => passages.some(({ number }) => number === step.number)),
  );
  return { ...turn, evidence: { ...evidence, passages, chains } };
}

/** The turn as it may leave this tab. */
export function withoutSecrets({ secrets, ...turn }: Turn): Turn {
  if (!secrets) return turn;
  if (secrets.inReply) return erased(turn, WITHHELD);
  return withoutEvidence(turn, (document) => secrets.documents.includes(document));
}
