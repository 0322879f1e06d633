import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { cache } from 'lit/directives/cache.js';
import { keyed } from 'lit/directives/keyed.js';
import { ListTree, MessageCircleQuestionMark, Scan, Search } from 'lucide';
import type { Contents, Destination, Focus } from '#wasm';
import { Matches } from '../../state/matches.ts';
import { bookmarkOf, desk, leaveOpen, setBookmark } from '../../state/preferences.ts';
import { labelOf } from '../../state/profile.ts';
import type { LibraryDocument } from '../../state/types.ts';
import type { DocumentId } from '../../storage/records.ts';
import type { Note } from '../../storage/work.ts';
import { pane } from '../../styles/pane.ts';
import { union, whole } from '../common/boxes.ts';
import { emit, type Place } from '../common/events.ts';
import { isTyping } from '../common/fields.ts';
import { keepFocus } from '../common/focus.ts';
import { iconButton } from '../common/icon.ts';
import { menuItem } from '../common/menu.ts';
import { ReaderView } from '../common/reader-view.ts';
import { nameOf } from '../common/references.ts';
import { detailsItem, downloadItem } from '../library/actions.ts';
import { markedAt, writeNote } from '../notes/actions.ts';
import { banner, bannerStyles } from './banner.ts';
import './find.ts';
import type { Find } from './find.ts';
import './gate.ts';
import { pressOnPages } from './keys.ts';
import './outline.ts';
import './pager.ts';
import './scroller.ts';
import type { Scroller } from './scroller.ts';
import { tipStyles, tips } from './tips.ts';
import { type Stop, Trail } from './trail.ts';
import { zoomTools } from './zoom-tools.ts';

/** In a narrower viewer the outline covers the pages. */
const ROOM_FOR_OUTLINE = 620;

/** A document with its tools. Whatever is slotted starts the toolbar. */
@customElement('fr-viewer')
export class Viewer extends ReaderView {
  @property({ attribute: false }) document!: LibraryDocument;
  @property({ attribute: false }) place: Place | null = null;
  @property({ attribute: false }) subject: Focus | null = null;
  @property({ attribute: false }) notes: readonly Note[] = [];
  @state() private contents: Contents | null = null;
  @state() private finding = false;
  @state() private outlining = desk().outline;
  @state() private boxing = false;
  @state() private showLayout = false;
  @query('fr-scroller') private scroller!: Scroller | null;
  @query('fr-find') private finder!: Find | null;
  private readonly trail = new Trail();
  private revealed: Place | null = null;
  /** Where the pages last were. */
  private stop: Stop | null = null;
  /** The same as the find bar opened. One step back leads there from any match. */
  private beforeFinding: Stop | null = null;

  constructor() {
    super();
    this.addEventListener('keydown', this.pressed);
    this.addEventListener('fr-go', ({ detail }) => this.follow(detail));
    this.addEventListener('fr-subject', () => {
      this.boxing = false;
    });
    keepFocus(this, () => () => this.focus());
  }

  /** Without pages, the viewer holds the focus for them. */
  override async focus() {
    await this.scroller?.updateComplete;
    (this.scroller ?? this.renderRoot.querySelector('h2'))?.focus();
  }

  /** Opens the find bar, unless there are no pages to search. With a direction, it also steps. */
  find(direction?: 1 | -1): boolean {
    if (!this.finding) this.beforeFinding = this.stop;
    this.finding = this.contents !== null;
    void this.updateComplete.then(async () => {
      await this.finder?.focus();
      if (direction) await this.finder?.step(direction);
    });
    return this.finding;
  }

  /** Acts on a key that was pressed in it, or while nothing had the focus. */
  pressed(event: KeyboardEvent) {
    if (event.defaultPrevented || !this.scroller) return;
    if (event.key === 'Escape') this.escape(event);
    else if (event.altKey && event.key === 'ArrowLeft' && this.trail.last && !isTyping(event)) {
      event.preventDefault();
      this.goBack();
    } else pressOnPages(event, this.scroller);
  }

  private get camera() {
    return this.scroller?.camera;
  }

  override willUpdate(changed: PropertyValues<this>) {
    if (this.place && this.place !== this.revealed && changed.has('place'))
      this.trail.leave(this.stop);
    if (!changed.has('document')) return;
    const before = changed.get('document');
    const { id, revision, status } = this.document;
    if (before?.id === id && before.revision === revision && before.status === status) return;
    if (before?.id !== id || status !== 'ready') {
      Object.assign(this, { contents: null, finding: false, boxing: false, stop: null });
    }
    if (status === 'ready') void this.load(id);
  }

  override updated(changed: PropertyValues) {
    const { scroller, place } = this;
    if (changed.has('outlining')) leaveOpen({ outline: this.outlining });
    if (!scroller) return;
    if (this.shadowRoot?.activeElement?.matches('h2')) void this.focus();
    if (!place || place === this.revealed) return;
    this.revealed = place;
    this.uncover();
    if (place.rects.length > 0) scroller.camera.reveal(place.page, union(place.rects));
    else scroller.camera.turnTo(place.page);
  }

  private async load(id: DocumentId) {
    // This fails only if the document is deleted meanwhile, and then another takes its place.
    const contents = await this.reader.contents(id).catch(() => null);
    if (this.document.id === id) this.contents = contents;
  }

  private label(page: number): string {
    return this.contents?.pages[page - 1]?.label ?? `${page}`;
  }

  private moved({ target }: Event) {
    const { document, camera } = target as Scroller;
    const { spot, zoom } = camera;
    if (document !== this.document.id) return;
    setBookmark(document, { ...spot, zoom });
    this.stop = { ...spot, document, label: this.label(spot.page) };
    this.trail.arrive(this.stop, (stop) => stop.document === document && camera.isAt(stop));
    this.requestUpdate();
  }

  private follow(destination: Destination) {
    this.trail.leave(this.stop);
    this.camera?.goTo(destination);
    this.uncover();
    // A link is removed with its page, and would take the focus with it.
    if (!this.outlining) void this.focus();
  }

  private get isCovered(): boolean {
    return this.outlining && this.clientWidth < ROOM_FOR_OUTLINE;
  }

  private uncover() {
    if (this.isCovered) this.outlining = false;
  }

  private goBack() {
    const stop = this.trail.take();
    if (!stop) return;
    const { document, page, x, y } = stop;
    if (document === this.document.id) this.camera?.returnTo(stop);
    else {
      setBookmark(document, { zoom: bookmarkOf(document)?.zoom ?? 'auto', page, x, y });
      this.reader.open(document);
    }
    void this.focus();
  }

  private dismissTip() {
    if (this.place) emit(this, 'fr-unmark', null);
    else this.trail.keep(() => false);
    this.requestUpdate();
  }

  private async showMatch() {
    const match = this.finder?.match;
    const [mark] = match ? await this.reader.marks(this.document.id, match).catch(() => []) : [];
    if (!mark || match !== this.finder?.match) return;
    this.trail.leave(this.beforeFinding);
    this.camera?.reveal(mark.page, mark.rect);
  }

  /** The match stays selected, as in a browser, which gives the keyboard a selection to extend. */
  private closeFind({ offers = false } = {}) {
    const match = this.finder?.match;
    if (match) this.scroller?.selection.select({ anchor: match.from, focus: match.to });
    // The keyboard has no other quick way to a selection that can be asked about or kept.
    if (match && offers) this.scroller?.selection.settle();
    this.finding = false;
    void this.focus();
  }

  private async toggleOutline() {
    this.outlining = !this.outlining;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('fr-outline')?.focus();
  }

  private askAboutPage(page: number) {
    const size = this.contents?.pages[page - 1];
    if (!size) return;
    const focus = { document: this.document.id, marks: [{ page, rect: whole(size), lines: [] }] };
    emit(this, 'fr-subject', { focus, labels: [size.label], text: '' });
  }

  /** Ends one thing at a time. With none left, the key goes on to take the highlight away. */
  private escape(event: KeyboardEvent) {
    const isInOutline = this.shadowRoot?.activeElement?.matches('fr-outline');
    if (this.boxing) this.boxing = false;
    else if (isInOutline || this.isCovered) this.outlining = false;
    else if (this.finding) this.closeFind({ offers: true });
    else if (this.scroller?.selection.stretch) this.scroller.selection.select(null);
    else return;
    event.preventDefault();
  }

  private renderTools({ pages }: Contents) {
    const page = this.camera?.page ?? 1;
    const toggleLayout = () => this.toggle('showLayout');
    const toggleFind = () => (this.finding ? this.closeFind() : this.find());
    const more = [
      menuItem(MessageCircleQuestionMark, 'Ask about this page', () => this.askAboutPage(page)),
      detailsItem(this.reader, this.document),
      downloadItem(this.reader, this.document),
      { label: 'Show layout analysis', checked: this.showLayout, action: toggleLayout },
    ];
    return html`
      <fr-pager .pages=${pages} .page=${page} @done=${() => this.scroller?.focus()}
        @turn=${({ detail }: CustomEvent<number>) => this.camera?.turnTo(detail)}></fr-pager>
      ${zoomTools(this.camera)}
      ${iconButton(Scan, 'Ask about a region', () => this.toggle('boxing'), { pressed: this.boxing })}
      ${iconButton(Search, 'Find', toggleFind, { pressed: this.finding })}
      <fr-menu label="More for this document" .items=${more}></fr-menu>`;
  }

  private toggle(name: 'boxing' | 'showLayout') {
    this[name] = !this[name];
  }

  private renderFind() {
    const { id, revision } = this.document;
    return html`<fr-find role="search" .reader=${this.reader} .document=${id} .revision=${revision}
      .page=${this.camera?.page ?? 1} @change=${() => this.requestUpdate()} @show=${this.showMatch}
      @close=${() => this.closeFind()}></fr-find>`;
  }

  private renderTips() {
    const { documents } = this.reader.state;
    const sourceOf = (stop?: Stop) => documents.find(({ id }) => id === stop?.document);
    this.trail.keep((stop) => sourceOf(stop) !== undefined);
    const [{ last }, { place }] = [this.trail, this];
    const source = sourceOf(last);
    const elsewhere = source && source.id !== this.document.id ? labelOf(source) : null;
    return tips({
      boxing: this.boxing,
      back: last && { label: last.label, elsewhere, go: () => this.goBack() },
      isCold: this.trail.isCold,
      isMarked: this.place !== null,
      keep: place?.rects.length ? () => writeNote(this.reader, markedAt(place)) : undefined,
      dismiss: () => this.dismissTip(),
    });
  }

  private renderPages(contents: Contents) {
    const { id, revision } = this.document;
    const finder = this.finding && this.finder?.document === id ? this.finder : null;
    const here = this.camera?.here ?? { page: 1, y: 0 };
    return html`
      ${banner(this.reader, this.document, (page) => this.label(page))}
      <div class="desk">
        ${this.outlining ? html`<fr-outline .contents=${contents} .here=${here}></fr-outline>` : nothing}
        <div class="pages" @pointerdown=${this.uncover}>
          <fr-scroller .reader=${this.reader} .contents=${contents} .document=${id} .revision=${revision}
            .start=${bookmarkOf(id)} .place=${this.place} .subject=${this.subject}
            .hits=${finder?.hits ?? Matches.NONE} .match=${finder?.match ?? null}
            .notes=${this.notes} .boxing=${this.boxing} .showLayout=${this.showLayout} @change=${this.moved}></fr-scroller>
          ${this.renderTips()}
        </div>
      </div>`;
  }

  override render() {
    const { contents, document } = this;
    const gate = html`<fr-gate class="desk" .reader=${this.reader} .document=${document}></fr-gate>`;
    return html`
      <div class="bar">
        <slot></slot>
        ${contents ? iconButton(ListTree, 'Outline', () => this.toggleOutline(), { pressed: this.outlining }) : nothing}
        <h2 class="clip" dir="auto" tabindex="-1" title=${document.name}>${nameOf(document)}</h2>
        ${contents ? this.renderTools(contents) : nothing}
      </div>
      ${cache(this.finding ? this.renderFind() : nothing)}
      ${keyed(document.id, contents ? this.renderPages(contents) : gate)}`;
  }

  static override styles = [
    pane,
    bannerStyles,
    tipStyles,
    css`
      :host { container-type: inline-size; background: var(--fr-surface); }
      .bar, fr-find { border-bottom: 1px solid var(--fr-line); }
      .bar h2 { outline: 0; }
      fr-pager { margin-right: 8px; }
      .roomy { display: contents; }
      .desk { position: relative; flex: 1; min-height: 0; background: var(--fr-desk); }
      div.desk { display: flex; }
      .pages { position: relative; display: grid; flex: 1; min-width: 0; }
      fr-outline { flex: none; width: 250px; border-right: 1px solid var(--fr-line); background: var(--fr-surface); }
      @container (width < ${ROOM_FOR_OUTLINE}px) {
        fr-outline { position: absolute; inset: 0 auto 0 0; z-index: 2; width: min(85%, 320px); box-shadow: var(--fr-shadow); }
      }
      @container (width < 480px) {
        .bar { gap: 0; padding: 0 4px; }
        .bar h2 { width: 0; padding: 0; opacity: 0; }
        fr-pager { margin: 0; }
      }
      @container (width < 420px) { .roomy { display: none; } }
      @media (pointer: coarse) { @container (width < 520px) { .roomy { display: none; } } }
    `,
  ];
}
