// The evidence's chains as routes from page to page, and which of them to draw.

import type { Evidence, Passage } from '../../conversation/format.ts';
import { pageKey } from '../conversation/sources.ts';

/** The passages that a route takes on one page. */
export interface Stop {
  readonly passages: [Passage, ...Passage[]];
  /** How the route came here from the stop before, and by which words. */
  readonly via?: string;
  readonly name?: string;
}

export interface Route {
  /** The part of the question that it serves; null for a passage that lies on no chain. */
  readonly aspect: number | null;
  readonly name: string;
  readonly stops: Stop[];
  /** Its flow or, where there are no chains, its score. */
  weight: number;
}

export function passagesOf({ stops }: Route): Passage[] {
  return stops.flatMap(({ passages }) => passages);
}

/** Chains that serve one aspect through the same pages and links are one route. */
export function routesOf({ chains, passages: all }: Evidence): Route[] {
  const routes = new Map<string, Route>();
  const add = (route: Route) => {
    const stops = route.stops.map(({ passages, via, name }) => [pageKey(passages[0]), via, name]);
    const key = JSON.stringify([route.aspect, stops]);
    const twin = routes.get(key);
    if (!twin) return void routes.set(key, route);
    twin.weight += route.weight;
    twin.stops.forEach(({ passages }, at) => {
      const theirs = route.stops[at]?.passages ?? [];
      passages.push(...theirs.filter((each) => !passages.includes(each)));
    });
  };

  for (const { aspect, name, steps, weight } of chains) {
    const stops: Stop[] = [];
    for (const step of steps) {
      const passage = all.find(({ number }) => number === step.number);
      if (!passage) continue;
      const here = stops.at(-1)?.passages;
      if (here && !step.name && pageKey(here[0]) === pageKey(passage)) here.push(passage);
      else stops.push({ passages: [passage], via: step.via, name: step.name });
    }
    if (stops.length > 0) add({ aspect, name, stops, weight });
  }
  const chained = new Set([...routes.values()].flatMap(passagesOf));
  for (const passage of all.filter((each) => !chained.has(each))) {
    const stops: Stop[] = [{ passages: [passage] }];
    add({
      aspect: null,
      name: chains.length > 0 ? 'Read with these' : 'Also relevant',
      stops,
      weight: passage.weight,
    });
  }
  return [...routes.values()];
}

/**
 * The `room` routes that tell the most, grouped by aspect. Each is chosen for what it adds to those
 * before it: a chain that the answer cites in its order, then a notable passage, an aspect, a page,
 * and weight. `citedAt` is the position of a passage's first citation, or -1.
 */
export function strongest(
  routes: readonly Route[],
  room: number,
  notable: (passage: Passage) => boolean,
  citedAt: (passage: Passage) => number,
): Route[] {
  const isCitedInOrder = (route: Route) => {
    const places = route.stops.map(({ passages }) => Math.max(...passages.map(citedAt)));
    return places.every((place, at) => place > (places[at - 1] ?? -1));
  };
  const left = routes.toSorted((a, b) => b.weight - a.weight);
  const chosen: Route[] = [];
  while (chosen.length < room && left.length > 0) {
    const seen = chosen.flatMap(passagesOf);
    const isNew = (route: Route) => passagesOf(route).some((each) => !seen.includes(each));
    const tests: ((route: Route) => boolean)[] = [
      (route) => route.stops.length > 1 && isCitedInOrder(route) && isNew(route),
      (route) => passagesOf(route).some((each) => notable(each) && !seen.includes(each)),
      ({ aspect }) => aspect !== null && !chosen.some((other) => other.aspect === aspect),
      isNew,
    ];
    const next = tests.map((test) => left.findIndex(test)).find((index) => index >= 0) ?? 0;
    chosen.push(...left.splice(next, 1));
  }
  const rank = ({ aspect }: Route) => aspect ?? Number.MAX_SAFE_INTEGER;
  return chosen.sort((a, b) => rank(a) - rank(b) || b.weight - a.weight);
}
