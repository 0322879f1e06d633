// The raster picture: a display board by the river, whose number exists only as pixels.

import { readFile } from 'node:fs/promises';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { openSync } from 'fontkit';
import { PICTURE_NUMBER } from './data.mjs';
import { COLOR, FONTS } from './theme.mjs';

/** Centred text as outlines, so that no installed font is needed. */
function lettering(text, baseline, size, color) {
  const font = openSync(FONTS.sansBold);
  const run = font.layout(text);
  const scale = size / font.unitsPerEm;
  let pen = -run.advanceWidth / 2;
  const paths = run.glyphs.map((glyph, index) => {
    const path = glyph.path.translate(pen, 0).toSVG();
    pen += run.positions[index].xAdvance;
    return path;
  });
  const transform = `translate(600 ${baseline}) scale(${scale} ${-scale})`;
  return `<path fill="${color}" transform="${transform}" d="${paths.join('')}"/>`;
}

function reeds(from, count) {
  return Array.from({ length: count }, (_, index) => {
    const x = from + index * 17;
    const lean = 34 * Math.sin(index * 2.4);
    const tip = 470 + 46 * Math.cos(index * 1.7);
    return `<path d="M${x} 660 Q${x} 560 ${x + lean} ${tip}" fill="none" stroke="#3f6b48"
      stroke-width="5" stroke-linecap="round"/>`;
  }).join('');
}

/** A PNG of 1200 by 640 pixels. */
export async function eelBoard() {
  await initWasm(await readFile(new URL(import.meta.resolve('@resvg/resvg-wasm/index_bg.wasm'))));
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="640">
    <linearGradient id="sky" x2="0" y2="1">
      <stop stop-color="#bfe0e2"/><stop offset=".6" stop-color="${COLOR.sand}"/>
    </linearGradient>
    <rect width="1200" height="640" fill="url(#sky)"/>
    <circle cx="1070" cy="150" r="58" fill="#f2c078"/>
    <path d="M0 300 Q200 190 460 290 T1200 260 V640 H0Z" fill="${COLOR.reed}"/>
    <path d="M0 380 Q330 300 640 380 T1200 350 V640 H0Z" fill="#86ad7c"/>
    <path d="M0 470 Q300 420 620 470 T1200 440 V640 H0Z" fill="#4a9f9e"/>
    <path d="M0 560 Q340 510 660 560 T1200 540 V640 H0Z" fill="${COLOR.river}"/>
    <path d="M360 440 h26 v200 h-26Z M814 440 h26 v200 h-26Z" fill="#6b4a35"/>
    <rect x="240" y="70" width="720" height="420" rx="22" fill="${COLOR.deep}"/>
    <rect x="264" y="178" width="672" height="288" rx="10" fill="white"/>
    ${lettering('Eels counted', 146, 62, 'white')}
    ${lettering(PICTURE_NUMBER, 412, 250, '#10181a')}
    ${reeds(20, 10)}${reeds(1020, 10)}
  </svg>`;
  return Buffer.from(new Resvg(svg).render().asPng());
}
