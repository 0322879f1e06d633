import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { ChevronRight } from 'lucide';
import type { Contents, Destination, OutlineEntry } from '#wasm';
import { emit } from '../common/events.ts';
import { icon } from '../common/icon.ts';
import { style } from '../common/style.ts';
import { View } from '../common/view.ts';

/** A longer outline opens folded, but for the way to the current entry. */
const LONG = 150;
/** The entries that Page Up and Page Down pass. */
const LEAP = 10;

interface Branch extends OutlineEntry {
  readonly parent: Branch | undefined;
  /** Undefined if nothing is under it. */
  isOpen?: boolean;
}

function branchesOf(outline: readonly OutlineEntry[]): Branch[] {
  let last: Branch | undefined;
  return outline.map((entry) => {
    let parent = last;
    while (parent && parent.level >= entry.level) parent = parent.parent;
    if (parent) parent.isOpen = outline.length <= LONG;
    last = { ...entry, parent };
    return last;
  });
}

const isShown = ({ parent }: Branch): boolean =>
  !parent || (parent.isOpen === true && isShown(parent));
const order = (a: Destination, b: Destination) => a.page - b.page || a.y - b.y;

/** The entry that led here or else the nearest above, wherever it stands in the outline. */
function entryAt(branches: readonly Branch[], here: Destination): Branch | undefined {
  const above = branches.filter(({ destination }) => order(destination, here) <= 0);
  const chosen = above.find(({ destination }) => destination === here);
  return chosen ?? above.sort((a, b) => order(a.destination, b.destination)).at(-1);
}

/** A document's outline. It is one stop for Tab, and the arrow keys move within it. */
@customElement('fr-outline')
export class Outline extends View {
  @property({ attribute: false }) contents!: Contents;
  @property({ attribute: false }) here: Destination = { page: 1, y: 0 };
  @state() private branches: readonly Branch[] = [];
  private current?: Branch;
  /** How the current entry is to be brought into view, if it is new. */
  private arrival?: ScrollLogicalPosition;

  override async focus() {
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
  }

  /** `here` changes with every scroll, and seldom changes anything. */
  override shouldUpdate(changed: PropertyValues) {
    if (changed.has('contents')) this.branches = branchesOf(this.contents.outline);
    const current = entryAt(this.branches, this.here);
    if (current === this.current) return changed.size !== 1 || !changed.has('here');
    [this.current, this.arrival] = [current, this.hasUpdated ? 'nearest' : 'center'];
    for (let above = current?.parent; above; above = above.parent) above.isOpen = true;
    return true;
  }

  override updated() {
    const { arrival: block } = this;
    if (block) this.renderRoot.querySelector('[aria-current=true]')?.scrollIntoView({ block });
    this.arrival = undefined;
  }

  private fold(branch: Branch, isOpen: boolean) {
    if (branch.isOpen !== undefined) branch.isOpen = isOpen;
    this.branches = [...this.branches];
  }

  private pressed(event: KeyboardEvent, branch: Branch) {
    const { key } = event;
    const entries = [...this.renderRoot.querySelectorAll('button')];
    const at = entries.indexOf(event.target as HTMLButtonElement);
    const far = entries.length;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: LEAP, PageUp: -LEAP, End: far, Home: -far }[
      key
    ];
    if (event.altKey) return;
    if (step) entries[Math.max(0, Math.min(far - 1, at + step))]?.focus();
    else if (key === 'ArrowRight' || key === 'ArrowLeft') this.fold(branch, key === 'ArrowRight');
    else return;
    event.preventDefault();
  }

  private renderEntry(branch: Branch, isTabStop: boolean) {
    const { title, level, destination, isOpen } = branch;
    const toggle = (event: Event) => {
      event.stopPropagation();
      this.fold(branch, !isOpen);
    };
    return html`<button class="quiet ${level === 1 ? 'top' : ''}" tabindex=${isTabStop ? 0 : -1}
      aria-current=${branch === this.current} aria-expanded=${isOpen ?? nothing}
      ${style({ '--depth': `${Math.min(level, 5) - 1}` })} @click=${() => emit(this, 'fr-go', destination)}
      @keydown=${(event: KeyboardEvent) => this.pressed(event, branch)}>
      ${isOpen === undefined ? nothing : html`<span class="twist" @click=${toggle}>${icon(ChevronRight)}</span>`}
      <span dir="auto">${title}</span>
      <span class="hint">${this.contents.pages[destination.page - 1]?.label}</span>
    </button>`;
  }

  override render() {
    const shown = this.branches.filter(isShown);
    if (shown.length === 0) return html`<p class="hint">This document has no outline.</p>`;
    const tabStop = shown.find((branch) => branch === this.current) ?? shown[0];
    const entry = (branch: Branch) => this.renderEntry(branch, branch === tabStop);
    return html`<nav aria-label="Outline">${repeat(shown, (branch) => branch, entry)}</nav>`;
  }

  static override styles = css`
    :host { display: block; padding: 8px 8px 8px 4px; overflow: hidden auto; }
    p { padding: 8px; }
    button {
      position: relative;
      display: flex;
      align-items: baseline;
      justify-content: space-between;
      width: 100%;
      padding: 7px 8px 7px calc(26px + var(--depth) * 12px);
      font-weight: 400;
      text-align: start;
      overflow-wrap: anywhere;
      outline-offset: -2px;
      content-visibility: auto;
      contain-intrinsic-height: auto 20px;
    }
    button.top { color: var(--fr-text); font-weight: 500; }
    nav button.quiet:enabled[aria-current='true'] { background: var(--fr-accent-soft); color: var(--fr-accent); }
    .twist { position: absolute; inset: 0 auto 0 0; padding: 9px 5px 0 calc(6px + var(--depth) * 12px); }
    .twist svg.icon { display: block; width: 15px; height: 15px; }
    [aria-expanded='true'] .twist svg { rotate: 90deg; }
    .hint { flex: none; }
  `;
}
