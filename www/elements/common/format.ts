export { count, percent } from '../../base/words.ts';

const BYTE_UNITS = ['kB', 'MB', 'GB', 'TB'];

export function bytes(amount: number): string {
  const power = Math.max(1, Math.min(BYTE_UNITS.length, Math.floor(Math.log10(amount) / 3)));
  const value = amount / 1000 ** power;
  return `${value.toFixed(value < 10 && power > 1 ? 1 : 0)} ${BYTE_UNITS[power - 1]}`;
}

/** A file's name without its `.pdf`. */
export function stem(name: string): string {
  return name.replace(/(?<=.)\.pdf$/i, '');
}

/** What to tell the user of anything that was thrown. */
export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
