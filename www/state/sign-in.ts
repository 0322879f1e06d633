// OpenRouter's sign-in: the tab leaves for its site, and comes back with a code to trade for a key.

import type { Provider, SignIn } from '#wasm';
import { diagnose, failure } from '../base/failure.ts';
import { keys } from '../provider/keys.ts';
import { providers } from '../provider/remote.ts';
import { readItem, writeItem } from '../storage/items.ts';
import { APP_NAME } from '../storage/schema.ts';
import type { Reader } from './reader.ts';

const ITEM = `${APP_NAME} sign-in`;

interface Begun {
  readonly sign_in: SignIn;
  readonly provider: Provider;
}

/** Leaves the page. */
export async function beginSignIn(provider: Provider): Promise<void> {
  const callback = location.origin + location.pathname;
  const sign_in = await providers.call('beginSignIn', { base_url: provider.base_url, callback });
  if (!writeItem('sessionStorage', ITEM, { sign_in, provider } satisfies Begun)) {
    throw failure('storage', 'Signing in needs storage, which is blocked.', 'Paste a key instead.');
  }
  location.assign(sign_in.url);
}

/** Finishes a sign-in that this tab began. Any other `?code=` is dropped unused. */
export async function finishSignIn(reader: Reader, code: string): Promise<void> {
  const begun = readItem<Begun>('sessionStorage', ITEM);
  writeItem('sessionStorage', ITEM, null);
  if (!begun) return;

  try {
    const secret = await providers.call('finishSignIn', { sign_in: begun.sign_in, code });
    // Changing nothing waits for the stored settings.
    await reader.configure({});
    const { config, remember_keys } = reader.state.settings;
    keys.set(begun.provider, secret, remember_keys);
    await reader.configure({ config: { ...config, provider: begun.provider } });
    const next = begun.provider.model ? '' : ' Choose a model in the settings.';
    reader.notify(`You are signed in to OpenRouter.${next}`);
  } catch (thrown) {
    const { message, hint } = diagnose(thrown);
    reader.notify(message, 'error', hint);
  }
}
