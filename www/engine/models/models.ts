// The models that run on the device. While they serve a question, they embed no document.

import type { Family, Pair, Preference, Skill } from '#wasm';
import { EncoderPool, type EncoderStatus, manifest } from './encoder.ts';
import { ReaderPool, type ReaderStatus, SKILLS } from './reader.ts';
import { merging } from './status.ts';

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
  readonly readers: Record<Family, ReaderPool>;
  readonly #encoders: Record<Family, EncoderPool>;
  readonly #urgent = new Set<Promise<unknown>>();

  constructor({ backend, onEncoder, onReader }: Options) {
    const giveWay = async () => {
      while (this.#urgent.size > 0) await Promise.all(this.#urgent);
    };
    const [ofEncoder, ofReader] = [merging(onEncoder), merging(onReader)];
    this.#encoders = byFamily(
      (family) => new EncoderPool({ family, backend, onStatus: ofEncoder(family), giveWay }),
    );
    this.readers = byFamily((family) => {
      const afterOthers = () => this.warmUp(family);
      return new ReaderPool({ family, backend, onStatus: ofReader(family), afterOthers });
    });
  }

  /** A site that was built with an encoder of its own has that for both families. */
  async encoder(family: Family): Promise<EncoderPool> {
    const hasTwo = family === 'multilingual' && (await manifest()).multilingual;
    return this.#encoders[hasTwo ? family : 'english'];
  }

  /** Resolves once a family's encoder has loaded or failed to. */
  warmUp(family: Family): Promise<void> {
    return this.encoder(family).then(
      (encoder) => encoder.warmUp(),
      () => {},
    );
  }

  async encodeQueries(family: Family, texts: readonly string[], signal: AbortSignal) {
    const limited = AbortSignal.any([signal, AbortSignal.timeout(QUERY_SECONDS * 1000)]);
    return this.#ahead((await this.encoder(family)).encode(texts, 'query', limited));
  }

  read(skill: Skill, pairs: readonly Pair[], signal: AbortSignal) {
    const family = SKILLS.english.includes(skill) ? 'english' : 'multilingual';
    return this.#ahead(this.readers[family].read(skill, pairs, signal));
  }

  setBackend(backend: Preference): void {
    for (const pool of this.#pools) pool.setBackend(backend);
  }

  dispose(): void {
    for (const pool of this.#pools) pool.dispose();
  }

  get #pools() {
    return [...Object.values(this.#encoders), ...Object.values(this.readers)];
  }

  #ahead<Result>(work: Promise<Result>): Promise<Result> {
    const held: Promise<unknown> = Promise.allSettled([work])
      .then(() => new Promise((resolve) => setTimeout(resolve, BETWEEN_CALLS_MS)))
      .then(() => this.#urgent.delete(held));
    this.#urgent.add(held);
    return work;
  }
}

function byFamily<Pool>(make: (family: Family) => Pool): Record<Family, Pool> {
  return { english: make('english'), multilingual: make('multilingual') };
}
