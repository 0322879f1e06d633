import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import { ListTree, MessageCircleQuestionMark, Minus, Plus, Scan, Search, Undo2 } from 'lucide';
import type { Contents, Destination, Focus } from '#wasm';
import type { LibraryDocument } from '../../state/types.ts';
import type { DocumentId } from '../../storage/records.ts';
import { pane } from '../../styles/pane.ts';
import { union, whole } from '../common/boxes.ts';
import { emit, type Place } from '../common/events.ts';
import { percent, stem } from '../common/format.ts';
import { icon, iconButton } from '../common/icon.ts';
import { menuItem } from '../common/menu.ts';
import { ReaderView } from '../common/reader-view.ts';
import { downloadItem } from '../library/actions.ts';
import { banner, bannerStyles } from './banner.ts';
import './find.ts';
import type { Find } from './find.ts';
import './gate.ts';
import { stepZoom, type Zoom } from './zoom.ts';
import './outline.ts';
import './scroller.ts';
import type { Scroller } from './scroller.ts';

const ZOOM_CHOICES: readonly [string, Zoom][] = [
  ['Automatic', 'auto'],
  ['Fit width', 'width'],
  ['Fit page', 'page'],
  ['100%', 1],
  ['150%', 1.5],
  ['200%', 2],
];
/** In a narrower viewer the outline covers the pages. */
const ROOM_FOR_OUTLINE = 620;
const NO_MATCHES = [] as const;

/** A document with its tools. Whatever is slotted starts the toolbar. */
@customElement('fr-viewer')
export class Viewer extends ReaderView {
  @property({ attribute: false }) document!: LibraryDocument;
  @property({ attribute: false }) place: Place | null = null;
  @property({ attribute: false }) subject: Focus | null = null;
  @state() private contents: Contents | null = null;
  @state() private finding = false;
  @state() private outlining = false;
  @state() private boxing = false;
  @state() private showLayout = false;
  /** What is in the page box and has yet to be gone to. */
  @state() private typed: string | null = null;
  /** Where the reader was before following a link. */
  @state() private origin: Destination | null = null;
  @query('fr-scroller') private scroller!: Scroller | null;
  @query('fr-find') private finder!: Find | null;
  private readonly bookmarks = new Map<DocumentId, Destination>();
  private revealed: Place | null = null;

  constructor() {
    super();
    this.addEventListener('keydown', this.pressed);
    this.addEventListener('fr-go', ({ detail }) => this.follow(detail));
    this.addEventListener('fr-subject', () => {
      this.boxing = false;
    });
  }

  override focus() {
    this.scroller?.focus();
  }

  /** Opens the find bar, unless there are no pages to search. */
  find(): boolean {
    this.finding = this.contents !== null;
    this.finder?.focus();
    return this.finding;
  }

  override willUpdate(changed: PropertyValues<this>) {
    if (!changed.has('document')) return;
    const before = changed.get('document');
    const { id, revision, status } = this.document;
    if (before?.id === id && before.revision === revision && before.status === status) return;
    if (before?.id !== id || status !== 'ready') {
      if (before && this.scroller) this.bookmarks.set(before.id, this.scroller.destination);
      Object.assign(this, { contents: null, origin: null, typed: null });
      Object.assign(this, { finding: false, boxing: false });
    }
    if (status === 'ready') void this.load(id);
  }

  override updated(changed: PropertyValues) {
    const { scroller, place } = this;
    if (!scroller) return;
    const bookmark = changed.get('contents') === null && this.bookmarks.get(this.document.id);
    if (bookmark) scroller.goTo(bookmark);
    if (!place || place === this.revealed) return;
    this.revealed = place;
    if (place.rects.length > 0) scroller.reveal(place.page, union(place.rects));
    else scroller.goTo({ page: place.page, y: 0 });
  }

  private async load(id: DocumentId) {
    // This fails only if the document is deleted meanwhile, and then another takes its place.
    const contents = await this.reader.contents(id).catch(() => null);
    if (this.document.id === id) this.contents = contents;
  }

  private label(page: number): string {
    return this.contents?.pages[page - 1]?.label ?? `${page}`;
  }

  private follow(destination: Destination) {
    this.origin = this.scroller?.destination ?? null;
    this.scroller?.goTo(destination);
    const covered = this.outlining && this.clientWidth < ROOM_FOR_OUTLINE;
    // A link is removed with its page, and would take the focus with it.
    if (covered || !this.outlining) this.focus();
    if (covered) this.outlining = false;
  }

  private goBack(origin: Destination) {
    this.scroller?.goTo(origin);
    this.origin = null;
    this.focus();
  }

  /** Takes a printed label first, and a physical number if no page is labelled so. */
  private goToTyped() {
    if (this.typed === null) return;
    const typed = this.typed.trim().toLowerCase();
    this.typed = null;
    const pages = this.contents?.pages ?? [];
    const page = pages.findIndex(({ label }) => label.toLowerCase() === typed) + 1 || Number(typed);
    if (pages[page - 1]) this.scroller?.goTo({ page, y: 0 });
  }

  private noteTyping({ target }: Event) {
    this.typed = (target as HTMLInputElement).value;
  }

  private submitPage(event: Event) {
    event.preventDefault();
    this.goToTyped();
    this.focus();
  }

  private step(direction: 1 | -1) {
    this.scroller?.zoomTo(stepZoom(this.scroller.magnification, direction));
  }

  private found() {
    const match = this.finder?.match;
    if (match?.rects.length) this.scroller?.reveal(match.page, union(match.rects));
    this.requestUpdate();
  }

  private closeFind() {
    this.finding = false;
    this.focus();
  }

  private askAboutPage(page: number) {
    const size = this.contents?.pages[page - 1];
    if (!size) return;
    const focus = { document: this.document.id, marks: [{ page, rect: whole(size), lines: [] }] };
    emit(this, 'fr-subject', { focus, labels: [size.label], text: '' });
  }

  private pressed(event: KeyboardEvent) {
    if (event.key === 'Escape') {
      Object.assign(this, { boxing: false, finding: false, outlining: false, typed: null });
      return this.focus();
    }
    const typing = event.composedPath()[0] instanceof HTMLInputElement;
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === '+' || event.key === '=') this.step(1);
    if (event.key === '-') this.step(-1);
    if (event.key === '0') this.scroller?.zoomTo('auto');
  }

  private renderTools({ pages }: Contents) {
    const page = this.scroller?.page ?? 1;
    const label = this.label(page);
    const zooms = ZOOM_CHOICES.map(([label, zoom]) => ({
      label,
      checked: this.scroller?.zoom === zoom,
      action: () => this.scroller?.zoomTo(zoom),
    }));
    const toggleLayout = () => this.toggle('showLayout');
    const more = [
      menuItem(MessageCircleQuestionMark, 'Ask about this page', () => this.askAboutPage(page)),
      downloadItem(this.reader, this.document),
      { label: 'Show layout analysis', checked: this.showLayout, action: toggleLayout },
    ];
    return html`
      <form class="pager" @submit=${this.submitPage}>
        <input aria-label="Page" aria-describedby="total" .value=${live(this.typed ?? label)}
          @focus=${({ target }: Event) => (target as HTMLInputElement).select()}
          @input=${this.noteTyping} @blur=${this.goToTyped}>
        <span id="total" class="hint">${label === `${page}` ? '' : page} of ${pages.length}</span>
      </form>
      <span class="roomy">${iconButton(Minus, 'Zoom out', () => this.step(-1))}</span>
      <fr-menu label="Zoom" text=${percent(this.scroller?.magnification ?? 1)} .items=${zooms}></fr-menu>
      <span class="roomy">${iconButton(Plus, 'Zoom in', () => this.step(1))}</span>
      ${iconButton(Scan, 'Ask about a region', () => this.toggle('boxing'), { pressed: this.boxing })}
      ${iconButton(Search, 'Find', () => this.toggle('finding'), { pressed: this.finding })}
      <fr-menu label="More for this document" .items=${more}></fr-menu>`;
  }

  private toggle(name: 'finding' | 'outlining' | 'boxing' | 'showLayout') {
    this[name] = !this[name];
  }

  private renderPages(contents: Contents) {
    const { id, revision } = this.document;
    const { origin } = this;
    const finder = this.finding ? this.finder : null;
    const page = this.scroller?.page ?? 1;
    const find = html`<fr-find role="search" .reader=${this.reader} .document=${id} .revision=${revision}
      .page=${page} @change=${this.found} @close=${this.closeFind}></fr-find>`;
    const back =
      origin &&
      html`<button class="tip" @click=${() => this.goBack(origin)}>${icon(Undo2)}Back to page ${this.label(origin.page)}</button>`;
    return html`
      ${this.finding ? find : nothing}
      ${banner(this.reader, this.document, (page) => this.label(page))}
      <div class="desk">
        ${this.outlining ? html`<fr-outline .contents=${contents} .page=${page}></fr-outline>` : nothing}
        <fr-scroller .reader=${this.reader} .contents=${contents} .document=${id} .revision=${revision}
          .place=${this.place} .subject=${this.subject} .hits=${finder?.hits ?? NO_MATCHES}
          .match=${finder?.match ?? null} .boxing=${this.boxing} .showLayout=${this.showLayout}
          @change=${() => this.requestUpdate()}></fr-scroller>
        ${this.boxing ? html`<p class="tip" role="status">Drag a box around what you want to ask about</p>` : back}
      </div>`;
  }

  override render() {
    const { contents, document } = this;
    const gate = html`<fr-gate class="desk" .reader=${this.reader} .document=${document}></fr-gate>`;
    return html`
      <div class="bar">
        <slot></slot>
        ${contents ? iconButton(ListTree, 'Outline', () => this.toggle('outlining'), { pressed: this.outlining }) : nothing}
        <h2 class="clip" dir="auto" title=${document.name}>${stem(document.name)}</h2>
        ${contents ? this.renderTools(contents) : nothing}
      </div>
      ${keyed(document.id, contents ? this.renderPages(contents) : gate)}`;
  }

  static override styles = [
    pane,
    bannerStyles,
    css`
      :host { container-type: inline-size; background: var(--fr-surface); }
      .bar, fr-find { border-bottom: 1px solid var(--fr-line); }
      .pager { display: flex; flex: none; align-items: center; gap: 7px; margin-right: 8px; white-space: nowrap; }
      .pager input { width: 3.4em; height: 28px; padding: 0; border-color: var(--fr-line); text-align: center; }
      .pager, .pager input { font-variant-numeric: tabular-nums; }
      .roomy { display: contents; }
      .desk { position: relative; flex: 1; min-height: 0; background: var(--fr-desk); }
      div.desk { display: flex; }
      fr-scroller { flex: 1; }
      fr-outline { flex: none; width: 250px; border-right: 1px solid var(--fr-line); background: var(--fr-surface); }
      .tip {
        position: absolute;
        bottom: 18px;
        left: 50%;
        padding: 7px 16px;
        border: 0;
        border-radius: 99px;
        background: var(--fr-text);
        color: var(--fr-bg);
        box-shadow: var(--fr-shadow);
        white-space: nowrap;
        translate: -50%;
      }
      @container (width < ${ROOM_FOR_OUTLINE}px) {
        .roomy { display: none; }
        fr-outline { position: absolute; inset: 0 auto 0 0; z-index: 1; width: min(85%, 320px); box-shadow: var(--fr-shadow); }
      }
      @container (width < 480px) {
        .bar { gap: 0; padding: 0 4px; }
        .bar h2 { width: 0; padding: 0; opacity: 0; }
        .pager { margin: 0; }
      }
    `,
  ];
}
