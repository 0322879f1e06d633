// Small values in web storage, which may be blocked or full.

export type Area = 'sessionStorage' | 'localStorage';

export function readItem<Value>(area: Area, name: string): Value | null {
  try {
    return JSON.parse(globalThis[area].getItem(name) ?? 'null');
  } catch {
    return null;
  }
}

/** Null removes the item. False if storage refused. */
export function writeItem(area: Area, name: string, value: unknown): boolean {
  try {
    if (value === null) globalThis[area].removeItem(name);
    else globalThis[area].setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
