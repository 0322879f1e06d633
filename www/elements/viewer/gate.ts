import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { FileX, LockKeyhole } from 'lucide';
import type { LibraryDocument } from '../../state/types.ts';
import { withChecked } from '../common/fields.ts';
import { icon } from '../common/icon.ts';
import { ReaderView } from '../common/reader-view.ts';
import { progressBar, progressText } from '../library/progress.ts';

/** Stands in for a document that cannot be shown yet: its progress, password form or fault. */
@customElement('fr-gate')
export class Gate extends ReaderView {
  @property({ attribute: false }) document!: LibraryDocument;
  @query('[type=password]') private password!: HTMLInputElement | null;
  /** Kept here, since the form is gone while a password is tried. */
  private remember = false;

  override updated(changed: PropertyValues<this>) {
    const before = changed.get('document');
    if (before?.status === this.document.status && before.id === this.document.id) return;
    this.password?.focus();
    this.password?.select();
  }

  private unlock(event: SubmitEvent) {
    event.preventDefault();
    if (this.password) this.reader.unlock(this.document.id, this.password.value, this.remember);
  }

  private renderLocked({ name, error }: LibraryDocument) {
    const wrong = error?.code === 'wrong_password';
    const tick = withChecked((checked) => {
      this.remember = checked;
    });
    return html`<form @submit=${this.unlock}>
      ${icon(LockKeyhole)}
      <h2><bdi>${name}</bdi> needs a password</h2>
      <label class="field">Password
        <input type="password" required autocomplete="off" aria-invalid=${wrong} aria-describedby="fault">
      </label>
      <p id="fault" class="error" role="alert" ?hidden=${!wrong}>${wrong ? error.message : nothing}</p>
      <label class="check"><input type="checkbox" .checked=${this.remember} @change=${tick}>Keep it unlocked on this device</label>
      <p class="hint">Unless you tick this, its decrypted text is not stored.</p>
      <button class="primary">Unlock</button>
    </form>`;
  }

  private renderFailed({ id, name, error }: LibraryDocument) {
    return html`<div>
      ${icon(FileX)}
      <h2><bdi>${name}</bdi> could not be opened</h2>
      <p role="alert">${error?.message} ${error?.hint}</p>
      <p class="actions">
        <button @click=${() => this.reader.reread(id)}>Try again</button>
        <button @click=${() => this.reader.remove(id)}>Remove it</button>
      </p>
    </div>`;
  }

  override render() {
    const { document } = this;
    if (document.status === 'locked') return this.renderLocked(document);
    if (document.status === 'failed') return this.renderFailed(document);
    return html`<div class="waiting">
      <h2><bdi>${document.name}</bdi></h2>
      ${progressBar(document)}
      <p class="hint">${progressText(document) ?? 'Opening…'}</p>
    </div>`;
  }

  static override styles = css`
    :host { display: grid; place-items: center; padding: 20px; overflow: auto; }
    form, div {
      display: grid;
      gap: 12px;
      width: min(100%, 390px);
      padding: 28px;
      border: 1px solid var(--fr-line);
      border-radius: calc(var(--fr-radius) * 2);
      background: var(--fr-surface);
      overflow-wrap: anywhere;
    }
    /* Most documents open before this would be worth showing. */
    .waiting { animation: appear 0.2s 0.15s backwards; }
    svg.icon { color: var(--fr-accent); font-size: 1.6em; }
    h2 { font: 1.35em / 1.3 var(--fr-serif); }
    .check + .hint { margin-top: -8px; }
    .actions { display: flex; gap: 8px; margin-top: 4px; }
    @keyframes appear { from { opacity: 0; } }
  `;
}
