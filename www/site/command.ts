// What the package's two commands share. Both are bundled into pkg/bin/.

import { fileURLToPath } from 'node:url';
import { diagnose, Failure } from '../base/failure.ts';

/** A file of the package, by its path under pkg/. */
export function packaged(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

/** Text from files and their names, with nothing that a terminal would obey. */
export function inert(text: string): string {
  return text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

/** What went wrong, in a sentence or two. */
export function explain(thrown: unknown): string {
  if (thrown instanceof Error && !(thrown instanceof Failure)) return inert(thrown.message);
  const { message, hint } = diagnose(thrown);
  return inert(hint ? `${message} ${hint}` : message);
}

/** Runs a command, which exits with 1 and the reason if it fails. */
export async function run(command: () => Promise<void>): Promise<void> {
  try {
    await command();
  } catch (thrown) {
    console.error(`error: ${explain(thrown)}`);
    process.exit(1);
  }
}
