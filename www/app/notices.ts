import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import X from 'lucide/dist/esm/icons/x.mjs';
import { iconButton } from '../elements/common/icon.ts';
import { StateView } from '../elements/common/reader-view.ts';
import { idOf } from '../state/store.ts';
import type { Notice } from '../state/types.ts';
import { raised } from '../styles/mixins.ts';

/** Messages that belong to no document or answer. Errors stay until they are dismissed. */
@customElement('fr-notices')
export class Notices extends StateView {
  private renderNotice({ id, level, message, hint }: Notice) {
    const dismiss = () => this.reader.dismiss(id);
    return html`<div class="notice ${level}-level" role=${level === 'error' ? 'alert' : nothing}
      @animationend=${({ animationName }: AnimationEvent) => animationName === 'leave' && dismiss()}>
      <p>${message} <span class="hint">${hint}</span></p>
      ${iconButton(X, 'Dismiss', dismiss)}
    </div>`;
  }

  override render() {
    const { notices, downloading, importing, update_ready } = this.state;
    const update = html`<div class="notice"><p>A new version is ready.</p>
      <button class="primary" @click=${() => this.reader.update()}>Reload</button></div>`;
    return html`<section aria-label="Notices" aria-live="polite">
      ${downloading ? html`<div class="notice slow"><p>Fetching ${downloading}…</p></div>` : nothing}
      ${importing === null ? nothing : html`<label class="notice slow">Importing… <progress value=${importing}></progress></label>`}
      ${repeat(notices, idOf, (notice) => this.renderNotice(notice))}
      ${update_ready ? update : nothing}
    </section>`;
  }

  static override styles = css`
    section {
      position: var(--fr-notices-position, fixed);
      inset: 60px 0 auto;
      z-index: 10;
      display: grid;
      gap: 8px;
      width: min(100% - 24px, 480px);
      margin: auto;
    }
    section:has(.notice) { margin-bottom: 16px; }
    .notice { ${raised} display: flex; align-items: center; gap: 10px; padding: 8px 8px 8px 16px; }
    .error-level { border-color: var(--fr-danger); }
    .info-level { animation: leave 0.2s 8s forwards; }
    .info-level:is(:hover, :focus-within) { animation-play-state: paused; }
    progress { flex: 1; margin-right: 8px; }
    p { flex: 1; overflow-wrap: anywhere; }
    .hint { font-size: 1em; }
    .slow { min-height: 52px; animation: leave 0.2s 0.4s reverse backwards; }
    @keyframes leave { to { opacity: 0; } }
  `;
}
