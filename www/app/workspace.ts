import { html, nothing, type PropertyValues } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import {
  FileText,
  Grid2x2,
  Highlighter,
  type IconNode,
  LibraryBig,
  MessageCircle,
  PanelLeft,
  PanelRightClose,
  TextSearch,
} from 'lucide';
import { emit, type Place, type Subject } from '../elements/common/events.ts';
import { isTyping } from '../elements/common/fields.ts';
import { keepFocus } from '../elements/common/focus.ts';
import { nameOf } from '../elements/common/references.ts';
import '../elements/grid/grid.ts';
import '../elements/library/search.ts';
import '../elements/notes/notes.ts';
import { icon, iconButton } from '../elements/common/icon.ts';
import { StateView } from '../elements/common/reader-view.ts';
import { style } from '../elements/common/style.ts';
import '../elements/library/library.ts';
import type { Library } from '../elements/library/library.ts';
import '../elements/viewer/viewer.ts';
import type { Viewer } from '../elements/viewer/viewer.ts';
import type { DocumentId } from '../storage/records.ts';
import './conversation-pane.ts';
import { desk, leaveOpen, type Pane, prefer, preferences } from '../state/preferences.ts';
import { labelOf } from '../state/profile.ts';
import type { ConversationPane } from './conversation-pane.ts';
import './splitter.ts';
import type { Splitter } from './splitter.ts';
import { workspaceStyles } from './workspace-styles.ts';

const PHONE = matchMedia('(width < 760px)');
const WIDE = matchMedia('(width >= 1180px)');
type Tab = readonly [Pane, string, IconNode];

const TABS: readonly Tab[] = [
  ['library', 'Library', LibraryBig],
  ['viewer', 'Document', FileText],
  ['conversation', 'Ask', MessageCircle],
];
const ASIDE_TABS: Record<string, Tab> = {
  notes: ['aside', 'Notes', Highlighter],
  search: ['aside', 'Search', TextSearch],
};
const GRID_TAB: Tab = ['aside', 'Grid', Grid2x2];

/** The library, the open document and the conversation or what stands in its place, and what passes between them. */
@customElement('fr-workspace')
export class Workspace extends StateView {
  @state() private openId: DocumentId | null = desk().last_document;
  @state() private place: Place | null = null;
  @state() private subject: Subject | null = null;
  /** The pane that a phone shows. On a tablet, `library` means that the drawer is open. */
  @state() private pane: Pane = PHONE.matches ? desk().pane : 'conversation';
  /** `notes`, `search` or the id of a grid. */
  @state() private asideId = desk().aside ?? null;
  /** Whether the document shows beside a grid, which otherwise takes its room too. */
  @state() private showsSource = false;
  @state() private sought = '';
  @state() private announcement = '';
  @query('fr-library') private library!: Library;
  @query('fr-viewer') private viewer!: Viewer | null;
  @query('fr-conversation') private conversation!: ConversationPane;
  @query('.aside') private aside!: HTMLElement | null;
  private listening?: AbortController;

  constructor() {
    super();
    this.addEventListener('fr-show', ({ detail }) => this.show(detail));
    this.addEventListener('fr-unmark', () => this.unmark());
    this.addEventListener('fr-converse', () => this.turnTo('conversation'));
    this.addEventListener('fr-aside', ({ detail }) => this.setAside(detail));
    this.addEventListener('fr-search', ({ detail }) => {
      this.sought = detail;
      if (this.asideId !== 'search' || this.pane === 'library') this.setAside('search');
    });
    this.addEventListener('fr-library', () => {
      if (WIDE.matches) prefer({ library_docked: true });
      void this.turnTo('library');
    });
    this.addEventListener('fr-subject', ({ detail }) => {
      this.subject = detail;
      if (detail) void this.turnTo('conversation');
    });
    keepFocus(
      this,
      () => () =>
        (this.viewer ?? this.renderRoot.querySelector<HTMLElement>('.vacant button'))?.focus(),
    );
  }

  private get open() {
    const { documents } = this.state;
    return documents.find(({ id }) => id === this.openId) ?? documents.at(-1);
  }

  private get grid() {
    return this.state.grids.find(({ id }) => id === this.asideId);
  }

  /** Whether a grid covers the document. */
  private get isSpread(): boolean {
    return Boolean(this.grid) && !this.showsSource && !PHONE.matches;
  }

  override connectedCallback() {
    super.connectedCallback();
    this.listening = new AbortController();
    const { signal } = this.listening;
    window.addEventListener('keydown', (event) => this.pressed(event), { signal });
    for (const size of [PHONE, WIDE])
      size.addEventListener('change', () => this.rearrange(), { signal });
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.listening?.abort();
    document.title = 'FlowReader';
    leaveOpen({ last_document: null, pane: 'conversation', aside: null });
  }

  override willUpdate(changed: PropertyValues<this>) {
    const { opened, documents } = this.state;
    if (changed.has('state') && opened && opened !== changed.get('state')?.opened) {
      this.openId = opened.id;
      this.showsSource = true;
      if (/library|aside/.test(this.pane) && !WIDE.matches) void this.turnTo('viewer');
    }
    if (!documents.some(({ id }) => id === this.subject?.focus.document)) this.subject = null;
    if (!this.grid && !ASIDE_TABS[this.asideId ?? '']) this.asideId = null;
    if (!this.asideId && this.pane === 'aside') this.pane = 'conversation';
    // A password form or a fault must not wait unseen behind another tab.
    const before = changed.get('state')?.documents.find(({ id }) => id === this.open?.id);
    const stuck = this.open?.status === 'locked' || this.open?.status === 'failed';
    if (stuck && changed.has('state') && before?.status !== this.open?.status) this.pane = 'viewer';
  }

  override updated() {
    const { open } = this;
    leaveOpen({ last_document: open?.id ?? null, pane: this.pane, aside: this.asideId });
    const title = open ? `${nameOf(open)} · FlowReader` : 'FlowReader';
    if (document.title !== title) document.title = title;
  }

  /** What stood in the conversation's place stays in front when the panes become tabs. */
  private rearrange() {
    if (this.asideId && this.pane === 'conversation') this.pane = 'aside';
    this.requestUpdate();
  }

  private show(place: Place) {
    const source = this.state.documents.find(({ id }) => id === place.document);
    if (!source) return this.reader.notify('That document is no longer in the library.');
    this.openId = source.id;
    this.showsSource = true;
    // A new object, so that a second click on one citation goes back to it.
    this.place = { ...place };
    this.announcement = `Highlighted in ${labelOf(source)}: ${place.quote}`;
    if (PHONE.matches) void this.turnTo('viewer');
  }

  private unmark() {
    [this.place, this.announcement] = [null, ''];
  }

  private setAside(id: string | null) {
    [this.asideId, this.showsSource] = [id, false];
    void this.turnTo(id ? 'aside' : 'conversation');
  }

  private hideSource() {
    this.unmark();
    this.showsSource = false;
    void this.turnTo('aside');
  }

  private async turnTo(pane: Pane) {
    // Only a phone has a tab for each.
    if (pane === 'conversation' && !PHONE.matches) this.asideId = null;
    // Side by side, no pane is in front, and a drawer must not be open if the window narrows.
    if (!WIDE.matches) this.pane = pane;
    this.requestUpdate();
    await this.updateComplete;
    this[pane === 'viewer' && this.isSpread ? 'aside' : pane]?.focus();
  }

  private toggleLibrary() {
    if (!WIDE.matches) return this.turnTo(this.pane === 'library' ? 'viewer' : 'library');
    prefer({ library_docked: !preferences().library_docked });
    this.requestUpdate();
  }

  private resized({ target }: Event) {
    prefer({ conversation_width: (target as Splitter).width });
    this.requestUpdate();
  }

  private pressed(event: KeyboardEvent) {
    const path = event.composedPath();
    if (path.some((node) => node instanceof HTMLDialogElement)) return;
    if (path[0] === document.body && !this.viewer?.inert) this.viewer?.pressed(event);
    if (event.defaultPrevented) return;
    const command = event.ctrlKey || event.metaKey;
    // A browser that fills in a password sends this event without a key.
    const key = event.key?.toLowerCase();
    const steps = key === 'f3' || (command && key === 'g');
    const direction = steps ? (event.shiftKey ? -1 : 1) : undefined;
    const finds = (steps || (command && key === 'f')) && !this.isSpread;
    if (command && event.shiftKey && key === 'f') this.setAside('search');
    else if (finds && this.viewer?.find(direction)) this.pane = 'viewer';
    else if (command && key === 'o') emit(this, 'fr-pick', 'files');
    else if (key === '/' && !isTyping(event) && !command) void this.turnTo('conversation');
    else if (key === 'escape' && this.pane === 'library') void this.turnTo('viewer');
    else if (key === 'escape' && this.grid && this.showsSource && !PHONE.matches) this.hideSource();
    else if (key === 'escape' && this.place) return this.unmark();
    else return;
    event.preventDefault();
  }

  private renderTab([pane, label, shape]: Tab) {
    return html`<button class="quiet" aria-current=${pane === this.pane}
      @click=${() => Object.assign(this, { pane })}>${icon(shape)}${label}</button>`;
  }

  private renderAside(inert: boolean, tools: unknown) {
    const { reader, state, grid, place } = this;
    if (grid) {
      return html`<fr-grid class="aside" role="region" aria-label="Grid" ?inert=${inert}
        .reader=${reader} .state=${state} .grid=${grid} .shown=${place}>${tools}</fr-grid>`;
    }
    return this.asideId === 'notes'
      ? html`<fr-notes class="aside" role="region" aria-label="Notes" ?inert=${inert}
          .reader=${reader} .state=${state} .shown=${place}></fr-notes>`
      : html`<fr-search class="aside" role="region" aria-label="Search" ?inert=${inert}
          .reader=${reader} .state=${state} .shown=${place} .text=${this.sought}></fr-search>`;
  }

  override render() {
    const { reader, state, open, place, subject } = this;
    const { library_docked, conversation_width } = preferences();
    const arrangement = PHONE.matches ? 'tabs' : WIDE.matches ? 'docked' : 'drawer';
    const showsLibrary = { tabs: true, docked: library_docked, drawer: this.pane === 'library' };
    const libraryShown = showsLibrary[arrangement];
    const covered = arrangement === 'drawer' && libraryShown;
    const behind = (pane: Pane) => (PHONE.matches || covered) && pane !== this.pane;
    const toggle = PHONE.matches
      ? nothing
      : iconButton(PanelLeft, 'Library', () => this.toggleLibrary(), { expanded: libraryShown });
    const isGridded = this.grid && !PHONE.matches;
    const tools = isGridded
      ? iconButton(PanelRightClose, 'Hide the document', () => this.hideSource())
      : toggle;
    const aside = this.asideId && keyed(this.asideId, this.renderAside(behind('aside'), toggle));
    const tabs = this.asideId ? [...TABS, ASIDE_TABS[this.asideId] ?? GRID_TAB] : TABS;
    const viewer =
      open &&
      html`<fr-viewer role="region" aria-label="Document" ?inert=${behind('viewer') || this.isSpread}
      .reader=${reader} .notes=${state.notes} .document=${open} .place=${place?.document === open.id ? place : null}
      .subject=${subject?.focus.document === open.id ? subject.focus : null}>${tools}</fr-viewer>`;
    const vacancy = html`<div class="vacant" ?inert=${behind('viewer') || this.isSpread}>
      <p>There are no documents in the library.</p>
      <button class="primary" @click=${() => emit(this, 'fr-pick', 'files')}>Open PDFs</button>
      ${libraryShown ? nothing : html`<button @click=${this.toggleLibrary}>Show the library</button>`}
    </div>`;
    return html`
      <main class="${arrangement} ${isGridded ? 'gridded' : ''} ${this.isSpread ? 'spread' : ''}" ${style({ '--conversation': conversation_width ? `${conversation_width}px` : '' })}>
        <h1 class="spoken">FlowReader</h1>
        <fr-library role="region" aria-label="Library" ?hidden=${!libraryShown} ?inert=${behind('library')}
          .reader=${reader} .state=${state} .openId=${open?.id ?? null} .aside=${this.asideId}></fr-library>
        ${covered ? html`<div class="scrim" @click=${() => this.turnTo('viewer')}></div>` : nothing}
        ${isGridded ? aside : nothing}
        ${viewer ?? vacancy}
        <fr-splitter aria-label="Width of the conversation" ?hidden=${PHONE.matches || Boolean(isGridded)} ?inert=${covered}
          @resize=${this.resized}></fr-splitter>
        <fr-conversation role="region" aria-label="Conversation" ?inert=${behind('conversation') || Boolean(aside && !PHONE.matches)}
          class=${aside && !PHONE.matches ? 'replaced' : ''}
          .reader=${reader} .state=${state} .subject=${subject} .shown=${place}></fr-conversation>
        ${isGridded ? nothing : aside}
        <p class="spoken" role="status">${this.announcement}</p>
      </main>
      ${PHONE.matches ? html`<nav aria-label="Panes">${tabs.map((tab) => this.renderTab(tab))}</nav>` : nothing}`;
  }

  static override styles = workspaceStyles;
}
