import { css } from 'lit';

/** The controls that only the app has, and a site's visitors need not download. */
export const appControls = css`
  button.primary.danger { background: var(--fr-danger); }
  button.link {
    min-height: 0;
    padding: 0;
    border: 0;
    background: none;
    color: var(--fr-accent);
    text-decoration: underline;
    text-underline-offset: 2px;
  }

  input:is([type='checkbox'], [type='radio']) { flex: none; width: 15px; height: 15px; margin: 0; accent-color: var(--fr-accent); }
  label.check { display: flex; align-items: center; gap: 0.6em; }
  @media (pointer: coarse) { input:is([type='checkbox'], [type='radio']) { width: 20px; height: 20px; } }

  progress {
    display: block;
    width: 100%;
    height: 3px;
    overflow: hidden;
    border: 0;
    border-radius: 2px;
    appearance: none;
    background: var(--fr-line);
  }
  progress::-webkit-progress-bar { background: none; }
  progress::-webkit-progress-value { background: var(--fr-accent); transition: width 0.2s; }
  progress::-moz-progress-bar { background: var(--fr-accent); }
`;
