import { css, html } from 'lit';

export const brand = html`<span class="brand"><img src="icon.svg" alt="" width="26" height="26">FlowReader</span>`;

export const brandStyles = css`
  .brand { display: flex; flex: 1; align-items: center; gap: 9px; font: 1.3em var(--fr-serif); }
`;
