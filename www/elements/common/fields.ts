/** Runs a handler with the value of the field that changed. */
export const withValue = (handle: (value: string) => void) => (event: Event) =>
  handle((event.target as HTMLInputElement).value.trim());

export const withChecked = (handle: (checked: boolean) => void) => (event: Event) =>
  handle((event.target as HTMLInputElement).checked);
