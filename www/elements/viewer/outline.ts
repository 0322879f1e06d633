import { css, html, type PropertyValues } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Contents, Destination } from '#wasm';
import { emit } from '../common/events.ts';
import { style } from '../common/style.ts';
import { View } from '../common/view.ts';

const order = (a: Destination, b: Destination) => a.page - b.page || a.y - b.y;

/** The entry that led here or else the nearest above, wherever it stands in the outline. */
function entryAt({ outline }: Contents, here: Destination): number {
  const destinations = outline.map(({ destination }) => destination);
  const above = destinations.filter((destination) => order(destination, here) <= 0);
  const nearest = above.includes(here) ? here : above.sort(order).at(-1);
  return nearest ? destinations.indexOf(nearest) : -1;
}

/** A document's outline. It is one stop for Tab, and the arrow keys move within it. */
@customElement('fr-outline')
export class Outline extends View {
  @property({ attribute: false }) contents!: Contents;
  @property({ attribute: false }) here: Destination = { page: 1, y: 0 };
  private current = -1;

  override async focus() {
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
  }

  override shouldUpdate(changed: PropertyValues) {
    const before = this.current;
    this.current = entryAt(this.contents, this.here);
    return changed.has('contents') || this.current !== before;
  }

  override updated() {
    this.renderRoot.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
  }

  private move(event: KeyboardEvent) {
    const entries = [...this.renderRoot.querySelectorAll('button')];
    const at = entries.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: entries.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    entries[to]?.focus();
  }

  override render() {
    const { outline, pages } = this.contents;
    if (outline.length === 0) return html`<p class="hint">This document has no outline.</p>`;
    const { current } = this;
    return html`<nav aria-label="Outline" @keydown=${this.move}>
      ${outline.map(
        ({ title, level, destination }, index) => html`
          <button class="quiet ${level === 1 ? 'top' : ''}" aria-current=${index === current}
            tabindex=${index === Math.max(0, current) ? 0 : -1}
            ${style({ '--depth': `${Math.min(level, 5) - 1}` })}
            @click=${() => emit(this, 'fr-go', destination)}>
            <span dir="auto">${title}</span>
            <span class="hint">${pages[destination.page - 1]?.label}</span>
          </button>`,
      )}
    </nav>`;
  }

  static override styles = css`
    :host { display: block; padding: 8px; overflow: hidden auto; }
    p { padding: 8px; }
    button {
      display: flex;
      align-items: baseline;
      justify-content: space-between;
      width: 100%;
      padding: 7px 8px 7px calc(8px + var(--depth) * 14px);
      font-weight: 400;
      text-align: start;
      overflow-wrap: anywhere;
      outline-offset: -2px;
      content-visibility: auto;
      contain-intrinsic-height: auto 20px;
    }
    button.top { color: var(--fr-text); font-weight: 500; }
    nav button.quiet:enabled[aria-current='true'] { background: var(--fr-accent-soft); color: var(--fr-accent); }
    .hint { flex: none; }
  `;
}
