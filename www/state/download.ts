// Fetches a PDF by its address.

import { failure } from '../base/failure.ts';
import { metered } from '../base/metered.ts';
import { fileName } from '../base/urls.ts';

const SAVE_IT = 'Download the file, then add it here.';

/** The address as an absolute URL, if it is one that a PDF can be fetched from. */
export function parseAddress(address: string): URL {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : null;
  if (url?.protocol === 'https:' || url?.protocol === 'http:') return url;
  throw failure('bad_input', 'The address of a PDF must start with https:// or http://.');
}

/** `checkSize` throws for a file that is too large, which is then not fetched to its end. */
export async function download(
  url: URL,
  checkSize: (bytes: number) => Promise<void>,
): Promise<File> {
  const response = await request(url);
  if (!response.ok || !response.body) {
    const message = `${url.host} answered with status ${response.status} instead of the file.`;
    throw failure('network', message, 'Check the address.');
  }
  let size = Number(response.headers.get('content-length'));
  const onBytes = (received: number) => {
    size = Math.max(size, received);
    return checkSize(size);
  };
  try {
    return new File([await metered(response, onBytes)], fileName(url));
  } catch {
    // A body that was refused fails just as one that broke off does.
    await checkSize(size);
    throw failure('network', `The download from ${url.host} broke off.`, 'Try again.');
  }
}

async function request(url: URL): Promise<Response> {
  const isOurs = url.origin === location.origin;
  try {
    // Without consent, not even a redirect may lead to another origin.
    return await fetch(url, {
      mode: isOurs ? 'same-origin' : 'cors',
      referrerPolicy: 'no-referrer',
    });
  } catch {
    if (location.protocol === 'https:' && url.protocol === 'http:') {
      throw failure('network', 'A secure page cannot fetch a file over plain HTTP.', SAVE_IT);
    }
    if (!isOurs && (await answers(url))) {
      const message = `${url.host} does not let other sites read its files (CORS).`;
      throw failure('cors', message, SAVE_IT);
    }
    throw failure('network', `${url.host} could not be reached.`, 'Check the connection.');
  }
}

/** A browser reports a CORS refusal as a network failure; a request without CORS tells them apart. */
function answers(url: URL): Promise<boolean> {
  const probe = fetch(url, { method: 'HEAD', mode: 'no-cors', referrerPolicy: 'no-referrer' });
  return probe.then(
    () => true,
    () => false,
  );
}
