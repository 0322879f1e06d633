/// <reference path="lucide.d.ts" />

import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import type { IconNode } from 'lucide';
import createElement from 'lucide/dist/esm/createElement.mjs';

type ButtonState = Partial<Record<'pressed' | 'expanded' | 'disabled', boolean>>;

/** A decorative icon. Whatever holds it carries the label. */
export function icon(shape: IconNode): TemplateResult {
  const attributes = { class: 'icon', 'aria-hidden': 'true', 'stroke-width': 1.8 };
  return html`${guard([shape], () => createElement(shape, attributes))}`;
}

/** A button that shows only an icon. `pressed` makes it a toggle. */
export function iconButton(
  shape: IconNode,
  label: string,
  action: () => unknown,
  { pressed, expanded, disabled }: ButtonState = {},
): TemplateResult {
  return html`<button type="button" class="quiet square" title=${label} aria-label=${label}
    aria-pressed=${ifDefined(pressed)} aria-expanded=${ifDefined(expanded)}
    ?disabled=${disabled} @click=${action}>${icon(shape)}</button>`;
}
