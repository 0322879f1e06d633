// Work on whole files that would hold up the page: naming them, and packing the library.

import { serve } from '../base/rpc.ts';
import { readArchive, writeArchive } from './archive.ts';
import { identify } from './identify.ts';
import { fileOf, type Original } from './original.ts';

const api = {
  identify: async (original: Original) => identify(await fileOf(original)),
  readArchive,
  writeArchive,
};

export type StorageApi = typeof api;

serve(api);
