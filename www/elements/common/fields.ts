/** A touch screen does not count its taps, so a second within this time makes a double one. */
export const DOUBLE_TAP_MS = 400;

/** Runs a handler with the value of the field that changed. */
export const withValue = (handle: (value: string) => void) => (event: Event) =>
  handle((event.target as HTMLInputElement).value.trim());

export const withChecked = (handle: (checked: boolean) => void) => (event: Event) =>
  handle((event.target as HTMLInputElement).checked);

/** Whether an event comes from a field that takes text. */
export function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  return isField && !['checkbox', 'radio'].includes(target.type);
}
