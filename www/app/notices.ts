import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import X from 'lucide/dist/esm/icons/x.mjs';
import { iconButton } from '../elements/common/icon.ts';
import { StateView } from '../elements/common/reader-view.ts';
import { idOf } from '../state/store.ts';
import type { Notice } from '../state/types.ts';
import { raised } from '../styles/mixins.ts';

const FATES = {
  refused: 'could not be added',
  known: 'were in the library already',
  omitted: 'are not in the export',
};

type Group = [Notice, ...Notice[]];

const words = ({ message, hint }: Notice) => html`${message} <span class="hint">${hint}</span>`;

/** Messages that belong to no document or answer. Errors stay until they are dismissed. */
@customElement('fr-notices')
export class Notices extends StateView {
  private renderNotice(group: Group) {
    const [first] = group;
    const dismiss = () => this.reader.dismiss(...group.map(idOf));
    const content =
      first.fate && group.length > 1
        ? html`<details><summary>${group.length} files ${FATES[first.fate]}.</summary>
            <ul tabindex="0">${group.map((notice) => html`<li>${words(notice)}</li>`)}</ul></details>`
        : html`<p>${words(first)}</p>`;
    return html`<div class="notice ${first.level}-level" role=${first.level === 'error' ? 'alert' : nothing}
      @animationend=${({ animationName }: AnimationEvent) => animationName === 'leave' && dismiss()}>
      ${content}${iconButton(X, 'Dismiss', dismiss)}
    </div>`;
  }

  override render() {
    const { notices, downloading, importing, update_ready } = this.state;
    const groups = [...Map.groupBy(notices, ({ fate, id }) => fate ?? id).values()] as Group[];
    const update = html`<div class="notice"><p>A new version is ready.</p>
      <button class="primary" @click=${() => this.reader.update()}>Reload</button></div>`;
    return html`<section aria-label="Notices" aria-live="polite">
      ${downloading ? html`<div class="notice slow"><p>Fetching ${downloading}…</p></div>` : nothing}
      ${importing === null ? nothing : html`<label class="notice slow">Importing… <progress value=${importing}></progress></label>`}
      ${repeat(
        groups,
        ([{ id }]) => id,
        (group) => this.renderNotice(group),
      )}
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
    section:has(.notice:nth-of-type(4)) { max-height: 50dvh; overflow: auto; }
    .notice { ${raised} display: flex; align-items: center; gap: 10px; padding: 8px 8px 8px 16px; }
    .error-level { border-color: var(--fr-danger); }
    .info-level { animation: leave 0.2s 8s forwards; }
    .info-level:is(:hover, :focus-within) { animation-play-state: paused; }
    progress { flex: 1; margin-right: 8px; }
    p, details { flex: 1; overflow-wrap: anywhere; }
    .notice:has(details) { align-items: start; }
    summary { padding: 7px 0; cursor: pointer; }
    ul { max-height: 30dvh; padding: 0 0 6px 18px; overflow: auto; }
    .hint { font-size: 1em; }
    .slow { min-height: 52px; animation: leave 0.2s 0.4s reverse backwards; }
    @keyframes leave { to { opacity: 0; } }
  `;
}
