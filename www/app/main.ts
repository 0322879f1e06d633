import { Reader } from '../state/reader.ts';
import { App } from './app.ts';
import { applyTheme } from './preferences.ts';

applyTheme();
const reader = new Reader();
document.querySelector('.unserved')?.replaceWith(Object.assign(new App(), { reader }));

// The address is used once. Left in place, a reload would bring back a deleted document.
const address = new URL(location.href);
const pdf = address.searchParams.get('pdf');
if (pdf) {
  address.searchParams.delete('pdf');
  history.replaceState(history.state, '', address);
  void reader.openUrl(pdf);
}
