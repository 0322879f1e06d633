import { css, html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { ArrowRight, Files, Quote, Sparkles, SquarePen } from 'lucide';
import { sizeOf } from '../elements/common/boxes.ts';
import { emit, type Place, type Subject } from '../elements/common/events.ts';
import { keepFocus } from '../elements/common/focus.ts';
import { count, stem } from '../elements/common/format.ts';
import { icon, iconButton } from '../elements/common/icon.ts';
import { StateView } from '../elements/common/reader-view.ts';
import { style } from '../elements/common/style.ts';
import { lines } from '../styles/mixins.ts';
import '../elements/common/menu.ts';
import '../elements/common/picture.ts';
import '../elements/conversation/composer.ts';
import type { Composer } from '../elements/conversation/composer.ts';
import '../elements/conversation/transcript.ts';
import type { Conversation } from '../conversation/turn.ts';
import { openConversationMenu } from '../elements/library/actions.ts';
// Loaded with the workspace, so that the first question needs no connection.
import '../state/asking.ts';
import { nameOf } from '../elements/common/references.ts';
import { desk, leaveOpen } from '../state/preferences.ts';
import { profileOf } from '../state/profile.ts';
import { suggestions } from '../state/sample.ts';
import { searched, tally } from '../state/scope.ts';
import type { LibraryDocument } from '../state/types.ts';
import { pane } from '../styles/pane.ts';

const NO_TURNS = [] as const;

/** The open conversation, joined to the reader. */
@customElement('fr-conversation')
export class ConversationPane extends StateView {
  @property({ attribute: false }) subject: Subject | null = null;
  @property({ attribute: false }) shown: Place | null = null;
  @query('fr-composer') private composer!: Composer;

  constructor() {
    super();
    this.addEventListener('fr-ask', ({ detail }) => this.ask(detail));
    this.addEventListener('fr-stop', () => this.reader.stop());
    this.addEventListener('fr-retry', ({ detail }) => this.retry(detail));
    keepFocus(this, () => () => this.composer.inheritFocus());
  }

  override firstUpdated() {
    this.composer.text = desk().draft;
  }

  override focus() {
    this.composer.focus();
  }

  private ask(question: string) {
    void this.reader.ask(question, this.subject?.focus);
    emit(this, 'fr-subject', null);
  }

  private askSuggested(question: string) {
    this.ask(question);
    this.composer.inheritFocus();
  }

  private retry(turn: string) {
    void this.reader.conversations.retry(turn);
    this.composer.inheritFocus();
  }

  private startAfresh() {
    this.reader.openConversation(null);
    this.focus();
  }

  private renderMenu(conversation: Conversation) {
    return html`${iconButton(SquarePen, 'New conversation', () => this.startAfresh())}
      <fr-menu label="More for this conversation" .items=${openConversationMenu(this.reader, conversation)}></fr-menu>`;
  }

  private renderWelcome(covered: readonly LibraryDocument[]) {
    const [first, second] = covered;
    const topic = second
      ? count(covered.length, 'document')
      : first && (profileOf(first).title ?? stem(first.name));
    const suggestion = (question: string) =>
      html`<li><button @click=${() => this.askSuggested(question)}>${question}${icon(ArrowRight)}</button></li>`;
    const isLocked = this.state.documents.some((it) => it.selected && it.status === 'locked');
    const lacking = `${isLocked ? 'Unlock a document' : 'Tick a document in the library'} to ask about it`;
    return html`<div class="welcome">
      <h3>${first ? html`Ask about <bdi>${topic}</bdi>` : lacking}</h3>
      <ul>${suggestions(covered).map(suggestion)}</ul>
      <p class="hint" ?hidden=${Boolean(this.state.settings.config.provider)}>
        Answers are quoted from your documents, and nothing leaves this device. For written answers,
        <button class="link" @click=${() => emit(this, 'fr-settings', 'model')}>connect a model</button>.
      </p>
    </div>`;
  }

  private renderCrop({ focus: { document, marks } }: Subject) {
    const region = marks.find(({ lines }) => lines.length === 0);
    if (!region) return nothing;
    const { width, height } = sizeOf(region.rect);
    return html`<fr-picture slot="crop" ${style({ 'aspect-ratio': `${width / height}` })}
      .reader=${this.reader} .document=${document} .page=${region.page} .region=${region.rect}></fr-picture>`;
  }

  override render() {
    const { documents, conversations, conversation_id, settings } = this.state;
    const conversation = conversations.find(({ id }) => id === conversation_id);
    const turns = conversation?.turns ?? NO_TURNS;
    const covered = searched(documents);
    const { provider } = settings.config;
    const [first, second] = covered;
    const scope = first && !second ? nameOf(first) : tally(documents);
    return html`
      <div class="bar">
        <h2 class="clip">${conversation ? 'Conversation' : 'New conversation'}</h2>
        ${conversation ? this.renderMenu(conversation) : nothing}
      </div>
      <fr-transcript .turns=${turns} .library=${this.state.documents} .reader=${this.reader} .shown=${this.shown}>
        ${turns.length === 0 ? this.renderWelcome(covered) : nothing}
      </fr-transcript>
      <fr-composer .subject=${this.subject} .busy=${turns.at(-1)?.status === 'running'}
        placeholder=${turns.length > 0 ? 'Ask a follow-up' : 'Ask a question'}
        @change=${() => leaveOpen({ draft: this.composer.text })}>
        ${this.subject ? this.renderCrop(this.subject) : nothing}
        <button class="quiet chip" title="Choose who writes the answers" @click=${() => emit(this, 'fr-settings', 'model')}>
          ${icon(provider ? Sparkles : Quote)}<span class="clip">${provider ? provider.model || 'Model' : 'Quotes only'}</span>
        </button>
        <button class="quiet chip" title="Choose the documents to ask" ?hidden=${documents.length < 2 && covered.length > 0}
          @click=${() => emit(this, 'fr-library', null)}>${icon(Files)}<span class="clip">${scope}</span></button>
      </fr-composer>`;
  }

  static override styles = [
    pane,
    css`
      :host { background: var(--fr-surface); }
      .bar { padding-left: 14px; border-bottom: 1px solid var(--fr-line); }
      fr-transcript { flex: 1; }
      fr-composer { flex: none; align-self: center; width: min(100% - 28px, 740px); margin: 2px 0 14px; }
      fr-picture { width: calc(100% - 10px); max-height: 88px; margin-bottom: 10px; }
      .chip { min-width: 0; min-height: 30px; padding: 0 8px; font-size: 0.9em; }
      .chip svg.icon { width: 1.05em; }
      .welcome { display: flex; flex-direction: column; justify-content: center; gap: 18px; max-width: 560px; min-height: 100%; margin: auto; padding: 20px 0; }
      h3 { ${lines(3)} font: 1.8em / 1.2 var(--fr-serif); letter-spacing: -0.01em; overflow-wrap: anywhere; }
      h3 bdi { color: var(--fr-accent); }
      ul { display: grid; gap: 8px; padding: 0; list-style: none; }
      li button { justify-content: space-between; gap: 14px; width: 100%; padding: 11px 14px; border-radius: 12px; font-weight: 400; text-align: start; }
      li svg { color: var(--fr-accent); }
      .link { font-weight: 400; }
    `,
  ];
}
