// The places that the reader has jumped away from, so that there is a way back.

import type { Spot } from '../../state/preferences.ts';
import type { DocumentId } from '../../storage/records.ts';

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
    if (stop !== this.last) this.stops.push(stop);
  }

  /** Coming back by any means, or never having left, ends the need for a way back. */
  arrive(isHere: (stop: Stop) => boolean): void {
    while (this.last && isHere(this.last)) this.stops.pop();
  }

  take(): Stop | undefined {
    return this.stops.pop();
  }

  keep(isKept: (stop: Stop) => boolean): void {
    this.stops = this.stops.filter(isKept);
  }
}
