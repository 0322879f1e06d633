// `widget.js`: defines `<flow-reader>` for the site that it is in, and adds one to the page.

import { fetchPointer } from '../api/pointer.ts';
import { FlowReaderElement } from './element.ts';
import type { ScriptSettings } from './settings.ts';

declare const SETTINGS: ScriptSettings;

const folder = new URL('.', import.meta.url);
let attempts = 0;

class SiteReader extends FlowReaderElement {
  protected readonly defaults = { ...SETTINGS.defaults, site: new URL('..', folder).href };

  /** The panel is looked up now, since the page may be older than the deployment. */
  protected async loadPanel(): Promise<unknown> {
    const { code } = await fetchPointer(folder);
    // A browser never tries again an address that failed to import.
    const retry = attempts++ > 0 ? `?${attempts}` : '';
    return import(new URL(`${code}/panel.js${retry}`, folder).href);
  }
}

if (!customElements.get('flow-reader')) {
  customElements.define('flow-reader', SiteReader);
  const reader = document.createElement('flow-reader');
  const place = () => {
    const isOnlyLauncher = !document.querySelector('flow-reader:not([inline])');
    if (SETTINGS.launcher && isOnlyLauncher) document.body?.append(reader);
  };
  if (document.readyState === 'loading') addEventListener('DOMContentLoaded', place);
  else place();
  // Some routers replace the whole body.
  new MutationObserver(place).observe(document.documentElement, { childList: true });
}
