// Where the widget's answers come from, and where its turns are kept.

import type { Provider, SiteCitation } from '#wasm-ask';
import { type AskEvent, open, type Source } from '../api/index.ts';
import { diagnose } from '../base/failure.ts';
import { percent } from '../base/words.ts';
import { Attempt, exchangeOf } from '../conversation/attempt.ts';
import { atRest, type Turn } from '../conversation/turn.ts';
import { recall, remember } from './memory.ts';
import type { WidgetSettings } from './settings.ts';

/** So many turns follow a visitor to the next page. */
const KEPT_TURNS = 20;
const STAGES = { reading: 'Reading page', ocr: 'Reading scan', vectors: 'Indexing passage' };

/** Its evidence is what a model was given or, once there is an answer, what came closest to one. */
export type SiteTurn = Turn<SiteCitation, readonly SiteCitation[]>;

/** A question's wait for the PDF's password. */
export interface Lock {
  readonly message: string;
  readonly unlock: (password: string) => void;
}

export class Conversation {
  turns: readonly SiteTurn[];
  readonly #name: string;
  #source: Promise<Source> | undefined;
  #attempt: Attempt<SiteCitation, readonly SiteCitation[]> | undefined;
  #lock: Lock | undefined;
  /** Defined once the PDF has proved to need one. No turn is stored from then on. */
  #password: string | undefined;

  constructor(
    readonly settings: Pick<WidgetSettings, 'site' | 'pdf'>,
    private readonly changed: () => void,
  ) {
    this.#name = `turns ${settings.pdf ?? settings.site}`;
    this.turns = recall(this.#name) ?? [];
  }

  get isBusy(): boolean {
    return this.turns.at(-1)?.status === 'running';
  }

  get lock(): Lock | undefined {
    return this.isBusy ? this.#lock : undefined;
  }

  /** Opens the site or PDF once, or again if that failed for any reason but its password. */
  source(provider?: Provider): Promise<Source> {
    const { site = '/', pdf } = this.settings;
    const onProgress = (done: number, total: number, stage: keyof typeof STAGES) =>
      this.#attempt?.update({ activity: `${STAGES[stage]} ${done} of ${total}` });
    const onDownload = (loaded: number, total: number) =>
      this.#attempt?.update({ activity: `Loading models: ${percent(loaded / total)}` });
    const password = this.#password || undefined;
    this.#source ??= open(
      pdf ? { pdf, password, provider, onProgress, onDownload } : { site, provider },
    );
    this.#source.catch((thrown) => {
      if (isLocked(thrown)) this.#password ??= '';
      else this.#source = undefined;
    });
    return this.#source;
  }

  async ask(question: string, provider: Provider | undefined): Promise<void> {
    if (this.isBusy) return;
    const before = this.turns;
    const attempt = new Attempt({ question, focus: null, replaces: [] }, before, (turn) =>
      this.#set([...before, turn]),
    );
    [this.#attempt, this.#lock] = [attempt, undefined];
    await attempt.run(async () => {
      const { signal, context } = attempt;
      const source = await this.#unlocked(provider, signal);
      source.provider = provider;
      const earlier = context.map(exchangeOf);
      for await (const event of source.ask(question, { earlier, early: true, signal })) {
        attempt.update(changeFor(event));
      }
    });
  }

  stop(): void {
    this.#attempt?.stop();
  }

  /** Also frees the workers of a PDF. */
  close(): void {
    this.stop();
    this.#source?.then((source) => source.close()).catch(() => {});
  }

  clear(): void {
    this.stop();
    this.#set([]);
  }

  async #unlocked(provider: Provider | undefined, signal: AbortSignal): Promise<Source> {
    try {
      return await this.source(provider);
    } catch (thrown) {
      if (!isLocked(thrown) || signal.aborted) throw thrown;
      this.#password = await new Promise<string>((unlock) => {
        this.#lock = { message: diagnose(thrown).message, unlock };
        this.#attempt?.update({ activity: 'Waiting for the password' });
      });
      [this.#source, this.#lock] = [undefined, undefined];
      this.#attempt?.update({ activity: 'Opening the file' });
      return this.#unlocked(provider, signal);
    }
  }

  #set(turns: readonly SiteTurn[]): void {
    this.turns = turns;
    // Leaving the page stops a question that is running.
    remember(this.#name, this.#password === undefined ? turns.slice(-KEPT_TURNS).map(atRest) : []);
    this.changed();
  }
}

function isLocked(thrown: unknown): boolean {
  return ['password_needed', 'wrong_password'].includes(diagnose(thrown).code);
}

function changeFor(event: AskEvent): Partial<SiteTurn> {
  if (event.type === 'passages')
    return { evidence: event.passages, activity: 'Reading the passages' };
  if (event.type === 'retry') return { activity: `${event.message} Trying again` };
  const { text, blocks, citations, parts, closest, notice, warnings } = event.reply;
  const { model, abstained, sure, searched } = event.reply;
  const body = { text, blocks, citations, parts };
  if (event.type === 'draft') return { draft: body, warnings };
  return {
    answer: { body, model, abstained, sure, searched },
    evidence: closest,
    warnings: [notice ?? [], warnings].flat(),
  };
}
