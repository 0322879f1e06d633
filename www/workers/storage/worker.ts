// Work on whole files that would hold up the page: naming them, and packing the library.

import { readArchive, writeArchive } from '../../storage/archive.ts';
import { identify } from '../../storage/identify.ts';
import { serve } from '../rpc.ts';

const api = { identify, readArchive, writeArchive };

export type StorageApi = typeof api;

serve(api);
