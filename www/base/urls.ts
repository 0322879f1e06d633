// Where the app's own files are. The build puts all scripts in one folder under the site's root.

/** A script or WASM module of this release. */
export function codeUrl(name: string): URL {
  return new URL(name, import.meta.url);
}

/** A file of the site, by its path from the root. */
export function siteUrl(path: string): URL {
  return codeUrl(`../${path}`);
}

/** What a file at this address is called. */
export function fileName({ pathname, host }: URL): string {
  const name = pathname.split('/').findLast(Boolean) ?? host;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
