import { css, html, svg } from 'lit';

const LINE_WIDTHS = [80, 74, 80, 68, 80, 77, 80, 52];

/** A page with two of its lines marked. */
function sheet(x: number, y: number, marked: number, label: string) {
  const line = (width: number, row: number) =>
    svg`<rect x="14" y=${34 + row * 12} width=${width} height="3.5" rx="1.75" />`;
  return svg`<g transform="translate(${x} ${y})">
    <rect class="sheet" width="108" height="144" rx="5" />
    <rect class="marker" x="10" y=${29.5 + marked * 12} width="88" height="24.5" rx="3" />
    <g class="print"><rect x="14" y="16" width="44" height="6" rx="3" />${LINE_WIDTHS.map(line)}</g>
    <text class="folio" x="94" y="135" text-anchor="end">${label}</text>
  </g>`;
}

function chip(x: number, y: number, label: string) {
  return svg`<g transform="translate(${x} ${y})">
    <rect class="chip" width="36" height="19" rx="6" />
    <text class="chip-text" x="18" y="13.5" text-anchor="middle">p. ${label}</text>
  </g>`;
}

/** The idea in one picture: a question flows through three pages into a cited answer. */
export const landingArt = html`<svg class="art" viewBox="0 0 440 500" aria-hidden="true">
  <g class="streams">
    <path d="M198 46C198 120 70 90 70 170V290C70 370 198 330 198 400" stroke-width="16" />
    <path d="M221 46V400" stroke-width="30" />
    <path d="M241 46C241 130 370 100 370 190V300C370 370 241 340 241 400" stroke-width="10" />
  </g>
  <rect class="card" x="85" y="6" width="270" height="48" rx="24" />
  <text class="words" x="220" y="36" text-anchor="middle">Why did it run over budget?</text>
  ${sheet(16, 158, 4, '1')}${sheet(167, 138, 1, '9')}${sheet(316, 172, 5, '8')}
  <rect class="card" x="45" y="392" width="350" height="96" rx="14" />
  <text class="words" x="69" y="431">The silt was contaminated</text>${chip(280, 416, '9')}
  <text class="words" x="69" y="461">and had to go to landfill.</text>${chip(280, 446, '8')}${chip(321, 446, '1')}
</svg>`;

export const landingArtStyles = css`
  .art { overflow: visible; }
  .streams { fill: none; stroke: var(--fr-accent); opacity: 0.32; }
  .card { fill: var(--fr-raised); stroke: var(--fr-line); }
  .sheet { fill: white; }
  .card, .sheet { filter: drop-shadow(0 5px 12px #0a10121f); }
  .marker { fill: #ffe483; }
  .print { fill: #1b2a2c; opacity: 0.24; }
  .folio { fill: #566466; font-size: 8px; }
  .words { fill: var(--fr-text); font: 17px var(--fr-serif); }
  .chip { fill: var(--fr-accent-soft); }
  .chip-text { fill: var(--fr-accent); font-size: 11px; font-weight: 600; }
`;
