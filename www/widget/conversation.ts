// A visitor's conversation with one site or PDF.

import type { Provider, Reply, SiteCitation } from '#wasm-ask';
import { type AskEvent, open, type Source } from '../api/index.ts';
import { diagnose } from '../base/failure.ts';
import { recall, remember } from './memory.ts';
import type { WidgetSettings } from './settings.ts';

/** So many turns follow a visitor to the next page. */
const KEPT_TURNS = 20;

export interface Turn {
  readonly question: string;
  readonly status: 'running' | 'done' | 'stopped' | 'failed';
  /** The answer, or as much of it as has come. */
  readonly reply?: Reply;
  /** What the model was given, which is shown until it replies, and if it fails. */
  readonly passages?: readonly SiteCitation[];
  /** What is going on, or what went wrong. */
  readonly note?: string;
}

export class Conversation {
  turns: readonly Turn[];
  readonly #name: string;
  #source: Promise<Source> | undefined;
  #running = new AbortController();

  constructor(
    readonly settings: Pick<WidgetSettings, 'site' | 'pdf' | 'endpoint' | 'visitorKeys'>,
    private readonly changed: () => void,
  ) {
    this.#name = `conversation ${settings.pdf ?? settings.site}`;
    this.turns = recall(this.#name) ?? [];
  }

  get isBusy(): boolean {
    return this.turns.at(-1)?.status === 'running';
  }

  /** Opens the site or PDF once, or again if that failed. */
  source(provider?: Provider): Promise<Source> {
    const { site = '/', pdf, endpoint, visitorKeys } = this.settings;
    const onProgress = (page: number, pages: number) =>
      this.isBusy && this.#update({ note: `Reading page ${page} of ${pages}` });
    const figures = Boolean(endpoint || visitorKeys);
    this.#source ??= open(pdf ? { pdf, provider, figures, onProgress } : { site, provider });
    this.#source.catch(() => {
      this.#source = undefined;
    });
    return this.#source;
  }

  async ask(question: string, provider: Provider | undefined): Promise<void> {
    if (this.isBusy) return;
    const earlier = this.turns.map(({ question, status, reply }) => ({
      question,
      answer: (status === 'done' && reply?.text) || '',
    }));
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#set([...this.turns, { question, status: 'running', note: 'Searching' }]);
    try {
      const source = await this.source(provider);
      source.provider = provider;
      for await (const event of source.ask(question, { earlier, signal })) {
        this.#update(changeFor(event));
      }
    } catch (thrown) {
      const { message, hint } = diagnose(thrown);
      if (!signal.aborted) this.#update({ status: 'failed', note: `${message} ${hint ?? ''}` });
    }
  }

  stop(): void {
    this.#running.abort();
    if (this.isBusy) this.#update({ status: 'stopped' });
  }

  clear(): void {
    this.stop();
    this.#set([]);
  }

  #update(change: Partial<Turn>): void {
    const last = this.turns.at(-1);
    if (last) this.#set(this.turns.with(-1, { ...last, ...change }));
  }

  #set(turns: readonly Turn[]): void {
    this.turns = turns;
    // Leaving the page stops a question that is running.
    const ended = (turn: Turn) =>
      turn.status === 'running' ? { ...turn, status: 'stopped' } : turn;
    remember(this.#name, turns.slice(-KEPT_TURNS).map(ended));
    this.changed();
  }
}

function changeFor(event: AskEvent): Partial<Turn> {
  switch (event.type) {
    case 'passages':
      return { passages: event.passages, note: 'Writing the answer' };
    case 'retry':
      return { note: `${event.message} Trying again` };
    case 'draft':
      return { reply: event.reply };
    case 'answer':
      return { status: 'done', reply: event.reply, passages: [] };
  }
}
