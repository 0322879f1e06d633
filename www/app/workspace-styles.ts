import { css } from 'lit';

/** The three arrangements: panes side by side, the library as a drawer, and one pane at a time. */
export const workspaceStyles = css`
  :host { position: fixed; inset: 0; display: flex; flex-direction: column; }
  main {
    position: relative;
    display: grid;
    flex: 1;
    grid-template: 'library viewer splitter conversation' minmax(0, 1fr)
      / auto minmax(0, 1fr) 1px min(50vw, var(--conversation, clamp(380px, 34vw, 620px)));
    min-height: 0;
  }
  fr-library { grid-area: library; width: 256px; border-right: 1px solid var(--fr-line); }
  fr-viewer, .vacant { grid-area: viewer; }
  fr-splitter { grid-area: splitter; }
  fr-conversation, .aside { grid-area: conversation; }
  .vacant { display: grid; place-content: center; gap: 12px; background: var(--fr-desk); text-align: center; }

  /* A grid takes the middle, and its sources show on the right. */
  main.gridded { grid-template-columns: auto minmax(0, 1fr) 0 clamp(360px, 38vw, 760px); }
  .gridded .aside { grid-area: viewer; }
  .gridded :is(fr-viewer, .vacant) { grid-area: conversation; border-left: 1px solid var(--fr-line); }
  .spread .aside { grid-column: viewer / conversation; }
  .spread :is(fr-viewer, .vacant), .replaced { visibility: hidden; }

  .drawer fr-library { position: absolute; inset: 0 auto 0 0; z-index: 5; width: 300px; box-shadow: var(--fr-shadow); }
  .scrim { position: absolute; inset: 0; z-index: 4; background: #0a101259; }

  main.tabs { grid-template: 'pane' minmax(0, 1fr) / minmax(0, 1fr); }
  main.tabs > * { grid-area: pane; width: auto; border: 0; }
  /* Not display: none, which would lose a pane's size and scroll position. */
  main.tabs > [inert] { visibility: hidden; }
  nav {
    display: flex;
    padding: 2px 8px max(2px, env(safe-area-inset-bottom));
    border-top: 1px solid var(--fr-line);
    background: var(--fr-bg);
  }
  nav button { flex: 1; flex-direction: column; gap: 1px; min-height: 50px; font-size: 0.82em; }
  nav svg.icon { font-size: 1.5em; }
  nav button[aria-current='true'] { color: var(--fr-accent); font-weight: 600; }
`;
