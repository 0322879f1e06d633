// What `flowreader-site` writes in a site. Only `site.json` and `widget.js` keep their names from
// one deployment to the next; every other file is named after its content.

/** The folder, under the site's own. */
export const FOLDER = 'flowreader';
export const POINTER = 'site.json';
/** Covers this layout and what the WASM modules export. The index's format is theirs to check. */
export const VERSION = 2;

/** The content of `site.json`. */
export interface Pointer {
  readonly flowreader: number;
  /** The folder of the scripts and WASM modules. */
  readonly code: string;
  /** The first file to read in `index/`. */
  readonly manifest: string;
}
