import type {
  Exchange,
  Model,
  Provider,
  ProviderInfo,
  Reply,
  SiteCitation,
  SiteEvent,
} from '#wasm-ask';
import { diagnose, Failure } from '../base/failure.ts';

/** The last event of a question is its answer. Without a model, only `passages` may come first. */
export type AskEvent = SiteEvent | { type: 'answer'; reply: Reply };

export interface AskOptions {
  /** The conversation so far, oldest first. */
  readonly earlier?: readonly Exchange[];
  /** The page that "this page" means. By default it is the current one. */
  readonly page?: string;
  /** Whether a PDF tells of its `passages` while they are read, even without a model. */
  readonly early?: boolean;
  readonly signal?: AbortSignal;
}

/** A question on its way to a corpus. */
export interface Asking {
  readonly text: string;
  readonly earlier: Exchange[];
  readonly page: string;
  readonly provider: Provider | undefined;
  readonly signal: AbortSignal;
  readonly report: (event: SiteEvent) => void;
}

/** What a site and a PDF have in common. */
export interface Corpus {
  readonly warnings: readonly string[];
  ask(asking: Asking): Promise<Reply>;
  /** The whole of an address that the engine gives. */
  address(url: string, file?: string): string;
  providers(): Promise<ProviderInfo[]>;
  models(provider: Provider): Promise<Model[]>;
  close(): void;
}

/** Whatever was thrown, as a `Failure` or, if the work was stopped, as an `AbortError`. */
export function rethrow(thrown: unknown): never {
  throw thrown instanceof DOMException ? thrown : new Failure(diagnose(thrown));
}

/** A site or PDF that is ready to be asked. */
export class Source {
  #running = new AbortController();

  constructor(
    private readonly corpus: Corpus,
    /** The model that writes answers, if any. It may be changed between questions. */
    public provider: Provider | undefined,
  ) {}

  /** What could not be read of a PDF. Every reply has these too. */
  get warnings(): readonly string[] {
    return this.corpus.warnings;
  }

  /**
   * Asks a question. The stream throws a `Failure` or, once cancelled, an `AbortError`. Leaving it
   * early cancels too.
   */
  async *ask(text: string, options: AskOptions = {}): AsyncGenerator<AskEvent, void, undefined> {
    const left = new AbortController();
    const signal = this.signalWith(left.signal, options.signal);
    signal.throwIfAborted();
    const { page = location.href, earlier = [], early } = options;
    const asking = { text, page, earlier: [...earlier], provider: this.provider, signal };

    const events = new ReadableStream<AskEvent>({
      start: (stream) => {
        signal.addEventListener('abort', () => stream.error(signal.reason));
        const report = (event: AskEvent) => signal.aborted || stream.enqueue(this.#placed(event));
        this.corpus
          .ask({ ...asking, report })
          .catch(rethrow)
          .then(
            (reply) => report({ type: 'answer', reply }),
            (thrown) => stream.error(thrown),
          );
      },
    }).getReader();
    try {
      for (;;) {
        const { value } = await events.read();
        if (value && (early || asking.provider || value.type === 'answer')) yield value;
        if (!value || value.type === 'answer') return;
      }
    } finally {
      left.abort();
    }
  }

  /** Stops every question that is running. */
  cancel(): void {
    this.#running.abort();
    this.#running = new AbortController();
  }

  /** Stops them too, and frees the workers and the memory that a PDF holds. */
  close(): void {
    this.cancel();
    this.corpus.close();
  }

  /** The kinds of provider. */
  providers(): Promise<ProviderInfo[]> {
    return this.corpus.providers().catch(rethrow);
  }

  /** The models that a provider offers. */
  models(provider: Provider): Promise<Model[]> {
    return this.corpus.models(provider).catch(rethrow);
  }

  /** Aborted when any of these is, or the running questions are cancelled. */
  protected signalWith(...others: (AbortSignal | undefined)[]): AbortSignal {
    return AbortSignal.any([this.#running.signal, ...others.filter((each) => each !== undefined)]);
  }

  /** The event with whole addresses in place of the index's own, and what the index lacks. */
  #placed(event: AskEvent): AskEvent {
    const { corpus } = this;
    const place = (cited: SiteCitation): SiteCitation => ({
      ...cited,
      url: corpus.address(cited.url, cited.file),
      passage: cited.passage.map((block) => ({
        ...block,
        picture: block.picture && corpus.address(block.picture),
      })),
    });
    if (event.type === 'retry') return event;
    if (event.type === 'passages') return { ...event, passages: event.passages.map(place) };
    const [citations, closest] = [event.reply.citations.map(place), event.reply.closest.map(place)];
    const warnings = [...new Set([...corpus.warnings, ...event.reply.warnings])];
    const evidence = event.reply.evidence.map((each) => ({
      ...each,
      url: corpus.address(each.url, each.file),
    }));
    return { ...event, reply: { ...event.reply, citations, closest, evidence, warnings } };
  }
}
