/** What a site's owner may set. All of it is public, so none of it can be a secret. */
export interface WidgetSettings {
  /** The address of the folder that `flowreader-site` indexed. */
  readonly site?: string | undefined;
  /** The address of a PDF to ask instead. */
  readonly pdf?: string | undefined;
  /** The words on the launcher and at the top of the panel. */
  readonly label?: string | undefined;
  /** The owner's OpenAI-compatible proxy, and the model to ask it for. */
  readonly endpoint?: string | undefined;
  readonly model?: string | undefined;
  /** Whether visitors may have answers written with a key of their own. */
  readonly visitorKeys?: boolean | undefined;
}

/** What `flowreader-site` writes at the top of `widget.js`. */
export interface ScriptSettings {
  readonly launcher: boolean;
  readonly defaults: WidgetSettings;
}
