// Errors that can be shown to the user as they are, on either side of a worker's boundary.

import type { Code, Diagnostic } from '#wasm';

export class Failure extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

export function failure(code: Code, message: string, hint?: string): Failure {
  return new Failure({ code, message, hint, page: undefined });
}

/** What anything thrown means. What is neither ours nor an abort counts as a crash. */
export function diagnose(thrown: unknown): Diagnostic {
  if (thrown instanceof DOMException && thrown.name === 'AbortError') {
    return failure('cancelled', 'It was stopped.').diagnostic;
  }
  if (thrown instanceof Error) {
    if ('diagnostic' in thrown) return thrown.diagnostic as Diagnostic;
  } else if (thrown instanceof Object && 'code' in thrown && 'message' in thrown) {
    return thrown as Diagnostic;
  }
  return failure('crashed', `The work stopped unexpectedly (${thrown}).`).diagnostic;
}

/** The bytes of a file or a stored value. */
export async function bytesOf(blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    const hint = 'It may have been moved or changed. Add it again.';
    throw failure('io', 'The browser could not read the file.', hint);
  }
}
