/** At most so many of a list, from its two ends. That is where words are written by hand: `f{1..999} ~`. */
export function endsOf<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items;
  const half = Math.ceil(most / 2);
  return [...items.slice(0, half), ...items.slice(items.length - (most - half))];
}
