import type { LibraryDocument } from './types.ts';

export const SAMPLE_URL = new URL('sample.pdf', document.baseURI).href;
const SAMPLE_TITLE = 'Letting the Tarrow Run';

/** Each needs evidence from several pages, and the second a chain from one to another. */
const SAMPLE_QUESTIONS = [
  'What did removing Corran Weir cost, and why did it run over budget?',
  'How big a tank will be built for the only site that got worse?',
  'How did the wetland change flooding in Marlbeck, and has it paid for itself?',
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
