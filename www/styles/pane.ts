import { css } from 'lit';

/** A column of the workspace, with a bar along its top. */
export const pane = css`
  :host { position: relative; display: flex; flex-direction: column; min-width: 0; min-height: 0; }
  .bar { display: flex; flex: none; align-items: center; gap: 2px; height: 52px; padding: 0 10px; }
  .bar h2 { flex: 1; padding: 0 8px; font-size: 1em; font-weight: 600; }
`;
