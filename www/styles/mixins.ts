// Declarations that rules of several elements share.

import { css } from 'lit';

/** What floats over the page: a menu, a preview or a notice. */
export const raised = css`
  border: 1px solid var(--fr-line);
  border-radius: calc(var(--fr-radius) + 3px);
  background: var(--fr-raised);
  box-shadow: var(--fr-shadow);
`;

/** Cuts text off after so many lines. */
export const lines = (most: number) =>
  css`display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: ${most};`;
