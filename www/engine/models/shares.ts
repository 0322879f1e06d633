/** Deals the items into at most `count` shares of about equal cost, none of them empty. */
export function shares<Item>(
  items: readonly Item[],
  count: number,
  cost: (item: Item) => number,
): Item[][] {
  const dealt = Array.from({ length: count }, () => ({ items: [] as Item[], cost: 0 }));
  for (const item of items.toSorted((a, b) => cost(b) - cost(a))) {
    const lightest = dealt.reduce((a, b) => (b.cost < a.cost ? b : a));
    lightest.items.push(item);
    lightest.cost += cost(item);
  }
  return dealt.map(({ items }) => items).filter(({ length }) => length > 0);
}
