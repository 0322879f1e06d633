// Where the app's own files are. The build puts all scripts in one folder under the site's root.

/** A script or WASM module of this release. */
export function codeUrl(name: string): URL {
  return new URL(name, import.meta.url);
}

/** A file of the site, by its path from the root. */
export function siteUrl(path: string): URL {
  return codeUrl(`../${path}`);
}
