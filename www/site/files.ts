// Finding and loading the files of a site.

import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import picomatch from 'picomatch';
import { FOLDER } from '../api/published.ts';
import { failure } from '../base/failure.ts';
import type { Options } from './options.ts';

const READABLE = /\.(x?html?|pdf)$/i;
const PICTURE = /\.(png|jpe?g|gif|webp|avif|svg)$/i;
/** The error page, and the lists and source listings that Sphinx generates. */
const GENERATED = [
  '404{.html,/index.html}',
  '**/{genindex,genindex-*,py-modindex}{.html,/index.html}',
  '**/_modules/**',
];

/** Paths under the site's folder, with `/` between names. */
export interface SiteFiles {
  readonly readable: string[];
  readonly pictures: string[];
}

export async function findFiles(
  { folder, include, exclude }: Options,
  warn: (path: string, thrown: unknown) => void,
): Promise<SiteFiles> {
  const paths: string[] = [];
  const walk = async (prefix: string, above: readonly string[]) => {
    const real = await realpath(join(folder, prefix));
    // A link to a folder that holds the site, or the link itself, would lead out or round forever.
    if (above.some((outer) => (outer + sep).startsWith(real.endsWith(sep) ? real : real + sep)))
      return;
    for (const entry of await readdir(real, { withFileTypes: true })) {
      const path = prefix + entry.name;
      if (entry.name.startsWith('.') || entry.name === 'node_modules' || path === FOLDER) continue;
      const target = entry.isSymbolicLink()
        ? await stat(join(folder, path)).catch(() => null)
        : entry;
      if (target?.isFile()) paths.push(path);
      else if (target?.isDirectory()) {
        await walk(`${path}/`, [...above, real]).catch((thrown) => warn(path, thrown));
      }
    }
  };
  await walk('', []);
  paths.sort();

  const isIncluded = include.length > 0 ? matcher(include) : () => true;
  const isExcluded = matcher([...GENERATED, ...exclude]);
  return {
    readable: paths.filter((path) => READABLE.test(path) && isIncluded(path) && !isExcluded(path)),
    pictures: paths.filter((path) => PICTURE.test(path)),
  };
}

/** `checkSize` throws for a file that is too large to load. */
export async function contentOf(file: string, checkSize: (bytes: number) => void) {
  const unreadable = ({ code }: NodeJS.ErrnoException): never => {
    throw failure('io', `It could not be read (${code}).`);
  };
  checkSize((await stat(file).catch(unreadable)).size);
  return readFile(file).catch(unreadable);
}

/** A pattern that matches a folder matches all that is in it. */
function matcher(patterns: readonly string[]): (path: string) => boolean {
  const bare = patterns.map((pattern) => pattern.replace(/^\.?\/|\/$/g, ''));
  return picomatch(bare.flatMap((pattern) => [pattern, `${pattern}/**`]));
}
