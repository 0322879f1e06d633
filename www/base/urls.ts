// Where the app's own files are. The build puts all scripts in one folder under the site's root.

/** A script or WASM module of this release. */
export function codeUrl(name: string): URL {
  return new URL(name, import.meta.url);
}

/** A file of the site, by its path from the root. */
export function siteUrl(path: string): URL {
  return codeUrl(`../${path}`);
}

/** Reads a parameter of the page's address and removes it, so that a reload does not repeat it. */
export function takeParameter(name: string): string | null {
  const address = new URL(location.href);
  const value = address.searchParams.get(name);
  address.searchParams.delete(name);
  if (value !== null) history.replaceState(history.state, '', address);
  return value;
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
