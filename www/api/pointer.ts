import { failure } from '../base/failure.ts';
import { download } from './download.ts';
import { POINTER, type Pointer, VERSION } from './published.ts';

const NAME = /^[\w-]+(\.bin)?$/;

/** Asks the server what is deployed in a site's `flowreader/` folder now. */
export async function fetchPointer(folder: URL): Promise<Pointer> {
  const url = new URL(POINTER, folder);
  const text = new TextDecoder().decode(await download(url, { cache: 'no-cache' }));
  let pointer: Partial<Pointer> | null = null;
  try {
    pointer = JSON.parse(text);
  } catch {}
  const { flowreader = 0, code = '', manifest = '' } = pointer ?? {};
  if (flowreader > VERSION) {
    const message = 'The site index was written by a newer release.';
    throw failure('bad_stored_data', message, 'Reload the page.');
  }
  if (flowreader > 0 && flowreader < VERSION) {
    const message = 'The site index was written by an older release.';
    throw failure('bad_stored_data', message, 'Run flowreader-site on the built site again.');
  }
  if (flowreader !== VERSION || !NAME.test(code) || !NAME.test(manifest)) {
    const message = `${url.pathname} is damaged, or is not a site index.`;
    throw failure('bad_stored_data', message, 'Run flowreader-site on the built site.');
  }
  return { flowreader, code, manifest };
}
