import type {
  Exchange,
  Model,
  PageHost,
  Provider,
  ProviderInfo,
  Reply,
  SiteCitation,
  SiteEvent,
  SiteQuestion,
} from '#wasm-ask';
import { diagnose, Failure } from '../base/failure.ts';
import type { Corpus, Edition } from './corpus.ts';

/** The last event of a question is its answer. The others come only from a model. */
export type AskEvent = SiteEvent | { type: 'answer'; reply: Reply };

export interface AskOptions {
  /** The conversation so far, oldest first. */
  readonly earlier?: readonly Exchange[];
  /** The page that "this page" means. By default it is the current one. */
  readonly page?: string;
  readonly signal?: AbortSignal;
}

/** A site or PDF that is ready to be asked. */
export class Source {
  #running = new AbortController();

  private constructor(
    private readonly corpus: Corpus,
    /** The model that writes answers, if any. It may be changed between questions. */
    public provider: Provider | undefined,
  ) {}

  /** @internal */
  static async open(corpus: Corpus, provider: Provider | undefined): Promise<Source> {
    const source = new Source(corpus, provider);
    await source.#using((edition) =>
      Promise.all([edition.engine(provider ? 'ask' : 'quote'), edition.manifest()]),
    );
    return source;
  }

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
    const signals = [left.signal, this.#running.signal, options.signal];
    const signal = AbortSignal.any(signals.filter((signal) => signal !== undefined));
    signal.throwIfAborted();
    const page = this.corpus.pageAt(options.page ?? location.href);
    const question = { text, page, earlier: [...(options.earlier ?? [])] };

    const events = new ReadableStream<AskEvent>({
      start: (stream) => {
        signal.addEventListener('abort', () => stream.error(signal.reason));
        const report = (event: AskEvent) => signal.aborted || stream.enqueue(this.#placed(event));
        this.#using((edition) => this.#answer(edition, question, signal, report)).then(
          (reply) => report({ type: 'answer', reply }),
          (thrown) => stream.error(thrown),
        );
      },
    }).getReader();
    try {
      for (;;) {
        const { value } = await events.read();
        if (value) yield value;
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

  /** The kinds of provider. */
  providers(): Promise<ProviderInfo[]> {
    return this.#using(async (edition) => (await edition.engine('ask')).provider_kinds());
  }

  /** The models that a provider offers. */
  models(provider: Provider): Promise<Model[]> {
    return this.#using(async (edition) => (await edition.engine('ask')).list_models(provider));
  }

  /** A file can vanish in a redeploy, or be cached damaged. Both are cured by starting afresh. */
  async #using<Result>(work: (edition: Edition) => Promise<Result>): Promise<Result> {
    const attempt = async (afresh: boolean) => work(await this.corpus.edition(afresh));
    try {
      return await attempt(false).catch((thrown) => {
        const { code } = diagnose(thrown);
        if (code === 'io' || code === 'bad_stored_data') return attempt(true);
        throw thrown;
      });
    } catch (thrown) {
      throw new Failure(diagnose(thrown));
    }
  }

  async #answer(
    edition: Edition,
    question: SiteQuestion,
    signal: AbortSignal,
    report: (event: SiteEvent) => void,
  ): Promise<Reply> {
    const { provider } = this;
    const manifest = await edition.manifest();
    signal.throwIfAborted();
    const host: PageHost = {
      files: (names) => Promise.all(names.map((name) => edition.file(name, signal))),
      picture: (url) => edition.picture(url),
      report,
      stopped: new Promise((resolve) => signal.addEventListener('abort', resolve)),
    };
    if (!provider) return (await edition.engine('quote')).quote(manifest, question, host);
    return (await edition.engine('ask')).ask(manifest, question, provider, host);
  }

  /** The event with whole addresses in place of the index's own, and what the index lacks. */
  #placed(event: AskEvent): AskEvent {
    const { corpus } = this;
    const place = (cited: SiteCitation): SiteCitation => ({
      ...cited,
      url: corpus.address(cited.url),
      passage: cited.passage.map((block) => ({
        ...block,
        picture: block.picture && corpus.pictureAddress(block.picture),
      })),
    });
    if (event.type === 'retry') return event;
    if (event.type === 'passages') return { ...event, passages: event.passages.map(place) };
    const [citations, closest] = [event.reply.citations.map(place), event.reply.closest.map(place)];
    const warnings = [...corpus.warnings, ...event.reply.warnings];
    return { ...event, reply: { ...event.reply, citations, closest, warnings } };
  }
}
