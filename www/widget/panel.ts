// The conversation that a launcher opens. It asks its holder to `fr-close` it.

import { css, html, type LitElement, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { KeyRound, SquarePen, X } from 'lucide';
import type { Provider } from '#wasm-ask';
import { emit } from '../elements/common/events.ts';
import { iconButton } from '../elements/common/icon.ts';
import { View } from '../elements/common/view.ts';
import '../elements/conversation/composer.ts';
import { turnStyles } from '../elements/conversation/frame.ts';
import { Conversation, type Lock } from './conversation.ts';
import { ownProvider } from './own-key.ts';
import { passageStyles } from './passage.ts';
import { renderReply, replyStyles } from './reply.ts';
import type { WidgetSettings } from './settings.ts';

@customElement('fr-panel')
export class Panel extends View {
  @property({ attribute: false }) settings: WidgetSettings = {};
  @property({ type: Boolean, reflect: true }) inline = false;
  @state() private choosing = false;
  @query('fr-composer') private composer!: LitElement;
  @query('.turns') private scroller!: HTMLElement;
  @query('[part=password]') private password!: HTMLInputElement | null;
  private conversation!: Conversation;
  private drawnTurns = 0;
  private wasBusy = false;
  private drawnLock: Lock | undefined;

  constructor() {
    super();
    this.addEventListener('keydown', ({ key }) => {
      if (key === 'Escape') emit(this, 'fr-close', null);
    });
  }

  async takeFocus(): Promise<void> {
    await this.updateComplete;
    await this.composer.updateComplete;
    this.composer.focus();
  }

  override willUpdate(changed: PropertyValues<this>) {
    const { site, pdf, label = '' } = this.settings;
    const before = changed.get('settings');
    if (!this.hasUpdated || (before && (before.site !== site || before.pdf !== pdf))) {
      this.conversation?.close();
      this.conversation = new Conversation(this.settings, () => this.requestUpdate());
    }
    [this.role, this.ariaLabel] = [this.inline ? 'region' : 'dialog', label];
  }

  /** A new question goes to the top, and its answer grows under it without moving the view. */
  override updated() {
    const { turns, lock, isBusy } = this.conversation;
    const last = this.scroller.querySelector<HTMLElement>('article:last-of-type');
    // Inline, the panel has no room to bring a question to the top until it has its answer.
    const isAnswered = this.inline && this.wasBusy && !isBusy;
    if (turns.length !== this.drawnTurns || isAnswered)
      this.scroller.scrollTop = last?.offsetTop ?? 0;
    if (lock !== this.drawnLock) this.password?.focus();
    [this.drawnTurns, this.drawnLock, this.wasBusy] = [turns.length, lock, isBusy];
  }

  private get provider(): Provider | undefined {
    const { visitorKeys, endpoint, model = 'default' } = this.settings;
    const own = visitorKeys ? ownProvider() : undefined;
    return own ?? (endpoint ? { kind: 'compatible', base_url: endpoint, model } : undefined);
  }

  private ask({ detail: question }: CustomEvent<string>) {
    this.choosing = false;
    void this.conversation.ask(question, this.provider);
  }

  /** A panel that fills the screen would hide the passage that a link leads to. */
  private clicked({ target }: MouseEvent) {
    const isLink = target instanceof Element && target.closest('a:not([target])');
    if (isLink && this.offsetWidth >= document.documentElement.clientWidth) {
      emit(this, 'fr-close', null);
    }
  }

  private renderLock({ message, unlock }: Lock) {
    const submit = (event: SubmitEvent) => {
      event.preventDefault();
      unlock(this.password?.value ?? '');
      this.composer.focus();
    };
    return html`<form @submit=${submit}>
      <label class="field">Password<input part="password" type="password" autocomplete="off" required></label>
      <button class="primary">Unlock</button>
      <p class="hint" role="alert">${message}</p>
    </form>`;
  }

  private renderHeader() {
    const { conversation, choosing, settings } = this;
    const toggle = () => Object.assign(this, { choosing: !choosing });
    const clear = () => {
      conversation.clear();
      this.composer.focus();
    };
    return html`<header part="header">
      <h2 class="clip">${settings.label}</h2>
      ${conversation.turns.length > 0 ? iconButton(SquarePen, 'New conversation', clear) : nothing}
      ${settings.visitorKeys ? iconButton(KeyRound, 'Use your own model', toggle, { pressed: choosing }) : nothing}
      ${this.inline ? nothing : iconButton(X, 'Close', () => emit(this, 'fr-close', null))}
    </header>`;
  }

  override render() {
    const { conversation, provider } = this;
    const { turns, isBusy, lock } = conversation;
    const subject = this.settings.pdf ? 'this document' : 'this site';
    const source = () => conversation.source(provider);
    const welcome = html`<p class="welcome" ?hidden=${this.inline}>Ask about ${subject} in your own words.
      Every answer links to the passages that it rests on.</p>`;
    const content = turns.length > 0 ? turns.map(renderReply) : welcome;
    return html`
      ${this.renderHeader()}
      <div class="turns" @click=${this.clicked}>
        ${this.choosing ? html`<fr-own-key .source=${source} @change=${() => this.requestUpdate()}></fr-own-key>` : content}
      </div>
      ${lock ? keyed(lock, this.renderLock(lock)) : nothing}
      <fr-composer exportparts="question" .busy=${isBusy} placeholder="Ask about ${subject}"
        @focusin=${source} @fr-ask=${this.ask} @fr-stop=${() => conversation.stop()}>
        <span class="hint">${provider ? 'A model writes the answers. Check its sources.' : 'Your question stays in this browser.'}</span>
      </fr-composer>
      <p class="spoken" role="status">${turns.at(-1)?.status === 'done' ? 'The answer is ready.' : ''}</p>`;
  }

  static override styles = [
    turnStyles,
    passageStyles,
    replyStyles,
    css`
      :host { display: flex; flex-direction: column; overflow: hidden; }
      header { display: flex; align-items: center; gap: 2px; min-height: 50px; padding: 0 8px 0 16px; }
      :host(:not([inline])) header { border-bottom: 1px solid var(--fr-line); }
      h2 { flex: 1; font-size: 1.07em; font-weight: 600; }
      .turns { position: relative; flex: 1 1 auto; min-height: 0; padding: 0 16px; overflow: hidden auto; overscroll-behavior: contain; }
      :host(:not([inline])) article:last-of-type { min-height: 100%; }
      .welcome { padding: 20px 0; color: var(--fr-muted); }
      form { display: grid; grid-template-columns: 1fr auto; align-items: end; gap: 6px 8px; padding: 8px 16px; }
      form p { grid-column: span 2; }
      fr-composer { margin: 4px 12px 12px; }
      fr-composer .hint { padding-inline-start: 7px; }
    `,
  ];
}

declare global {
  interface HTMLElementTagNameMap {
    'fr-panel': Panel;
  }
}
