import { css, html, type LitElement, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Turn } from '../../conversation/turn.ts';
import type { Place } from '../common/events.ts';
import { count } from '../common/format.ts';
import { ReaderView } from '../common/reader-view.ts';
import './turn.ts';

/** So many turns are drawn at first, and so many more on each request. */
const BATCH = 12;

/** A conversation's turns, in a scrolling column. What is slotted shows while there are none. */
@customElement('fr-transcript')
export class Transcript extends ReaderView {
  @property({ attribute: false }) turns: readonly Turn[] = [];
  @property({ attribute: false }) library: readonly { readonly id: string }[] = [];
  @property({ attribute: false }) shown: Place | null = null;
  @state() private drawn = BATCH;
  private announcement = '';
  private arrived = false;

  override willUpdate(changed: PropertyValues<this>) {
    if (!changed.has('turns')) return;
    const [before, last] = [changed.get('turns')?.at(-1), this.turns.at(-1)];
    this.arrived = before?.id !== last?.id;
    if (this.arrived) this.drawn = BATCH;
    if (last?.status === 'running') this.announcement = 'Working on the answer.';
    else if (before?.status === 'running' && last?.answer) {
      this.announcement = `The answer is ready, with ${count(last.answer.body.citations.length, 'citation')}.`;
    }
  }

  /** A new question goes to the top, and its answer grows under it without moving the view. */
  override async updated() {
    if (!this.arrived) return;
    this.arrived = false;
    const views = [...this.renderRoot.querySelectorAll('fr-turn')] as LitElement[];
    await Promise.all(views.map((view) => view.updateComplete));
    this.scrollTop = views.at(-1)?.offsetTop ?? 0;
  }

  override render() {
    const { reader, shown, library } = this;
    // A question that is being asked again stands in place of its earlier attempts.
    const running = this.turns.find(({ status }) => status === 'running');
    const turns = this.turns.filter(({ id }) => !running?.replaces.includes(id));
    const earlier = turns.length - this.drawn;
    const view = (turn: Turn) =>
      html`<fr-turn .turn=${turn} .library=${library} .reader=${reader} .shown=${shown} .retryable=${turn === turns.at(-1)}></fr-turn>`;
    return html`
      <slot ?hidden=${turns.length > 0}></slot>
      <button class="quiet" ?hidden=${earlier <= 0} @click=${() => Object.assign(this, { drawn: this.drawn + BATCH })}>
        Show earlier questions (${earlier})
      </button>
      ${repeat(turns.slice(-this.drawn), ({ id }) => id, view)}
      <p class="spoken" role="status">${this.announcement}</p>`;
  }

  static override styles = css`
    :host { position: relative; display: block; padding: 0 22px; overflow: hidden auto; scrollbar-width: thin; }
    button { width: 100%; margin-top: 12px; }
    fr-turn { max-width: 720px; margin: auto; padding: 20px 0 22px; }
    fr-turn + fr-turn { border-top: 1px solid var(--fr-line); }
    fr-turn:last-of-type { min-height: 100%; }
    .spoken { top: 0; }
  `;
}
