import { html, nothing } from 'lit';
import type { LibraryDocument } from '../../state/types.ts';
import { percent } from '../common/format.ts';

/** What is being done to a document, if anything is. */
export function progressText({ status, progress }: LibraryDocument): string | null {
  if (status === 'waiting') return 'Waiting its turn';
  if (!progress) return status === 'reading' ? 'Opening…' : null;
  const { stage, done, total } = progress;
  if (stage === 'vectors') return `Ready · refining search ${percent(done / (total || 1))}`;
  return `Reading ${stage === 'ocr' ? 'scan' : 'page'} ${Math.min(done + 1, total)} of ${total}`;
}

export function progressBar({ name, status, progress }: LibraryDocument) {
  if (!progress && status !== 'reading') return nothing;
  return html`<progress aria-label="Progress of ${name}"
    max=${progress?.total || 1} value=${progress?.done ?? 0}></progress>`;
}
