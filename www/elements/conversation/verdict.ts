import { css, html } from 'lit';
import { CircleCheck, Info, TriangleAlert } from 'lucide';
import { icon } from '../common/icon.ts';
import type { Verdict } from './checks.ts';

const ICONS = { verified: CircleCheck, neutral: Info, doubtful: TriangleAlert };

export function verdictLine({ tone, text }: Verdict) {
  return html`<p class="verdict ${tone}">${icon(ICONS[tone])}<span>${text}</span></p>`;
}

export const verdictStyles = css`
  .verdict { display: flex; align-items: start; gap: 6px; color: var(--fr-muted); font: 0.9em / 1.35 var(--fr-sans); }
  .verdict.verified { color: var(--fr-accent); }
  .verdict.doubtful { color: var(--fr-caution); }
`;
