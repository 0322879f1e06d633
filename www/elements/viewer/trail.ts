// The places that the reader has jumped away from, so that there is a way back.

import type { Spot } from '../../state/preferences.ts';
import type { DocumentId } from '../../storage/records.ts';

export interface Stop extends Spot {
  readonly document: DocumentId;
  /** The page's number as printed. */
  readonly label: string;
}

export class Trail {
  /** Whether the reader has gone on from where the last jump led, and may not want the way back. */
  isCold = false;
  private stops: Stop[] = [];
  private landed?: Stop;

  get last(): Stop | undefined {
    return this.stops.at(-1);
  }

  leave(stop: Stop | null): void {
    if (stop && stop !== this.last) this.stops.push(stop);
    this.landed = undefined;
  }

  /** Coming back by any means, or never having left, ends the need for a way back. */
  arrive(here: Stop, isHere: (stop: Stop) => boolean): void {
    this.landed ??= here;
    this.isCold =
      here.document !== this.landed.document || Math.abs(here.page - this.landed.page) > 1;
    while (this.last && isHere(this.last)) this.stops.pop();
  }

  take(): Stop | undefined {
    this.landed = undefined;
    return this.stops.pop();
  }

  keep(isKept: (stop: Stop) => boolean): void {
    this.stops = this.stops.filter(isKept);
  }
}
