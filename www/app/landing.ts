import { css, html } from 'lit';
import { customElement } from 'lit/decorators.js';
import ArrowRight from 'lucide/dist/esm/icons/arrow-right.mjs';
import Settings2 from 'lucide/dist/esm/icons/settings-2.mjs';
import Upload from 'lucide/dist/esm/icons/upload.mjs';
import { brand, brandStyles } from '../elements/common/brand.ts';
import { emit } from '../elements/common/events.ts';
import { icon } from '../elements/common/icon.ts';
import { ReaderView } from '../elements/common/reader-view.ts';
import { SAMPLE_URL } from '../state/sample.ts';
import { landingArt, landingArtStyles } from './landing-art.ts';

/** What a visitor with an empty library sees. */
@customElement('fr-landing')
export class Landing extends ReaderView {
  override async focus() {
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('.primary')?.focus();
  }

  override render() {
    return html`
      <header>
        ${brand}
        <button class="quiet" @click=${() => emit(this, 'fr-settings', 'model')}>${icon(Settings2)}Settings</button>
      </header>
      <main>
        <div class="pitch">
          <h1>Ask your PDFs.<br>See the answer <mark>on the page.</mark></h1>
          <p class="lead">Every answer points to the sentence, table or figure that it came from.
            No account, no upload, and no key needed to start.</p>
          <div class="actions">
            <button class="primary" @click=${() => emit(this, 'fr-pick', 'files')}>${icon(Upload)}Open PDFs</button>
            <button @click=${() => this.reader.openUrl(SAMPLE_URL)}>Try the sample report${icon(ArrowRight)}</button>
          </div>
          <p class="hint more">Or drop files anywhere,
            <button class="link" @click=${() => emit(this, 'fr-pick', 'folder')}>open a folder</button> or
            <button class="link" @click=${() => emit(this, 'fr-settings', 'library')}>import a library</button></p>
        </div>
        ${landingArt}
        <ul>
          <li><h2>Files stay on your device</h2>
            Files are read, indexed and kept in this browser, scans too. After the first one, it works offline.</li>
          <li><h2>Quotes, or a model of your choice</h2>
            On its own it quotes your documents. Connect a model, and it is sent the passages and writes the answer, with each number checked against its source.</li>
          <li><h2>It shows its reasons</h2>
            A map of each answer shows which pages it drew on, and how one passage led to the next.</li>
        </ul>
      </main>`;
  }

  static override styles = [
    brandStyles,
    landingArtStyles,
    css`
      :host { display: flex; flex-direction: column; max-width: 1200px; min-height: 100dvh; margin: auto; padding: 0 clamp(20px, 4vw, 40px); }
      header { display: flex; align-items: center; height: 72px; }
      main {
        display: grid;
        flex: 1;
        grid-template-columns: 1fr minmax(0, min(40%, 54vh));
        align-content: center;
        align-items: center;
        gap: clamp(24px, 6vh, 64px) 40px;
        padding-bottom: 48px;
      }
      h1 { font: clamp(2.5em, 5.2vw, 4.3em) / 1.1 var(--fr-serif); letter-spacing: -0.025em; }
      mark {
        background: linear-gradient(transparent 66%, var(--stroke) 0 90%, transparent 0);
        color: inherit;
        white-space: nowrap;
        --stroke: light-dark(#ffe07a, #8a6d12);
      }
      .lead { max-width: 30em; margin: 22px 0 30px; color: var(--fr-muted); font-size: 1.25em; line-height: 1.5; }
      .actions { display: flex; flex-wrap: wrap; gap: 10px; }
      .actions button { min-height: 48px; padding: 0 22px; border-radius: 12px; font-size: 1.1em; }
      .more { margin-top: 18px; font-size: 1em; }
      .more button { font-weight: 400; }
      ul {
        display: grid;
        grid-column: 1 / -1;
        grid-template-columns: repeat(auto-fit, minmax(220px, 1fr));
        gap: 24px 48px;
        padding: 28px 0 0;
        border-top: 1px solid var(--fr-line);
        color: var(--fr-muted);
        line-height: 1.55;
        list-style: none;
      }
      h2 { margin-bottom: 4px; color: var(--fr-text); font-size: 1.05em; font-weight: 600; }
      @media (width < 760px) {
        main { grid-template-columns: 1fr; padding-top: 24px; }
        .art { justify-self: center; max-width: 340px; }
        .actions button { flex: 1 0 auto; }
      }
    `,
  ];
}
