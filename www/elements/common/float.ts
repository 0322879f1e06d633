import {
  autoUpdate,
  computePosition,
  flip,
  offset,
  type Placement,
  type ReferenceElement,
  shift,
} from '@floating-ui/dom';
import { css } from 'lit';
import { raised } from '../../styles/mixins.ts';

/** The look of a popover that `float` places. */
export const floating = css`
  [popover] { ${raised} inset: auto; margin: 0; padding: 5px; color: var(--fr-text); }
`;

/** Keeps a popover beside its anchor and on the screen, until the returned function is called. */
export function float(
  anchor: ReferenceElement,
  popover: HTMLElement,
  placement: Placement,
): () => void {
  const middleware = [offset(6), flip({ padding: 8 }), shift({ padding: 8, crossAxis: true })];
  return autoUpdate(anchor, popover, async () => {
    const options = { strategy: 'fixed', placement, middleware } as const;
    const { x, y } = await computePosition(anchor, popover, options);
    Object.assign(popover.style, { left: `${x}px`, top: `${y}px` });
  });
}
