import { applyTheme } from '../state/preferences.ts';
import { Reader } from '../state/reader.ts';
import { App } from './app.ts';

applyTheme();
const reader = new Reader();
const app = Object.assign(new App(), { reader, state: reader.state });
reader.subscribe((state) => Object.assign(app, { state }));
document.querySelector('.unserved')?.replaceWith(app);

// The address is used once. Left in place, a reload would bring back a deleted document.
const address = new URL(location.href);
const pdf = address.searchParams.get('pdf');
if (pdf) {
  address.searchParams.delete('pdf');
  history.replaceState(history.state, '', address);
  void reader.openUrl(pdf);
}

// A provider's sign-in returns here with a code, and changes the settings once they have loaded.
if (address.searchParams.has('code')) {
  const unsubscribe = reader.subscribe(async ({ ready }) => {
    if (!ready) return;
    unsubscribe();
    const { finishSignIn } = await import('../state/sign-in.ts');
    await finishSignIn(reader);
  });
}
