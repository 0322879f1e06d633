// The links between passages, for someone who has never heard of a graph.

import type { LinkKind } from '#wasm';

/** Kinds that only stored turns have. */
type Retired = 'section' | 'across' | 'bridge';

/** A label for a link without a name, and the reason in full. `name` is in quotation marks. */
const LINKS: Record<LinkKind | Retired, [brief: string, full: (name: string) => string]> = {
  heading: ['heading', (name) => `the passage before mentions its heading, ${name}`],
  mention: ['mentions', (name) => `it mentions ${name}, the subject of the passage before`],
  name: ['same name', (name) => `it and the passage before both name ${name}`],
  definition: ['defines', (name) => `it and the passage before share ${name}, which one explains`],
  reference: ['refers to', (name) => `the passage before refers to ${name || 'it'}`],
  note: ['footnote', (name) => `it has footnote ${name} of the passage before`],
  link: ['links to', () => 'a link or cross-reference ties it to the passage before'],
  caption: ['caption', () => 'a caption ties it to the passage before'],
  continuation: ['same table', () => 'it is part of the same table as the passage before'],
  order: ['reads on', () => 'it adjoins the passage before'],
  semantic: ['similar', () => 'it is on the same subject as the passage before'],
  rest: ['adds', (name) => `it has ${name} from your question, which the passages before lack`],
  section: ['section', () => 'it is in the same section as the passage before'],
  across: ['similar', () => 'it is on the same subject, in another document'],
  bridge: ['new link', () => 'the second look joined it to the passage before'],
};

export function linkOf(via: string | undefined, name = '') {
  const [, words] = Object.entries(LINKS).find(([kind]) => kind === via) ?? [];
  if (!words) return undefined;
  const [brief, full] = words;
  const label = via === 'rest' || via === 'note' ? `${brief} ${name}` : name || brief;
  return { label, reason: full(name && `“${name}”`) };
}
