// The models that run on the device. While they serve a question, they embed no document.

import type { Pair, Preference, Skill } from '#wasm';
import { EncoderPool, type EncoderStatus } from './encoder.ts';
import { ReaderPool, type ReaderStatus } from './reader.ts';

/** How long a question waits for the encoder before words and structure decide alone. */
const QUERY_SECONDS = 20;
/** A question calls in rounds, so embedding also sits out this long after each. */
const BETWEEN_CALLS_MS = 250;

interface Options {
  readonly backend: Preference;
  readonly onEncoder: (status: EncoderStatus) => void;
  readonly onReader: (status: ReaderStatus) => void;
}

export class Models {
  readonly encoder: EncoderPool;
  readonly reader: ReaderPool;
  readonly #urgent = new Set<Promise<unknown>>();

  constructor({ backend, onEncoder, onReader }: Options) {
    const giveWay = async () => {
      while (this.#urgent.size > 0) await Promise.all(this.#urgent);
    };
    this.encoder = new EncoderPool({ backend, onStatus: onEncoder, giveWay });
    const afterOthers = () => this.encoder.warmUp();
    this.reader = new ReaderPool({ backend, onStatus: onReader, afterOthers });
  }

  encodeQueries(texts: readonly string[], signal: AbortSignal) {
    const deadline = AbortSignal.timeout(QUERY_SECONDS * 1000);
    return this.#ahead(this.encoder.encode(texts, 'query', AbortSignal.any([signal, deadline])));
  }

  read(skill: Skill, pairs: readonly Pair[], signal: AbortSignal) {
    return this.#ahead(this.reader.read(skill, pairs, signal));
  }

  setBackend(backend: Preference): void {
    this.encoder.setBackend(backend);
    this.reader.setBackend(backend);
  }

  dispose(): void {
    this.encoder.dispose();
    this.reader.dispose();
  }

  #ahead<Result>(work: Promise<Result>): Promise<Result> {
    const held: Promise<unknown> = Promise.allSettled([work])
      .then(() => new Promise((resolve) => setTimeout(resolve, BETWEEN_CALLS_MS)))
      .then(() => this.#urgent.delete(held));
    this.#urgent.add(held);
    return work;
  }
}
