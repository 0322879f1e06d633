// The places that the reader has jumped away from, so that there is a way back.

import type { Spot } from '../../state/preferences.ts';
import type { DocumentId } from '../../storage/records.ts';

/** In points. A shorter move loses nobody. */
const NEAR = 48;

export interface Stop extends Spot {
  readonly document: DocumentId;
  /** The page's number as printed. */
  readonly label: string;
}

export class Trail {
  private stops: Stop[] = [];

  get last(): Stop | undefined {
    return this.stops.at(-1);
  }

  leave(stop: Stop): void {
    this.stops.push(stop);
  }

  /** Coming back by any means, or never having left, ends the need for a way back. */
  arrive({ document, page, y }: Stop): void {
    const isHere = (stop?: Stop) =>
      stop?.document === document && stop.page === page && Math.abs(stop.y - y) < NEAR;
    while (isHere(this.last)) this.stops.pop();
  }

  take(): Stop | undefined {
    return this.stops.pop();
  }

  keep(isKept: (stop: Stop) => boolean): void {
    this.stops = this.stops.filter(isKept);
  }
}
