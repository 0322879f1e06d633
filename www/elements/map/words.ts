// The graph's and System 2's terms, for someone who has never heard of either.

import type { EdgeKind, Edit } from '#wasm';
import { count } from '../common/format.ts';

export const LINKS: Record<EdgeKind, { readonly brief: string; readonly full: string }> = {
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

export function describeEdit(edit: Edit): string {
  if (edit === 'widened') return 'let routes start and end at more passages';
  if ('bridged' in edit) return `added ${count(edit.bridged, 'link')} between passages`;
  if ('reweighted' in edit) return `weighed ${count(edit.reweighted, 'link')} again`;
  if ('sources_added' in edit) return `started from ${count(edit.sources_added, 'more passage')}`;
  return `also searched for “${edit.sought}”`;
}
