import { css, html } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { PageSize } from '#wasm';
import { View } from '../common/view.ts';

/** The page box. It fires `turn` with the page that was typed, and `done` on Enter or Escape. */
@customElement('fr-pager')
export class Pager extends View {
  @property({ attribute: false }) pages: readonly PageSize[] = [];
  @property({ type: Number }) page = 1;
  /** What is in the box and has yet to be gone to. */
  @state() private typed: string | null = null;

  /** Takes a printed label first, and a physical number if no page is labelled so. */
  private turn() {
    if (this.typed === null) return;
    const typed = this.typed.trim().toLowerCase();
    this.typed = null;
    const { pages } = this;
    const page = pages.findIndex(({ label }) => label.toLowerCase() === typed) + 1 || Number(typed);
    if (!Number.isInteger(page) || page < 1) return;
    this.dispatchEvent(new CustomEvent('turn', { detail: Math.min(page, pages.length) }));
  }

  private noteTyping({ target }: Event) {
    this.typed = (target as HTMLInputElement).value;
  }

  private submit(event: Event) {
    event.preventDefault();
    this.typed ??= this.pages[this.page - 1]?.label ?? null;
    this.turn();
    this.dispatchEvent(new Event('done'));
  }

  private pressed(event: KeyboardEvent) {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    this.typed = null;
    this.dispatchEvent(new Event('done'));
  }

  override render() {
    const { page, pages } = this;
    const label = pages[page - 1]?.label ?? `${page}`;
    return html`<form @submit=${this.submit}>
      <input aria-label="Page" aria-describedby="total" enterkeyhint="go" .value=${live(this.typed ?? label)}
        @focus=${({ target }: Event) => (target as HTMLInputElement).select()}
        @input=${this.noteTyping} @blur=${this.turn} @keydown=${this.pressed}>
      <span id="total" class="hint clip">${label === `${page}` ? '' : page} of ${pages.length}</span>
    </form>`;
  }

  static override styles = css`
    :host { min-width: 0; }
    form { display: flex; align-items: center; gap: 7px; white-space: nowrap; }
    input { flex: none; width: 3.4em; height: 28px; padding: 0; border-color: var(--fr-line); text-align: center; }
    form, input { font-variant-numeric: tabular-nums; }
  `;
}
