// The app without its looks: one immutable state, and everything that a user can do to it.
// Failures reach the user through the state, so only the calls that fetch something can reject.

import type { Contents, Focus, Hits, Mark, Page, Sheet, Stretch, TextLayer } from '#wasm';
import { diagnose } from '../base/failure.ts';
import { untilItWorks } from '../base/once.ts';
import { notLoaded } from '../base/remote.ts';
import type { Block } from '../conversation/format.ts';
import { keptFocus } from '../conversation/marks.ts';
import { defaultOcrLanguage, ocrFiles } from '../engine/ocr/languages.ts';
import { install, keepOffline, reloadAsUpdate } from '../offline/client.ts';
import { type Change, Database } from '../storage/database.ts';
import { sortOut } from '../storage/exports.ts';
import { fileOf } from '../storage/original.ts';
import type { DocumentId, DocumentRecord, Settings } from '../storage/records.ts';
import { derivedKey, ownerOf, SETTINGS_KEY } from '../storage/schema.ts';
import { Conversations } from './conversations.ts';
import { Documents } from './documents.ts';
import { Health } from './health.ts';
import { Matches } from './matches.ts';
import { desk, leaveOpen } from './preferences.ts';
import { Services } from './services.ts';
import { Store } from './store.ts';
import type { Notice, RenderOptions, State } from './types.ts';
import type { Work } from './work.ts';

/** What the landing page does without is fetched when it is needed. */
function loaded<Part>(part: Promise<Part>): Promise<Part> {
  return part.catch(() => Promise.reject(notLoaded()));
}

function initialState(): State {
  const ocr_language = defaultOcrLanguage();
  return {
    ready: false,
    documents: [],
    conversations: [],
    conversation_id: null,
    grids: [],
    notes: [],
    settings: { config: {}, remember_keys: false, ocr_language, backend: 'auto', reader: 'auto' },
    encoder: null,
    reader: null,
    storage: { health: 'fine', usage: null, quota: null, persistent: false },
    notices: [],
    pending_url: null,
    downloading: null,
    importing: null,
    opened: null,
    update_ready: false,
  };
}

export class Reader {
  readonly #store = new Store(initialState());
  readonly #health = new Health(this.#store);
  readonly #database: Database = new Database({
    onWritten: (fault) => this.#health.written(this.#database, fault),
    onChangeElsewhere: (changes) => void this.#follow(changes),
  });
  readonly #services = new Services(this.#store, this.#database);
  readonly #documents = new Documents(this.#services);
  readonly conversations = new Conversations(this.#services, this.#documents);
  readonly #started = this.#start();
  /** Files that are on their way into the list. A question waits for them. */
  #adding: Promise<unknown> = this.#started;

  /** There once `loadWork` has resolved, which the workspace waits for. */
  work!: Work;
  readonly loadWork = untilItWorks(async () => {
    const [{ Work }] = await Promise.all([loaded(import('./work.ts')), this.#started]);
    this.work = await new Work(this.#services, this.#documents).load();
    return this.work;
  });

  get state(): State {
    return this.#store.state;
  }

  /** Calls the listener after every change. Returns what ends that. */
  subscribe(listener: (state: State) => void): () => void {
    return this.#store.subscribe(listener);
  }

  /** Begins to load what reading a file needs. Call it when one is likely to come. */
  warmUp(): void {
    this.#services.files.warmUp();
    this.#services.parser.warmUp();
    this.#services.library.warmUp();
  }

  /** Imports the exports among the files, and adds the rest. Resolves when those are listed. */
  add(files: Iterable<File>): Promise<DocumentId[]> {
    const list = [...files];
    if (list.length > 0) this.warmUp();
    return this.#inTurn(async () => {
      const { exports, pdfs } = await sortOut(list);
      for (const file of exports) await this.importLibrary(file, list);
      return this.#addPdfs(pdfs);
    });
  }

  /** Opens a PDF by its address. One on another origin waits in `pending_url` for consent. */
  async openUrl(address: string): Promise<void> {
    await this.#reporting(async () => {
      const url = (await loaded(import('./download.ts'))).parseAddress(address);
      if (url.origin === location.origin) await this.#download(url);
      else this.#store.set({ pending_url: url.href });
    });
  }

  async acceptUrl(): Promise<void> {
    const address = this.state.pending_url;
    this.declineUrl();
    if (address) await this.#reporting(() => this.#download(new URL(address)));
  }

  declineUrl(): void {
    this.#store.set({ pending_url: null });
  }

  /** Asks the viewer to show a document, which also moves its work to the front. */
  open(id: DocumentId): void {
    this.#store.set({ opened: { id } });
  }

  /** With `remember`, the password and the text are stored. Otherwise they last as the tab does. */
  unlock(id: DocumentId, password: string, remember = false): void {
    this.#documents.unlock(id, password, remember);
  }

  /** Locks a document again, and deletes its password and what was derived from it. */
  async forgetPassword(id: DocumentId): Promise<void> {
    if (!this.#store.document(id)?.remembered) return;
    await this.conversations.dropEvidence((each) => each === id);
    await (await this.loadWork()).withhold(id);
    await this.watchRemoval(this.#documents.forgetPassword(id));
  }

  async rename(id: DocumentId, name: string): Promise<void> {
    if (name.trim()) await this.#documents.change(id, { name: name.trim(), renamed: true });
  }

  /** Says what a document is, in the fields that its pages give wrongly. */
  correct(id: DocumentId, corrections: DocumentRecord['corrections']): Promise<void> {
    return this.#documents.change(id, { corrections });
  }

  /** Chooses whether questions cover these documents. */
  async select(ids: readonly DocumentId[], selected: boolean): Promise<void> {
    await Promise.all(ids.map((id) => this.#documents.change(id, { selected })));
  }

  /** Deletes a document and everything that was derived from it. */
  remove(id: DocumentId): Promise<void> {
    return this.watchRemoval(this.#documents.remove(id));
  }

  /** Reads a document again, and its scans in the language that is now set. */
  reread(id: DocumentId): Promise<void> {
    return this.#documents.reread(id);
  }

  stopOcr(id: DocumentId): Promise<void> {
    return this.#documents.change(id, { ocr_stopped: true });
  }

  async resumeOcr(id: DocumentId): Promise<void> {
    await this.#documents.change(id, { ocr_stopped: false });
    // OCR that a fault had stopped was never recorded as stopped.
    if (this.#store.document(id)?.ocr_stopped) this.#documents.resume(id);
  }

  /** The original. */
  async file(id: DocumentId): Promise<Blob> {
    const file = await fileOf(await this.#services.original(id));
    return new Blob([file], { type: 'application/pdf' });
  }

  contents(id: DocumentId): Promise<Contents> {
    return this.#services.library.call('contents', id);
  }

  /** The offsets of its words count UTF-8 bytes. */
  page(id: DocumentId, page: number): Promise<Page> {
    return this.#services.library.call('page', { id, page });
  }

  textLayer(id: DocumentId, page: number): Promise<TextLayer> {
    return this.#services.library.call('textLayer', { id, page });
  }

  async find(id: DocumentId, text: string): Promise<Matches> {
    return new Matches(await this.#services.library.call('find', { id, text }));
  }

  /** How often a document has this text, and the first places. */
  hits(id: DocumentId, text: string, most: number): Promise<Hits> {
    return this.#services.library.call('hits', { id, text, most });
  }

  /** Records, or a grid, as CSV in which text stays text. */
  async csv(content: string[][] | Sheet): Promise<Blob> {
    const { library } = this.#services;
    const text = Array.isArray(content)
      ? library.call('csv', content)
      : library.call('gridCsv', content);
    // The byte order mark tells Excel that this is UTF-8.
    return new Blob(['\ufeff', await text], { type: 'text/csv' });
  }

  /** Whether a document's text is to stay in this tab. */
  isSecret(id: DocumentId): boolean {
    return this.#services.isSecret(id);
  }

  /** The text of a stretch, as it goes to the clipboard. */
  copy(id: DocumentId, stretch: Stretch): Promise<string> {
    return this.#services.library.call('copy', { id, stretch });
  }

  marks(id: DocumentId, stretch: Stretch): Promise<Mark[]> {
    return this.#services.library.call('marks', { id, stretch });
  }

  /** An answer's blocks, in which its citations have these numbers. */
  markdown(blocks: readonly Block[], numbers: readonly number[]): Promise<string> {
    return this.#services.library.call('markdown', { blocks, numbers });
  }

  /** The caller closes the bitmap. */
  async render(id: DocumentId, page: number, options: RenderOptions): Promise<ImageBitmap> {
    const { scale, region, signal, priority = 0 } = options;
    const job = { source: await this.#services.source(id), page, region, scale };
    const turn = { signal, priority: () => priority };
    const bitmap = await this.#services.renderer.draw('render', job, turn);
    // So large a download must not delay the first page.
    void this.#services.expectQuestions(id);
    return bitmap;
  }

  /** Asks the selected documents, in the open conversation. Resolves when the turn has ended. */
  async ask(question: string, focus: Focus | null = null): Promise<void> {
    await this.#adding;
    await this.conversations.ask(question, focus && keptFocus(focus));
  }

  /** Stops the open conversation's answer. */
  stop(): void {
    this.conversations.stop(this.state.conversation_id);
  }

  /** Null begins a new one. */
  openConversation(conversation_id: string | null): void {
    this.#store.set({ conversation_id });
  }

  removeConversation(id: string): Promise<void> {
    return this.watchRemoval(this.conversations.remove(id));
  }

  /** Says so if storage still has what was to be removed. */
  async watchRemoval(removal: Promise<boolean>): Promise<void> {
    const kept = 'The browser could not remove it from storage, so it will be back next time.';
    if (!(await removal)) this.notify(kept, 'error');
  }

  async configure(changes: Partial<Settings>): Promise<void> {
    if (!this.state.ready) await this.#started;
    const value = { ...this.state.settings, ...changes };
    this.#applySettings(value);
    await this.#database.create({ table: 'settings', key: SETTINGS_KEY, value });
  }

  /** A ZIP file of the originals and all that the user has made of them. */
  async exportLibrary(): Promise<Blob> {
    return (await this.#transfer()).export();
  }

  /** Takes a ZIP file, or the manifest of an unzipped export and the files that came beside it. */
  async importLibrary(file: File, beside: readonly File[] = []): Promise<void> {
    await this.#started;
    await this.#reporting(async () => {
      await (await this.#transfer()).import(file, beside);
      void this.#health.protect();
    });
  }

  /** Resolves once storage has taken or refused every change so far. */
  saved(): Promise<void> {
    return this.#database.settled();
  }

  /** Asks the browser not to evict the library, and reports whether it agreed. */
  persist(): Promise<boolean> {
    return this.#health.persist();
  }

  notify(message: string, level: Notice['level'] = 'info', hint: string | null = null): void {
    this.#store.notify(level, message, hint);
  }

  dismiss(...ids: number[]): void {
    this.#store.set({ notices: this.state.notices.filter(({ id }) => !ids.includes(id)) });
  }

  /** Reloads the page as the release that `update_ready` announced. */
  async update(): Promise<void> {
    await this.saved();
    await reloadAsUpdate();
  }

  async #start(): Promise<void> {
    await this.#loadSettings();
    await this.#documents.load();
    await this.conversations.load();
    this.#resumeConversation();
    this.#store.set({ ready: true });
    void this.#health.measure();
    this.#health.greetOtherTabs();
    void this.#reporting(async () => {
      const begun = await this.#database.list('imports');
      if (begun.size > 0) await (await this.#transfer()).reportInterrupted();
    });
    // A visitor who opens nothing downloads nothing more.
    void this.#store
      .until(({ documents }) => documents.some(({ busy, status }) => status === 'ready' || !busy))
      .then(() => install(() => this.#store.set({ update_ready: true })))
      .then(() => this.#keepOcr());
    addEventListener('beforeunload', (event) => {
      if (this.#database.hasUnsavedWork || this.state.importing !== null) event.preventDefault();
    });
    addEventListener('online', () => {
      this.#keepOcr();
      if (this.state.reader?.error) this.#services.prepareReader();
      for (const { id, busy } of this.state.documents) {
        if (!busy) this.#documents.resume(id);
      }
    });
  }

  /** Opens the conversation that was open or else the newest, and keeps note of each from now on. */
  #resumeConversation(): void {
    const [{ conversation }, { conversations }] = [desk(), this.state];
    let noted: string | null = null;
    this.subscribe(({ conversation_id }) => {
      if (conversation_id !== noted) leaveOpen({ conversation: conversation_id });
      noted = conversation_id;
    });
    const open = conversations.find(({ id }) => id === conversation) ?? conversations[0];
    if (open && conversation !== null) this.openConversation(open.id);
  }

  async #loadSettings(): Promise<void> {
    const stored = await this.#database.get('settings', SETTINGS_KEY);
    this.#applySettings({ ...this.state.settings, ...stored });
  }

  #applySettings(settings: Settings): void {
    const before = this.state.settings;
    this.#store.set({ settings });
    if (settings.backend !== before.backend) this.#services.useBackend(settings.backend);
    if (settings.reader !== before.reader) this.#services.prepareReader();
    if (settings.ocr_language !== before.ocr_language) this.#keepOcr();
  }

  /** The first scan may come when there is no network. */
  #keepOcr(): void {
    keepOffline(ocrFiles(this.state.settings.ocr_language));
  }

  /** Follows what another tab has stored. */
  async #follow(changes: readonly Change[]): Promise<void> {
    await this.#started;
    for (const change of changes) {
      const { table, prefix } = change;
      const id = ownerOf(prefix);
      if (table === 'settings') await this.#loadSettings();
      else if (table === 'documents') await this.#documents.load(id);
      else if (table === 'conversations' || table === 'turns') await this.conversations.load(id);
      else if (/grids|cells|notes/.test(table)) await (await this.loadWork()).follow(change);
      else if (prefix === derivedKey.all(id)) await this.forgetPassword(id);
      else if (prefix === derivedKey.index(id)) this.#documents.resume(id);
    }
  }

  #inTurn(add: () => Promise<DocumentId[]>): Promise<DocumentId[]> {
    const added = this.#adding.then(add);
    this.#adding = added;
    return added;
  }

  /** Opens the first. */
  async #addPdfs(files: readonly File[]): Promise<DocumentId[]> {
    const ids: DocumentId[] = [];
    for (const file of files) {
      const id = await this.#documents.add(file);
      if (id && !ids.some((earlier) => this.#store.document(earlier))) this.open(id);
      if (id) ids.push(id);
    }
    if (ids.length > 0) void this.#health.protect();
    return ids;
  }

  async #transfer() {
    const { Transfer } = await loaded(import('./transfer.ts'));
    return new Transfer(this.#services, this.#documents, this.conversations, await this.loadWork());
  }

  async #download(url: URL): Promise<void> {
    this.warmUp();
    this.#store.set({ downloading: url.href });
    try {
      const { download } = await loaded(import('./download.ts'));
      const file = await download(url, (bytes) => this.#services.parser.checkSize(bytes));
      // A link is not to bring conversations, so this is never taken for an export.
      await this.#inTurn(() => this.#addPdfs([file]));
    } finally {
      this.#store.set({ downloading: null });
    }
  }

  async #reporting(work: () => Promise<void>): Promise<void> {
    await work().catch((thrown) => this.#store.report(diagnose(thrown)));
  }
}
