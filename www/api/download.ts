import { failure } from '../base/failure.ts';

/** Rejects with a `Failure` that names the file, or with the signal's reason. */
export async function download(url: URL, init: RequestInit = {}): Promise<Uint8Array<ArrayBuffer>> {
  let status: number;
  try {
    const response = await fetch(url, init);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    status = response.status;
  } catch {
    init.signal?.throwIfAborted();
    throw failure('io', `${url.pathname} could not be fetched.`, 'Check the connection.');
  }
  throw failure('io', `${url.pathname} could not be fetched (status ${status}).`);
}
