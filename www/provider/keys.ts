// The keys of this copy of the app.

import { KEYS_ITEM } from '../storage/schema.ts';
import { Keyring } from './keyring.ts';

export const keys = new Keyring(KEYS_ITEM);
