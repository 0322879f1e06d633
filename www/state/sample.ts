import type { LibraryDocument } from './types.ts';

export const SAMPLE_URL = new URL('sample.pdf', document.baseURI).href;
const SAMPLE_TITLE = 'Letting the Tarrow Run';

/** Each needs evidence from several pages, and the second a chain from one to another. */
const SAMPLE_QUESTIONS = [
  'What did removing Corran Weir cost, and why did it run over budget?',
  'What was the budget for removing the weir that was built to supply a tannery?',
  'Where did water quality get worse, and how will the spills be stopped?',
  'How many salmon returned in 2024, and what is the aim for 2029?',
];

/** Questions to start with, for the documents that a question would cover. */
export function suggestions(documents: readonly LibraryDocument[]): readonly string[] {
  const [first, second] = documents;
  if (!first) return [];
  if (second) return ['Summarise each document', 'Compare these documents'];
  if (first.title === SAMPLE_TITLE) return SAMPLE_QUESTIONS;
  return ['Summarise this document', 'What are the main conclusions?'];
}
