/** The build writes this module, since the models' files are named after their content. */
declare module 'model-files' {
  /** Each manifest, by its path. */
  export const manifests: Readonly<Record<string, object>>;
  /** The address of each piece, by its path, as a literal `new URL(…)`. */
  export function pieces(): Record<string, URL>;
}
