import { css, html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { X } from 'lucide';
import { StateView } from '../common/reader-view.ts';
import './model.ts';
import { dialogs } from '../common/dialog.ts';
import { iconButton } from '../common/icon.ts';
import './storage.ts';
import { general } from './general.ts';

const TABS = { model: 'Model', general: 'General', library: 'Library' } as const;
type Tab = keyof typeof TABS;

/** The settings dialog. Each change takes effect at once. Its children are the notices. */
@customElement('fr-settings')
export class Settings extends StateView {
  /** Null while the dialog is closed. */
  @state() private tab: Tab | null = null;
  @query('dialog') private dialog!: HTMLDialogElement;

  async open(tab: Tab) {
    this.tab = tab;
    await this.updateComplete;
    if (!this.dialog.open) this.dialog.showModal();
    this.renderRoot.querySelector<HTMLElement>('[aria-selected=true]')?.focus();
  }

  private move({ key }: KeyboardEvent) {
    const tabs = Object.keys(TABS) as Tab[];
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    const next = step && this.tab && tabs.at((tabs.indexOf(this.tab) + step) % tabs.length);
    if (next) void this.open(next);
  }

  private closed() {
    this.tab = null;
  }

  private renderPanel(tab: Tab) {
    const { reader, state } = this;
    switch (tab) {
      case 'model':
        return html`<fr-provider-settings .reader=${reader} .state=${state}></fr-provider-settings>`;
      case 'general':
        return general(reader, state);
      case 'library':
        return html`<fr-storage .reader=${reader} .state=${state} @imported=${() => this.dialog.close()}></fr-storage>`;
    }
  }

  override render() {
    const tab = ([name, label]: [string, string]) => html`<button role="tab" id=${name}
      aria-selected=${name === this.tab} aria-controls="panel" tabindex=${name === this.tab ? 0 : -1}
      @click=${() => this.open(name as Tab)}>${label}</button>`;
    // Nothing behind a modal dialog can be pressed or heard, so the notices come into it.
    const notices = html`<slot></slot>`;
    return html`<dialog aria-labelledby="title" closedby="any" @close=${this.closed}>
      <div class="top"><h2 id="title">Settings</h2>${iconButton(X, 'Close settings', () => this.dialog.close())}</div>
      <div role="tablist" aria-label="Settings" @keydown=${this.move}>${Object.entries(TABS).map(tab)}</div>
      <div id="panel" role="tabpanel" aria-labelledby=${this.tab ?? nothing}>
        ${this.tab ? this.renderPanel(this.tab) : nothing}
      </div>
      ${this.tab ? notices : nothing}
    </dialog>${this.tab ? nothing : notices}`;
  }

  static override styles = [
    dialogs,
    css`
      dialog { width: 560px; max-height: 86dvh; margin-top: 7dvh; }
      dialog[open] { display: flex; flex-direction: column; }
      .top { display: flex; align-items: center; justify-content: space-between; padding: 18px 16px 6px 24px; }
      [role='tablist'] { display: flex; gap: 22px; padding: 0 24px; border-bottom: 1px solid var(--fr-line); }
      [role='tab'] { min-height: 40px; padding: 0; border: 0; border-radius: 0; background: none; color: var(--fr-muted); }
      [aria-selected='true'] { color: var(--fr-text); box-shadow: 0 2px var(--fr-accent); }
      #panel { display: grid; gap: 20px; padding: 22px 24px 26px; overflow: auto; }
      dialog slot { display: block; flex: none; max-height: 30dvh; overflow: auto; --fr-notices-position: static; }
      .choice { display: grid; gap: 5px; }
    `,
  ];
}
