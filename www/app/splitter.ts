import { css, LitElement } from 'lit';
import { customElement } from 'lit/decorators.js';

const NARROWEST = 340;
const KEY_STEP = 24;

/** The handle between two panes. It fires `resize`, with the width wanted for the one after it. */
@customElement('fr-splitter')
export class Splitter extends LitElement {
  width = 0;

  constructor() {
    super();
    this.addEventListener('pointerdown', (event) => {
      event.preventDefault();
      this.setPointerCapture(event.pointerId);
    });
    this.addEventListener('pointermove', ({ pointerId, clientX }) => {
      if (this.hasPointerCapture(pointerId)) this.resize(this.pane.right - clientX);
    });
    this.addEventListener('keydown', ({ key }) => {
      const change = { ArrowLeft: KEY_STEP, ArrowRight: -KEY_STEP }[key];
      if (change) this.resize(this.pane.width + change);
    });
  }

  private get pane(): DOMRect {
    return (this.nextElementSibling ?? this).getBoundingClientRect();
  }

  override firstUpdated() {
    Object.assign(this, { role: 'separator', ariaOrientation: 'vertical', tabIndex: 0 });
    this.describe(this.pane.width);
  }

  private resize(width: number) {
    this.width = Math.round(Math.max(NARROWEST, Math.min(width, innerWidth / 2)));
    this.describe(this.width);
    this.dispatchEvent(new Event('resize'));
  }

  private describe(width: number) {
    this.ariaValueNow = `${Math.round((100 * width) / innerWidth)}`;
  }

  static override styles = css`
    :host { position: relative; z-index: 2; background: var(--fr-line); cursor: col-resize; touch-action: none; outline: 0; }
    :host::before { content: ''; position: absolute; inset: 0 -6px 0 -1px; }
    :host(:hover), :host(:focus-visible) { background: var(--fr-accent); box-shadow: 0 0 0 1px var(--fr-accent); }
  `;
}
