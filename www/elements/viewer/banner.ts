import { css, html, nothing } from 'lit';
import { ScanText, TriangleAlert } from 'lucide';
import type { Diagnostic } from '#wasm';
import type { Reader } from '../../state/reader.ts';
import type { LibraryDocument } from '../../state/types.ts';
import { count } from '../common/format.ts';
import { icon } from '../common/icon.ts';
import { progressText } from '../library/progress.ts';

export const bannerStyles = css`
  .banner { flex: none; border-bottom: 1px solid var(--fr-line); background: var(--fr-bg); font-size: 0.93em; }
  p.banner, .banner summary { display: flex; align-items: center; gap: 8px; padding: 7px 18px; }
  .banner summary { color: var(--fr-caution); cursor: pointer; outline-offset: -2px; }
  .banner span { flex: 1; }
  .banner ul { max-height: 30vh; padding: 0 18px 10px 42px; overflow: auto; }
`;

/** What the reader of a document should know: scans not yet read, and pages that gave trouble. */
export function banner(reader: Reader, document: LibraryDocument, label: (page: number) => string) {
  const { warnings } = document;
  const item = ({ page, message, hint }: Diagnostic) =>
    html`<li>${page ? `Page ${label(page)}: ` : ''}${message} ${hint}</li>`;
  const problems = html`<details class="banner">
    <summary>${icon(TriangleAlert)}${count(warnings.length, 'problem')} in reading this document</summary>
    <ul tabindex="0">${warnings.map(item)}</ul>
  </details>`;
  return html`
    ${document.unread_pages > 0 ? scans(reader, document) : nothing}
    ${warnings.length > 0 ? problems : nothing}`;
}

function scans(reader: Reader, document: LibraryDocument) {
  const { id, unread_pages, ocr_stopped, progress } = document;
  const text =
    progress?.stage === 'ocr'
      ? `${progressText(document)}. You can ask meanwhile.`
      : `${count(unread_pages, 'scanned page')} not read yet.`;
  return html`<p class="banner">${icon(ScanText)}<span>${text}</span>
    <button class="link" @click=${() => (ocr_stopped ? reader.resumeOcr(id) : reader.stopOcr(id))}>
      ${ocr_stopped ? 'Read scans' : 'Stop reading scans'}
    </button></p>`;
}
