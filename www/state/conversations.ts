// Conversations: asking, and keeping what was asked and answered.

import type { Diagnostic, Event, Exchange, Focus, Question } from '#wasm';
import { diagnose, failure } from '../base/failure.ts';
import type { Conversation, Turn } from '../conversation/turn.ts';
import { withKey } from '../provider/keys.ts';
import type { DocumentId } from '../storage/records.ts';
import type { Entry } from '../storage/schema.ts';
import { isTotalOf, omissionsOf } from './omissions.ts';
import type { Services } from './services.ts';
import { changed } from './store.ts';
import type { LibraryDocument } from './types.ts';

const TITLE_LENGTH = 80;

const UNANSWERED = { events: [], draft: null, answer: null, error: null } as const;

const WITHHELD = failure(
  'storage',
  'This answer drew on a password-protected file, so it was not stored.',
  'Unlock the file and ask again.',
).diagnostic;

export class Conversations {
  /** By conversation. */
  readonly #running = new Map<string, AbortController>();
  /** The turns whose answers stay in this tab. */
  readonly #withheld = new Set<string>();
  /** Remembered here, since a document may be removed before its answer is saved. */
  readonly #secretDocuments = new Set<DocumentId>();

  constructor(private readonly services: Services) {}

  /** Brings the conversations whose ids start with `prefix` into line with storage. */
  async load(prefix = ''): Promise<void> {
    const { database } = this.services;
    const stored = [];
    for (const record of (await database.list('conversations', prefix)).values()) {
      stored.push({ record, turns: await database.list('turns', `${record.id}/`) });
    }
    // This tab knows more of the turns that it is answering, or whose answers it may not store.
    const isOurs = ({ id, status }: Turn) => status === 'running' || this.#withheld.has(id);
    const merged = stored.map(({ record, turns }) => {
      const ours = this.#get(record.id)?.turns.filter(isOurs) ?? [];
      return withTurns(record, [...turns.values(), ...ours]);
    });
    this.#setAll([...this.#all.filter(({ id }) => !id.startsWith(prefix)), ...merged]);
  }

  /** Every conversation, as it may be kept outside this tab. */
  storable(): Conversation[] {
    return this.#all.map((each) => ({ ...each, turns: each.turns.map((t) => this.#storable(t)) }));
  }

  /** Stores a conversation, or adds its turns to the one with its id. Counts those added or completed. */
  async merge({ id, title, turns }: Conversation): Promise<number> {
    const known = this.#get(id);
    const gained = turns.filter((turn) => {
      const ours = known?.turns.find(({ id }) => id === turn.id);
      return !ours || (turn.answer && !ours.answer);
    });
    await this.services.database.create(
      { table: 'conversations', key: id, value: { id, title: known?.title ?? title } },
      ...gained.map((turn) => turnEntry(id, turn)),
    );
    await this.load(id);
    return gained.length;
  }

  /** Asks in the open conversation, or in a new one. Resolves when the turn has ended. */
  ask(question: string, focus: Focus | null): Promise<void> {
    const { store, database } = this.services;
    let conversation = this.#get(store.state.conversation_id);
    if (!conversation) {
      const record = { id: randomId(), title: titleOf(question) };
      void database.create({ table: 'conversations', key: record.id, value: record });
      conversation = withTurns(record, []);
      store.set({ conversations: [conversation, ...this.#all], conversation_id: record.id });
    }
    const asked = Math.max(Date.now(), conversation.updated + 1);
    const turn = { id: randomId(), asked, question, focus, status: 'running' as const };
    return this.#run(conversation.id, { ...turn, ...UNANSWERED });
  }

  /** Asks a turn of the open conversation again, in its place. */
  async retry(turnId: string): Promise<void> {
    const conversation = this.#get(this.services.store.state.conversation_id);
    const turn = conversation?.turns.find(({ id }) => id === turnId);
    if (!conversation || !turn || turn.status === 'running') return;
    await this.#run(conversation.id, { ...turn, status: 'running', ...UNANSWERED }, turn);
  }

  stop(id: string | null): void {
    this.#running.get(id ?? '')?.abort();
  }

  async rename(id: string, title: string): Promise<void> {
    this.#setAll(changed(this.#all, id, { title }));
    await this.services.database.put({ table: 'conversations', key: id, value: { id, title } });
  }

  /** False if storage still has it. */
  remove(id: string): Promise<boolean> {
    this.stop(id);
    this.#setAll(this.#all.filter((conversation) => conversation.id !== id));
    return this.services.database.remove(['conversations', 'turns'], id);
  }

  async #run(id: string, begun: Turn, replaced?: Turn): Promise<void> {
    const { library, store } = this.services;
    this.stop(id);
    const controller = new AbortController();
    const { signal } = controller;
    this.#running.set(id, controller);
    let turn = begun;
    let omissions: Diagnostic[] = [];
    const show = (changes: Partial<Turn>) => {
      turn = { ...turn, ...changes };
      const conversation = this.#get(id);
      if (!conversation) return;
      this.#setAll(changed(this.#all, id, withTurns(conversation, [...conversation.turns, turn])));
    };
    const onEvent = (event: Event) => {
      if (event.type === 'warning' && isTotalOf(omissions, event.warning)) return;
      show(event.type === 'draft' ? { draft: event.body } : { events: [...turn.events, event] });
    };
    show({});
    // If the tab closes now, the question is still there.
    if (!replaced) void this.#save(id, turn);
    try {
      const covered = await this.#covered(turn.focus, signal);
      omissions = covered.flatMap(omissionsOf);
      show({ events: omissions.map((warning) => ({ type: 'warning', warning })) });
      const earlier = this.#get(id)?.turns.filter(({ asked }) => asked < turn.asked) ?? [];
      const question: Question = {
        text: turn.question,
        earlier: earlier.map(exchangeOf),
        documents: covered.filter(({ status }) => status === 'ready').map(({ id }) => id),
        focus: turn.focus ?? undefined,
      };
      const job = { question, config: withKey(store.state.settings.config) };
      const answer = await library.call('ask', job, { signal, onEvent });
      const others = answer.warnings.filter((warning) => !isTotalOf(omissions, warning));
      show({
        status: 'done',
        answer: { ...answer, warnings: [...omissions, ...others] },
        draft: null,
      });
    } catch (thrown) {
      show(signal.aborted ? { status: 'stopped' } : { status: 'failed', error: diagnose(thrown) });
    }
    if (this.#running.get(id) === controller) this.#running.delete(id);
    if (this.#isSecret(id)) this.#withheld.add(turn.id);
    // A second try that gave nothing does not cost the first one's answer.
    if (turn.answer || !replaced?.answer) await this.#save(id, turn);
  }

  /** The selected documents, once those that are on their way can be asked. */
  async #covered(focus: Focus | null, signal: AbortSignal): Promise<LibraryDocument[]> {
    const { store } = this.services;
    const isCovered = ({ id, selected }: LibraryDocument) => selected || id === focus?.document;
    const isComing = ({ status }: LibraryDocument) => status === 'waiting' || status === 'reading';
    await store.until(({ documents }) => !documents.filter(isCovered).some(isComing), signal);
    const covered = store.state.documents.filter(isCovered);
    for (const { id } of covered) {
      if (this.services.isSecret(id)) this.#secretDocuments.add(id);
    }
    return covered;
  }

  #save(id: string, turn: Turn): Promise<void> {
    return this.services.database.put(turnEntry(id, this.#storable(turn)));
  }

  #storable(turn: Turn): Turn {
    if (turn.status === 'running') return { ...turn, ...UNANSWERED, status: 'stopped' };
    if (!this.#withheld.has(turn.id)) return turn;
    return { ...turn, ...UNANSWERED, status: 'failed', error: WITHHELD };
  }

  /** Once a conversation has drawn on a secret document, a model may repeat it in any turn. */
  #isSecret(id: string): boolean {
    const isSecret = (document: DocumentId) => this.#secretDocuments.has(document);
    const isTainted = (turn: Turn) =>
      this.#withheld.has(turn.id) || documentsOf(turn).some(isSecret);
    return this.#get(id)?.turns.some(isTainted) ?? true;
  }

  get #all(): readonly Conversation[] {
    return this.services.store.state.conversations;
  }

  #get(id: string | null): Conversation | undefined {
    return this.#all.find((conversation) => conversation.id === id);
  }

  #setAll(conversations: Conversation[]): void {
    const { store } = this.services;
    const open = conversations.find(({ id }) => id === store.state.conversation_id);
    conversations.sort((a, b) => b.updated - a.updated);
    store.set({ conversations, conversation_id: open?.id ?? null });
  }
}

/** Of two turns with one id, the later in the list counts. */
function withTurns({ id, title }: { id: string; title: string }, all: Turn[]): Conversation {
  const turns = [...new Map(all.map((turn) => [turn.id, turn])).values()];
  turns.sort((a, b) => a.asked - b.asked);
  return { id, title, turns, updated: turns.at(-1)?.asked ?? 0 };
}

function turnEntry(conversation: string, turn: Turn): Entry {
  return { table: 'turns', key: `${conversation}/${turn.id}`, value: turn };
}

/** The documents of all the evidence that a turn holds. */
function documentsOf({ events, answer }: Turn): DocumentId[] {
  const selections = events.map((event) => (event.type === 'evidence' ? event.selection : null));
  const evidence = [...selections, answer?.selection].flatMap((chosen) => chosen?.evidence ?? []);
  return [...new Set(evidence.map(({ document }) => document))];
}

function exchangeOf(turn: Turn): Exchange {
  const answer = turn.answer?.body.text ?? '';
  return { question: turn.question, answer, documents: documentsOf(turn) };
}

function titleOf(question: string): string {
  const characters = [...question.trim().replace(/\s+/g, ' ')];
  const isLong = characters.length > TITLE_LENGTH;
  return characters.slice(0, TITLE_LENGTH).join('') + (isLong ? '…' : '');
}

function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
