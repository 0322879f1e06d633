// One status for the models of both families.

import type { Family } from '#wasm';
import type { Download } from './files.ts';

/** What the user most needs to hear of comes first. */
const PHASES = ['failed', 'withheld', 'downloading', 'starting', 'off', 'ready'] as const;

interface Status extends Download {
  readonly phase: (typeof PHASES)[number];
}

/** The more pressing, or the bytes of both if they are in one phase. */
function together<Each extends Status>(a: Each, b: Each): Each {
  if (a.phase === b.phase) return { ...a, loaded: a.loaded + b.loaded, total: a.total + b.total };
  return PHASES.indexOf(a.phase) < PHASES.indexOf(b.phase) ? a : b;
}

/** Gives each family a listener, and tells `listener` of all that have reported. */
export function merging<Each extends Status>(listener: (status: Each) => void) {
  const latest = new Map<Family, Each>();
  return (family: Family) => (status: Each) => {
    listener([...latest.set(family, status).values()].reduce(together));
  };
}
