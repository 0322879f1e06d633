// The graph's terms, for someone who has never heard of it.

import type { EdgeKind } from '#wasm';

const LINKS: Record<EdgeKind, { readonly brief: string; readonly full: string }> = {
  order: { brief: 'reads on', full: 'it adjoins the passage before' },
  section: { brief: 'section', full: 'it is in the same section as the passage before' },
  caption: { brief: 'caption', full: 'a caption ties it to the passage before' },
  reference: { brief: 'refers to', full: 'a cross-reference ties it to the passage before' },
  link: { brief: 'links to', full: 'a link ties it to the passage before' },
  continuation: { brief: 'same table', full: 'it is part of the same table as the passage before' },
  semantic: { brief: 'similar', full: 'it is on the same subject as the passage before' },
  across: { brief: 'similar', full: 'it is on the same subject, in another document' },
  bridge: { brief: 'new link', full: 'the second look joined it to the passage before' },
};

/** A stored turn may name a kind of link that the engine no longer has. */
export function linkOf(via: string | undefined) {
  return Object.entries(LINKS).find(([kind]) => kind === via)?.[1];
}
