import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { Check, ChevronDown, Ellipsis, type IconNode } from 'lucide';
import { float, floating } from './float.ts';
import { icon } from './icon.ts';
import { View } from './view.ts';

export interface MenuItem {
  readonly label: string;
  readonly icon?: IconNode;
  /** Makes the item a choice that shows whether it is in force. */
  readonly checked?: boolean;
  readonly danger?: boolean;
  readonly action: () => unknown;
}

export function menuItem(icon: IconNode, label: string, action: () => unknown): MenuItem {
  return { icon, label, action };
}

/** A button that opens a list of actions. Items that are `false` are left out. */
@customElement('fr-menu')
export class Menu extends View {
  @property() label = '';
  @property({ attribute: false }) shape = Ellipsis;
  /** Shown in place of the icon. */
  @property() text = '';
  @property({ attribute: false }) items: readonly (MenuItem | false)[] = [];
  @state() private open = false;
  @query('button') private button!: HTMLButtonElement;
  @query('[popover]') private list!: HTMLElement;
  private release?: () => void;

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.release?.();
  }

  override focus() {
    this.button.focus();
  }

  private async toggled({ newState }: ToggleEvent) {
    this.release?.();
    this.open = newState === 'open';
    if (!this.open) return;
    await this.updateComplete;
    this.release = float(this.button, this.list, 'bottom-end');
    requestAnimationFrame(() => this.list.querySelector('button')?.focus());
  }

  private move(event: KeyboardEvent) {
    const items = [...this.list.querySelectorAll('button')];
    const at = items.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (event.key === 'Tab') this.close();
    if (event.key === 'Escape') event.stopPropagation();
    if (to === undefined) return;
    event.preventDefault();
    items.at(to % items.length)?.focus();
  }

  private close() {
    this.list.hidePopover();
    this.focus();
  }

  private renderItem(item: MenuItem) {
    const choose = () => {
      this.close();
      item.action();
    };
    const shape = item.checked ? Check : item.icon;
    return html`<button class="quiet ${item.danger ? 'error' : ''}" tabindex="-1"
      role=${item.checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked=${item.checked ?? nothing} @click=${choose}>
      <span class="slot">${shape ? icon(shape) : nothing}</span>${item.label}
    </button>`;
  }

  override render() {
    return html`
      <button class="quiet ${this.text ? 'text' : 'square'}" popovertarget="list" aria-haspopup="menu"
        aria-expanded=${this.open} aria-label=${`${this.label} ${this.text}`.trim()} title=${this.label}>
        ${this.text}${icon(this.text ? ChevronDown : this.shape)}
      </button>
      <div id="list" popover role="menu" aria-label=${this.label}
        @beforetoggle=${this.toggled} @keydown=${this.move}>
        ${this.open ? this.items.map((item) => (item ? this.renderItem(item) : nothing)) : nothing}
      </div>`;
  }

  static override styles = [
    floating,
    css`
      :host { display: inline-flex; flex: none; }
      .text { gap: 2px; padding: 0 4px 0 8px; font-variant-numeric: tabular-nums; }
      [popover] { min-width: 190px; }
      [popover] button.quiet {
        display: flex;
        justify-content: start;
        width: 100%;
        padding: 0 14px 0 8px;
        color: var(--fr-text);
        font-weight: 400;
        white-space: nowrap;
        outline-offset: -2px;
      }
      [popover] button.quiet.error:enabled { color: var(--fr-danger); }
      .slot { display: flex; width: 1.4em; }
    `,
  ];
}
