// Seeded damage. `FUZZ_SECONDS` makes a fuzz test run that long, and `FUZZ_SEED` moves its start.

const pick = (random, items) => items[random(items.length)];

/** For each case, its seed and a function that gives whole numbers below its argument. */
export function* cases(count) {
  const first = Number(process.env.FUZZ_SEED ?? 0);
  const end = Date.now() + 1000 * Number(process.env.FUZZ_SECONDS ?? 0);
  for (let seed = first; seed < first + count || Date.now() < end; seed++) {
    let state = BigInt(seed);
    const random = (below) => {
      state = BigInt.asUintN(64, state * 0x5851f42d4c957f2dn + 0x14057b7ef767814fn);
      return Number(state >> 33n) % below;
    };
    random(1);
    yield { seed, random };
  }
}

/** A copy that is cut short, has lost a stretch, or has other bytes or digits here and there. */
export function damagedBytes(bytes, random) {
  const copy = Buffer.from(bytes);
  const at = random(copy.length);
  const kind = pick(random, ['cut', 'gap', 'bytes', 'digits']);
  if (kind === 'cut') return copy.subarray(0, at);
  if (kind === 'gap') return Buffer.concat([copy.subarray(0, at), copy.subarray(at + random(999))]);
  for (let left = 1 << random(9); left > 0; left--) {
    const start = random(copy.length);
    const digit = copy.subarray(start).findIndex((byte) => byte >= 48 && byte <= 57);
    if (kind === 'digits' && digit >= 0) copy[start + digit] = 48 + random(10);
    else copy[start] = random(256);
  }
  return copy;
}

const NUMBERS = [0, 1, -1, 0.5, 7, 99_999, 2 ** 32 - 1, 2 ** 53, 1e38, 1e308];
const STRINGS = ['', '\ud800', '__proto__', '<img src=x onerror=alert(1)>', 'x'.repeat(9999)];

/** A copy of JSON with one value removed, or replaced by an odd one or by another of its own. */
export function damagedJson(json, random) {
  const copy = structuredClone(json);
  // Each name of a field is as likely as the next, however often it occurs.
  const byName = new Map();
  const visit = (holder, name) => {
    for (const [key, value] of Object.entries(holder)) {
      const field = Array.isArray(holder) ? `${name}[]` : key;
      byName.set(field, [...(byName.get(field) ?? []), [holder, key]]);
      if (value instanceof Object) visit(value, field);
    }
  };
  visit(copy);
  const fields = [...byName.values()];
  const peers = pick(random, fields);
  const [holder, key] = pick(random, peers);
  const from = ([other, name]) => structuredClone(other[name]);
  holder[key] = pick(random, [
    () => ({ number: pick(random, NUMBERS), string: pick(random, STRINGS) })[typeof holder[key]],
    () => pick(random, [undefined, null, true, [], {}, ...NUMBERS, ...STRINGS]),
    () => from(pick(random, peers)),
    () => (Array.isArray(holder[key]) ? holder[key].slice(1) : from(pick(random, fields.flat()))),
  ])();
  return copy;
}
