// The current snapshot, and who is told when it changes.

import type { Diagnostic } from '#wasm';
import type { DocumentId } from '../storage/records.ts';
import type { LibraryDocument, Notice, State } from './types.ts';

export class Store {
  readonly #listeners = new Set<(state: State) => void>();
  #lastNotice = 0;

  constructor(public state: State) {}

  subscribe(listener: (state: State) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  set(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of [...this.#listeners]) listener(this.state);
  }

  /** Resolves as soon as the condition holds. */
  until(holds: (state: State) => boolean, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const check = () => {
        if (signal?.aborted) reject(signal.reason);
        else if (holds(this.state)) resolve();
        else return;
        unsubscribe();
        signal?.removeEventListener('abort', check);
      };
      const unsubscribe = this.subscribe(check);
      signal?.addEventListener('abort', check);
      check();
    });
  }

  document(id: DocumentId): LibraryDocument | undefined {
    return this.state.documents.find((document) => document.id === id);
  }

  setDocument(id: DocumentId, changes: Partial<LibraryDocument>): void {
    this.set({ documents: changed(this.state.documents, id, changes) });
  }

  /** Shows a notice, unless the same one is showing. */
  notify(
    level: Notice['level'],
    message: string,
    hint: string | null = null,
    fate?: Notice['fate'],
  ): void {
    if (this.state.notices.some((notice) => notice.message === message)) return;
    const notice = { id: ++this.#lastNotice, level, message, hint, ...(fate && { fate }) };
    this.set({ notices: [...this.state.notices, notice] });
  }

  /** Shows an error, after the name of the file that it concerns. */
  report({ message, hint }: Diagnostic, name?: string, fate?: Notice['fate']): void {
    this.notify('error', name ? `${name}: ${message}` : message, hint, fate);
  }
}

export const idOf = <Id>({ id }: { readonly id: Id }): Id => id;

/** The list with one item changed. */
export function changed<Item extends { readonly id: string }>(
  items: readonly Item[],
  id: string,
  changes: Partial<Item>,
): Item[] {
  return items.map((item) => (item.id === id ? { ...item, ...changes } : item));
}
