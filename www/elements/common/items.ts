// The menu items that documents, conversations, grids and notes have in common.

import { Pencil, Trash2 } from 'lucide';
import type { Reader } from '../../state/reader.ts';
import { type Prompt, prompt } from './dialog.ts';
import { reason } from './format.ts';
import { type MenuItem, menuItem } from './menu.ts';

export function reporting(reader: Reader, action: () => Promise<void>) {
  return () => action().catch((error) => reader.notify(reason(error), 'error'));
}

export function renameItem(
  what: string,
  field: Prompt['field'],
  rename: (chosen: string) => unknown,
) {
  return menuItem(Pencil, 'Rename', async () => {
    const chosen = await prompt({ title: `Rename the ${what}`, action: 'Rename', field });
    if (chosen) rename(chosen);
  });
}

export function deleteItem(action: () => unknown): MenuItem {
  return { icon: Trash2, label: 'Delete', danger: true, action };
}
