import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { Download, Upload } from 'lucide';
import { EVICTION } from '../../state/health.ts';
import { download, pick } from '../common/files.ts';
import { bytes, count, reason } from '../common/format.ts';
import { icon } from '../common/icon.ts';
import { StateView } from '../common/reader-view.ts';

/** The space that the library takes, and its export and import. It fires `imported`. */
@customElement('fr-storage')
export class Storage extends StateView {
  @state() private busy = false;
  @state() private message = '';

  private async exportLibrary() {
    Object.assign(this, { busy: true, message: 'Exporting…' });
    try {
      const day = new Date().toISOString().slice(0, 10);
      download(await this.reader.exportLibrary(), `flowreader-library-${day}.zip`);
      this.message = '';
    } catch (error) {
      this.message = reason(error);
    }
    this.busy = false;
  }

  private async importLibrary() {
    const [file] = await pick({ accept: '.zip' });
    if (!file) return;
    this.dispatchEvent(new Event('imported'));
    await this.reader.importLibrary(file);
  }

  private async persist() {
    const refusal = 'The browser declined. It often agrees once the app is installed.';
    this.message = (await this.reader.persist()) ? '' : refusal;
  }

  override render() {
    const { documents, conversations, storage } = this.state;
    const { usage, quota, health, persistent } = storage;
    const empty = documents.length + conversations.length === 0;
    const risk = html`${EVICTION} <button class="link" @click=${this.persist}>Ask it not to</button>`;
    return html`
      <section>
        <h3>In this browser</h3>
        <p>${count(documents.length, 'document')} and ${count(conversations.length, 'conversation')}.
          ${usage !== null && quota ? `With the app itself, they use ${bytes(usage)} of ${bytes(quota)}.` : nothing}</p>
        ${usage !== null && quota ? html`<progress aria-label="Storage used" max=${quota} value=${usage}></progress>` : nothing}
        <p class="error" ?hidden=${health === 'fine'}>New work cannot be saved, so it lasts only as long as this tab. Export the library to keep it.</p>
        <p class="hint" ?hidden=${health === 'blocked'}>${persistent ? 'The browser has promised to keep the library.' : risk}</p>
      </section>
      <section>
        <h3>Back up or move</h3>
        <p class="hint">An export is one file that holds your PDFs and conversations, and no keys.
          Importing adds to what is here.</p>
        <div>
          <button ?disabled=${empty || this.busy} @click=${this.exportLibrary}>${icon(Download)}Export the library</button>
          <button @click=${this.importLibrary}>${icon(Upload)}Import a library</button>
        </div>
        <p role="status">${this.message}</p>
      </section>`;
  }

  static override styles = css`
    :host { display: grid; gap: 24px; }
    section { display: grid; gap: 8px; }
    h3 { font-size: 1em; font-weight: 600; }
    progress { height: 6px; }
    div { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 4px; }
  `;
}
