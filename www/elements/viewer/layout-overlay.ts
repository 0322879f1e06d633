// What layout analysis made of a page: each block's box, kind and place in the reading order.

import { css, html, svg, type TemplateResult } from 'lit';
import type { BlockKind, Page } from '#wasm';
import { position, whole } from '../common/boxes.ts';
import { style } from '../common/style.ts';

export const layoutOverlayStyles = css`
  .layout, .layout svg { position: absolute; inset: 0; width: 100%; height: 100%; pointer-events: none; }
  .layout polyline { fill: none; stroke: #c0267a; stroke-width: 0.6; stroke-dasharray: 2 2; }
  .block {
    --tint: #1d5fc2;
    position: absolute;
    outline: 1px solid var(--tint);
    background: color-mix(in srgb, var(--tint) 7%, transparent);
  }
  .block b {
    position: absolute;
    right: -1px;
    bottom: 100%;
    padding: 0 3px;
    background: var(--tint);
    color: white;
    font: 500 10px / 12px var(--fr-sans);
    white-space: nowrap;
  }
  .block[data-kind='heading'] { --tint: #b3261e; }
  .block[data-kind='table'] { --tint: #1a7335; }
  .block[data-kind='figure'] { --tint: #8232b8; }
  .block[data-kind='list_item'] { --tint: #0d666c; }
  .block:is([data-kind='caption'], [data-kind='footnote']) { --tint: #9a5200; }
  .block:is([data-kind='contents'], [data-kind='bibliography']) { --tint: #6b5d00; }
  .block:is([data-kind='header'], [data-kind='footer']) { --tint: #5f6668; }
`;

/** A kind's name, and what else is known of the block. */
function describe(kind: BlockKind): [name: string, detail: string] {
  if (typeof kind === 'string') return [kind, ''];
  if ('heading' in kind) return ['heading', `${kind.heading.level}`];
  if ('figure' in kind) return ['figure', kind.figure.caption ? 'with caption' : ''];
  const { rows, header_rows, continues } = kind.table;
  const size = `${rows.length}×${rows[0]?.length ?? 0}, ${header_rows} header`;
  return ['table', continues ? `${size}, continued` : size];
}

export function layoutOverlay(page: Page): TemplateResult {
  const centres = page.blocks.map(({ rect }) => [(rect.x0 + rect.x1) / 2, (rect.y0 + rect.y1) / 2]);
  return html`<div class="layout" aria-hidden="true">
    <svg viewBox="0 0 ${page.width} ${page.height}">${svg`<polyline points=${centres.join(' ')} />`}</svg>
    ${page.blocks.map(({ kind, rect }, index) => {
      const [name, detail] = describe(kind);
      return html`<div class="block" data-kind=${name} ${style(position(rect, whole(page)))}>
        <b>${index + 1} ${name.replace('_', ' ')} ${detail}</b>
      </div>`;
    })}
  </div>`;
}
