// Conversations: asking, and keeping what was asked and answered.

import { Attempt, randomId } from '../conversation/attempt.ts';
import type { Focus } from '../conversation/format.ts';
import { renamed } from '../conversation/names.ts';
import * as redact from '../conversation/redact.ts';
import { atRest, type Conversation, type Turn } from '../conversation/turn.ts';
import type { DocumentId } from '../storage/records.ts';
import type { Entry } from '../storage/schema.ts';
import type { Documents } from './documents.ts';
import { labelOf } from './profile.ts';
import type { Services } from './services.ts';
import { changed } from './store.ts';
import type { LibraryDocument } from './types.ts';

const TITLE_LENGTH = 80;
/** How often a running turn is stored, and so the most of it that a restart loses. */
const CHECKPOINT_MS = 500;

export class Conversations {
  /** By conversation. */
  readonly #running = new Map<string, Attempt>();

  constructor(
    private readonly services: Services,
    private readonly documents: Documents,
  ) {
    // A document may be deleted, renamed or added again in any tab.
    let listed = services.store.state.documents;
    services.store.subscribe(({ documents }) => {
      const before = listed;
      listed = documents;
      if (documents.length < before.length) {
        const gone = before.map(({ id }) => id).filter(this.#isDeleted);
        void this.dropEvidence((id) => gone.includes(id));
      } else if (documents !== before && documents.some((it, at) => isRelabelled(it, before[at]))) {
        void this.#rewrite(this.#renamed);
      }
    });
  }

  /** Brings the conversations whose ids start with `prefix` into line with storage. */
  async load(prefix = ''): Promise<void> {
    const { database } = this.services;
    const stored = [];
    for (const record of (await database.list('conversations', prefix)).values()) {
      stored.push({ record, turns: await database.list('turns', `${record.id}/`) });
    }
    const merged = stored.map(({ record, turns }) => {
      // This tab knows more of what it is answering or may not store, until another erases that.
      const isOurs = ({ id, status, secrets }: Turn) =>
        status === 'running' ||
        (secrets && turns.get(keyOf(record.id, id))?.error !== redact.DELETED);
      const ours = this.#get(record.id)?.turns.filter(isOurs) ?? [];
      return withTurns(record, [...turns.values(), ...ours]);
    });
    this.#setAll([...this.#all.filter(({ id }) => !id.startsWith(prefix)), ...merged]);
    const hasOldName = (turn: Turn) => this.#renamed(turn) !== turn;
    if (merged.some(({ turns }) => turns.some(hasOldName))) await this.#rewrite(this.#renamed);
    if (prefix) return;
    // A deletion may have been cut short, or made by a release that left the evidence behind.
    const documents = await database.list('documents');
    await this.dropEvidence((id) => !documents.has(id) && this.#isDeleted(id));
  }

  /** Every conversation, as it may be kept outside this tab. */
  storable(): Conversation[] {
    return this.#all.map((each) => ({ ...each, turns: each.turns.map(storable) }));
  }

  /** Adds a conversation, or what it has that ours lacks. Counts the turns added or completed. */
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
    return this.#run(conversation, { question, focus, replaces: [] });
  }

  /** Asks a turn of the open conversation again. A new turn, so that no tab overwrites another. */
  async retry(turnId: string): Promise<void> {
    const conversation = this.#get(this.services.store.state.conversation_id);
    const turn = conversation?.turns.find(({ id }) => id === turnId);
    if (!conversation || !turn || turn.status === 'running') return;
    const { question, focus, answer } = turn;
    const replaces = [...(answer ? [] : turn.replaces), turnId];
    await this.#run(conversation, { question, focus, replaces });
  }

  stop(id: string | null): void {
    this.#running.get(id ?? '')?.stop();
  }

  /** Leaves only the questions of the answers that quote a document. */
  eraseQuoting(document: DocumentId): Promise<void> {
    return this.#redact((turn) => (redact.quotes(turn, document) ? redact.erased(turn) : turn));
  }

  /** Removes the passages that turns list from these documents. What answers quote stays. */
  dropEvidence(isGone: (id: DocumentId) => boolean): Promise<void> {
    return this.#redact((turn) => redact.withoutEvidence(turn, isGone));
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

  async #run(
    { id, turns }: Conversation,
    asked: Pick<Turn, 'question' | 'focus' | 'replaces'>,
  ): Promise<void> {
    this.stop(id);
    let checkpoint: ReturnType<typeof setTimeout> | undefined;
    const save = () => {
      clearTimeout(checkpoint);
      checkpoint = undefined;
      return this.services.database.put(turnEntry(id, storable(this.#renamed(attempt.turn))));
    };
    const attempt: Attempt = new Attempt(asked, turns, (turn) => {
      // The engine goes on with the documents that it began with.
      if (turn.status === 'running' && redact.documentsOf(turn).some(this.#isDeleted))
        return attempt.update(redact.erased(turn));
      this.#show(id, this.#renamed(turn));
      if (turn.status === 'running') checkpoint ??= setTimeout(save, CHECKPOINT_MS);
      else void save();
    });
    this.#running.set(id, attempt);
    void save();
    // The landing page does without it.
    await attempt.run(async () =>
      (await import('./asking.ts')).askLibrary(this.services, this.documents, attempt),
    );
    if (this.#running.get(id) === attempt) this.#running.delete(id);
    const earlier = turns.filter(
      (turn) => asked.replaces.includes(turn.id) && turn.question === asked.question,
    );
    await Promise.all(earlier.map((turn) => this.#replace(id, turn, attempt.turn)));
    await this.services.database.settled();
  }

  /** Removes an earlier attempt, unless it has more to show, here or in storage, than the later. */
  async #replace(id: string, earlier: Turn, later: Turn): Promise<void> {
    const { database } = this.services;
    const turns = this.#get(id)?.turns ?? [];
    // What looked stopped may have been running in another tab.
    const isAnsweredSince = (now?: Turn) => now?.id === earlier.id && now.answer && !earlier.answer;
    const hasMore =
      worth(earlier) > worth(later) || worth(storable(earlier)) > worth(storable(later));
    if (hasMore || turns.some(isAnsweredSince)) return;
    this.#setAll(changed(this.#all, id, { turns: turns.filter((turn) => turn.id !== earlier.id) }));
    await database.removeUnless('turns', keyOf(id, earlier.id), isAnsweredSince);
  }

  readonly #isDeleted = (id: DocumentId) => !this.services.store.document(id);

  readonly #renamed = (turn: Turn) =>
    renamed(turn, (id) => {
      const document = this.services.store.document(id);
      // Turns are stored, and the title of a protected file may not be.
      return document && (this.services.isSecret(id) ? document.name : labelOf(document));
    });

  /** The engine would bring back what is taken out of a running turn, so that one is ended. */
  #redact(change: (turn: Turn) => Turn): Promise<void> {
    return this.#rewrite(change, redact.erased);
  }

  /** Changes every turn. What is stored is read afresh, since another tab may have changed it. */
  async #rewrite(change: (turn: Turn) => Turn, ifRunning = change): Promise<void> {
    const { database } = this.services;
    const affected = this.#all.flatMap(({ id, turns }) =>
      turns.filter((turn) => change(turn) !== turn).map((turn) => ({ id, turn })),
    );
    const rewrites = affected.map(async ({ id, turn }) => {
      if (turn.status === 'running') return this.#running.get(id)?.update(ifRunning(turn));
      this.#show(id, change(turn));
      const stored = await database.get('turns', keyOf(id, turn.id));
      if (stored && change(stored) !== stored) await database.put(turnEntry(id, change(stored)));
    });
    await Promise.all(rewrites);
  }

  #show(id: string, turn: Turn): void {
    const conversation = this.#get(id);
    if (!conversation) return;
    this.#setAll(changed(this.#all, id, withTurns(conversation, [...conversation.turns, turn])));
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

function isRelabelled(now: LibraryDocument, before?: LibraryDocument): boolean {
  return now !== before && labelOf(now) !== (before && labelOf(before));
}

function storable(turn: Turn): Turn {
  return redact.withoutSecrets(atRest(turn));
}

function worth({ answer, draft }: Turn): number {
  return answer ? 2 : draft ? 1 : 0;
}

function keyOf(conversation: string, turn: string): string {
  return `${conversation}/${turn}`;
}

function turnEntry(conversation: string, turn: Turn): Entry {
  return { table: 'turns', key: keyOf(conversation, turn.id), value: turn };
}

function titleOf(question: string): string {
  const characters = [...question.trim().replace(/\s+/g, ' ')];
  const isLong = characters.length > TITLE_LENGTH;
  return characters.slice(0, TITLE_LENGTH).join('') + (isLong ? '…' : '');
}
