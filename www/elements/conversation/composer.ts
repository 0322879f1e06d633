import { css, html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { ArrowUp, Scan, Square, TextSelect, X } from 'lucide';
import { emit, type Subject } from '../common/events.ts';
import { DOUBLE_TAP_MS } from '../common/fields.ts';
import { icon, iconButton } from '../common/icon.ts';
import { View } from '../common/view.ts';

/**
 * The question box. It asks its holder to `fr-ask` and `fr-stop`, and fires `change` when its text
 * does. What is slotted goes under it, but for the `crop` of a region that is the subject.
 */
@customElement('fr-composer')
export class Composer extends View {
  @property({ attribute: false }) subject: Subject | null = null;
  @property() placeholder = 'Ask a question';
  /** Whether an answer is on its way. */
  @property({ type: Boolean }) busy = false;
  @property() text = '';
  @query('textarea') private box!: HTMLTextAreaElement;
  private clickedAt = Number.NEGATIVE_INFINITY;

  /** With a subject, no words are needed. */
  private get question(): string {
    return this.text.trim() || (this.subject ? 'Explain this.' : '');
  }

  override focus() {
    this.box.focus();
  }

  /** From a button that goes. On a touch screen, the box would raise the keyboard over the answer. */
  inheritFocus() {
    if (matchMedia('(pointer: fine)').matches) this.focus();
  }

  override updated() {
    this.box.style.height = '';
    if (this.text) this.box.style.height = `${this.box.scrollHeight}px`;
  }

  private send() {
    if (this.busy || !this.question) return;
    emit(this, 'fr-ask', this.question);
    this.box.value = '';
    this.typed();
  }

  private typed() {
    this.text = this.box.value;
    this.dispatchEvent(new Event('change'));
  }

  /** Send and Stop share a place, so the second of a double click would undo the first. */
  private clicked({ detail, timeStamp }: MouseEvent) {
    const isSecond = detail > 1 || timeStamp - this.clickedAt < DOUBLE_TAP_MS;
    this.clickedAt = timeStamp;
    if (isSecond) return;
    if (this.busy) emit(this, 'fr-stop', null);
    else this.send();
    // The button may now be disabled, and would drop the focus.
    this.inheritFocus();
  }

  private pressed(event: KeyboardEvent) {
    if (event.key === 'Escape' && this.busy) emit(this, 'fr-stop', null);
    // Safari ends a composition before the Enter that confirms it, and marks that key only by its code.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key !== 'Enter' || event.shiftKey || composing) return;
    event.preventDefault();
    this.send();
  }

  private dropSubject() {
    emit(this, 'fr-subject', null);
    this.focus();
  }

  private renderSubject({ labels, text }: Subject) {
    const pages = labels.length > 1 ? `Pages ${labels[0]}–${labels.at(-1)}` : `Page ${labels[0]}`;
    return html`<p class="subject" id="subject">
      ${icon(text ? TextSelect : Scan)}
      <span class="clip">${pages}${text ? html`: <q dir="auto">${text}</q>` : ', as marked'}</span>
      ${iconButton(X, 'Ask about everything instead', () => this.dropSubject())}
      <slot name="crop"></slot>
    </p>`;
  }

  override render() {
    const { subject, busy } = this;
    const label = busy ? 'Stop' : 'Send';
    return html`
      ${subject ? this.renderSubject(subject) : nothing}
      <textarea part="question" rows="1" dir="auto" enterkeyhint="send" aria-label="Question"
        aria-describedby=${subject ? 'subject' : nothing}
        placeholder=${subject ? 'Ask about this, or press Enter to have it explained' : this.placeholder}
        .value=${live(this.text)} @input=${this.typed} @keydown=${this.pressed}></textarea>
      <div class="foot">
        <slot></slot>
        <button class="primary square" aria-label=${label} title=${label} ?disabled=${!busy && !this.question}
          @click=${this.clicked}>${icon(busy ? Square : ArrowUp)}</button>
      </div>`;
  }

  static override styles = css`
    :host {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      border: 1px solid var(--fr-line);
      border-radius: calc(var(--fr-radius) * 2);
      background: var(--fr-raised);
      box-shadow: 0 2px 12px #0a10120f;
    }
    :host(:focus-within) { border-color: var(--fr-accent); }
    textarea {
      max-height: 30vh;
      padding: 13px 15px 4px;
      border: 0;
      background: none;
      font-size: max(1.07em, 16px);
      resize: none;
    }
    textarea:focus-visible { outline: 0; }
    .foot { display: flex; align-items: center; gap: 2px; padding: 2px 8px 8px; }
    .foot button { margin-left: auto; border-radius: 50%; }
    .subject {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      gap: 0 8px;
      margin: 6px 6px 0;
      padding-left: 10px;
      border-radius: calc(var(--fr-radius) + 2px);
      background: var(--fr-accent-soft);
      font-size: 0.93em;
    }
    .subject span { flex: 1; min-width: 0; }
  `;
}
