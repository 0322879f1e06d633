import { html } from 'lit';
import { Minus, Plus } from 'lucide';
import type { Zoom } from '../../state/preferences.ts';
import { percent } from '../common/format.ts';
import { iconButton } from '../common/icon.ts';
import { menuItem } from '../common/menu.ts';
import type { Camera } from './camera.ts';

const CHOICES: readonly [string, Zoom][] = [
  ['Automatic', 'auto'],
  ['Fit width', 'width'],
  ['Fit page', 'page'],
  ['100%', 1],
  ['150%', 1.5],
  ['200%', 2],
];

/** The menu has the buttons' steps too, for a toolbar that has no room for what is `roomy`. */
export function zoomTools(camera: Camera | undefined) {
  const [larger, smaller] = [() => camera?.stepZoom(1), () => camera?.stepZoom(-1)];
  const choices = CHOICES.map(([label, zoom]) => ({
    label,
    checked: camera?.zoom === zoom,
    action: () => camera?.zoomTo(zoom),
  }));
  const items = [menuItem(Plus, 'Larger', larger), menuItem(Minus, 'Smaller', smaller), ...choices];
  return html`
    <span class="roomy">${iconButton(Minus, 'Zoom out', smaller)}</span>
    <fr-menu label="Zoom" text=${percent(camera?.magnification ?? 1)} .items=${items}></fr-menu>
    <span class="roomy">${iconButton(Plus, 'Zoom in', larger)}</span>`;
}
