// What the widget keeps while a visitor moves from page to page. It ends with the tab.

const VERSION = 2;

export function recall<Value>(name: string): Value | undefined {
  try {
    const { version, value } = JSON.parse(sessionStorage.getItem(`flowreader.${name}`) ?? '{}');
    return version === VERSION ? value : undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    sessionStorage.setItem(`flowreader.${name}`, JSON.stringify({ version: VERSION, value }));
  } catch {
    // Storage is blocked or full, so the value lasts only as long as the page.
  }
}
