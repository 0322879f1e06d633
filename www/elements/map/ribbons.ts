// The map's geometry, in pixels: each route runs down a lane of its own.

import type { Route } from './routes.ts';

export const LANE = 72;
export const THUMBNAIL = { width: 60, height: 76 };
export const PILL = 30;
const WIDEST_LANE = 112;
const WIDEST_RIBBON = 34;
const THINNEST_RIBBON = 2;
/** The height over which ribbons fan out from the question, and gather to the answer. */
const FAN = 52;
const ASPECT_ROW = 46;
const HOP = 44;

export interface Lane {
  readonly route: Route;
  readonly x: number;
  readonly path: string;
}

export interface Chart {
  readonly width: number;
  readonly height: number;
  readonly pitch: number;
  readonly lanes: readonly Lane[];
  /** Where the parts of the question are named, if there are several. */
  readonly aspectTop: number | null;
  /** The top of a route's stop with this index. */
  readonly stopTop: (index: number) => number;
}

/** Some of the routes. Their ribbons are to the scale of `all`, so that charts can be compared. */
export function chart(routes: readonly Route[], all: readonly Route[], width: number): Chart {
  const pitch = Math.min(WIDEST_LANE, width / routes.length);
  const withAspects = new Set(all.map(({ aspect }) => aspect)).size > 1;
  const aspectTop = PILL + FAN;
  const firstStop = aspectTop + (withAspects ? ASPECT_ROW : 6);
  const stopTop = (index: number) => firstStop + index * (THUMBNAIL.height + HOP);
  const depth = Math.max(...routes.map(({ stops }) => stops.length));
  const gather = stopTop(depth - 1) + THUMBNAIL.height + 16;
  const height = gather + FAN + PILL;

  const heaviest = Math.max(...all.map(({ weight }) => weight)) || 1;
  const breadth = ({ weight }: Route) =>
    weight === 0 ? 0 : Math.max(THINNEST_RIBBON, (WIDEST_RIBBON * weight) / heaviest);
  // At both ends the ribbons lie side by side, as one river.
  let bank = (width - routes.reduce((sum, route) => sum + breadth(route), 0)) / 2;
  const lanes = routes.map((route, index) => {
    const x = width / 2 + (index - (routes.length - 1) / 2) * pitch;
    const [left, right] = [x - breadth(route) / 2, x + breadth(route) / 2];
    const [start, end] = [bank, bank + breadth(route)];
    bank = end;
    const bend = (x0: number, y0: number, x1: number, y1: number) =>
      `C${x0} ${(y0 + y1) / 2} ${x1} ${(y0 + y1) / 2} ${x1} ${y1}`;
    const [top, bottom] = [PILL, height - PILL];
    const path = `M${start} ${top} ${bend(start, top, left, aspectTop)} V${gather}
      ${bend(left, gather, start, bottom)} H${end} ${bend(end, bottom, right, gather)}
      V${aspectTop} ${bend(right, aspectTop, end, top)} Z`;
    return { route, x, path };
  });
  return { width, height, pitch, lanes, aspectTop: withAspects ? aspectTop : null, stopTop };
}
