import { takeParameter } from '../base/urls.ts';
import { followPreferences } from '../state/preferences.ts';
import { Reader } from '../state/reader.ts';
import { App } from './app.ts';

const reader = new Reader();
const app = Object.assign(new App(), { reader, state: reader.state });
reader.subscribe((state) => Object.assign(app, { state }));
followPreferences(() => Object.assign(app, { state: { ...reader.state } }));
document.querySelector('.unserved')?.replaceWith(app);

// Left in the address, it would bring back a deleted document on a reload.
const pdf = takeParameter('pdf');
if (pdf) void reader.openUrl(pdf);

// A provider's sign-in returns here with a code.
const code = takeParameter('code');
if (code !== null) {
  void import('../state/sign-in.ts').then(({ finishSignIn }) => finishSignIn(reader, code));
}
