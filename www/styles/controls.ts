import { css } from 'lit';

/** The reset, buttons and form fields that every shadow root shares. */
export const controls = css`
  *, ::before, ::after { box-sizing: border-box; }
  * { scrollbar-width: thin; scrollbar-color: var(--fr-edge) transparent; }
  [hidden], :host([hidden]) { display: none !important; }
  h1, h2, h3, h4, p, ul, ol, blockquote { margin: 0; }
  :focus-visible { outline: 2px solid var(--fr-accent); outline-offset: 2px; }
  a { color: var(--fr-accent); text-underline-offset: 2px; }
  svg.icon { flex: none; width: 1.2em; height: 1.2em; }

  button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 0.5em;
    min-height: 34px;
    padding: 0 0.9em;
    border: 1px solid var(--fr-line);
    border-radius: var(--fr-radius);
    background: var(--fr-raised);
    color: inherit;
    font: inherit;
    font-weight: 500;
    cursor: pointer;
    transition: background-color 0.12s, border-color 0.12s;
  }
  button:hover { border-color: var(--fr-edge); }
  button:disabled { opacity: 0.45; cursor: default; }
  button.primary { border-color: transparent; background: var(--fr-accent); color: var(--fr-on-accent); }
  button.primary:enabled:hover { filter: brightness(1.12); }
  button.quiet { border-color: transparent; background: none; color: var(--fr-muted); }
  button.quiet:enabled:hover { background: var(--fr-hover); color: var(--fr-text); }
  button.quiet:is([aria-pressed='true'], [aria-haspopup][aria-expanded='true']) {
    background: var(--fr-accent-soft);
    color: var(--fr-accent);
  }
  button.square { flex: none; width: 34px; padding: 0; }

  input, select, textarea { color: inherit; font: inherit; }
  input:where(:not([type='checkbox'], [type='radio'])), select {
    min-width: 0;
    height: 34px;
    padding: 0 0.7em;
    border: 1px solid var(--fr-edge);
    border-radius: var(--fr-radius);
    background: var(--fr-raised);
    outline-offset: -1px;
  }
  ::placeholder { color: var(--fr-muted); opacity: 1; }
  label.field { display: grid; gap: 5px; font-weight: 500; }
  label.field :is(input, select) { width: 100%; font-weight: 400; }

  .hint { color: var(--fr-muted); font-size: 0.9em; font-weight: 400; }
  .error { color: var(--fr-danger); }
  .clip { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .spoken {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }

  @media (pointer: coarse) {
    button { min-height: 42px; }
    button.square { width: 42px; }
    /* iOS zooms the page to any smaller field. */
    input, select, textarea { font-size: 16px; }
  }
  @media (prefers-reduced-motion: reduce) {
    *, ::before, ::after { animation: none !important; transition: none !important; }
  }
`;
