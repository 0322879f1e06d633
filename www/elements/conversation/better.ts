import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { RefreshCw } from 'lucide';
import type { Lack } from '../../conversation/format.ts';
import { arrived } from '../../state/lacks.ts';
import { emit } from '../common/events.ts';
import { bytes, percent } from '../common/format.ts';
import { icon } from '../common/icon.ts';
import { ReaderView } from '../common/reader-view.ts';

const ARRIVED: Record<Lack, string> = {
  reader: 'the models that choose the quote are ready',
  vectors: 'search by meaning is ready',
  ocr: 'the scans have been read',
};

/** Tells when what an answer lacked has come, and asks its holder to `fr-retry` if the user agrees. */
@customElement('fr-better')
export class BetterAnswer extends ReaderView {
  @property() turnId = '';
  @property({ attribute: false }) lacked: readonly Lack[] = [];
  private unsubscribe = () => {};

  override connectedCallback() {
    super.connectedCallback();
    this.ariaLive = 'polite';
    this.unsubscribe = this.reader.subscribe(() => this.requestUpdate());
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.unsubscribe();
  }

  private renderOffer(gained: readonly Lack[]) {
    const reasons = new Intl.ListFormat('en').format(gained.map((lack) => ARRIVED[lack]));
    return html`<div class="offer"><p>A better answer may be possible: ${reasons}.</p>
      <button @click=${() => emit(this, 'fr-retry', this.turnId)}>${icon(RefreshCw)}Answer again</button></div>`;
  }

  private renderWait() {
    const { phase, loaded = 0, total = 0 } = this.reader.state.reader ?? {};
    if (phase === 'withheld') {
      return html`<p class="hint">To save data, the models that choose better quotes were not downloaded.
        <button class="link" @click=${() => this.reader.configure({ reader: 'always' })}>Download them (${bytes(total)})</button></p>`;
    }
    return phase === 'downloading' || phase === 'starting'
      ? html`<p class="hint">The models that choose better quotes are on their way.
          <span aria-hidden="true">${phase === 'downloading' ? percent(loaded / total) : nothing}</span></p>`
      : nothing;
  }

  override render() {
    const gained = arrived(this.lacked, this.reader.state);
    if (gained.length > 0) return this.renderOffer(gained);
    return this.lacked.includes('reader') ? this.renderWait() : nothing;
  }

  static override styles = css`
    :host { display: block; }
    .offer { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 12px; padding: 8px 8px 8px 12px; border-radius: var(--fr-radius); background: var(--fr-accent-soft); font-size: 0.93em; }
    .offer p { flex: 1 1 14em; }
    .offer svg { color: var(--fr-accent); }
    .link { font-weight: 400; }
  `;
}
