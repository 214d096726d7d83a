const LAST_ITEMS = 8;

/** The first `count` items, and the last few. That is where words are written by hand: `f{1..999} ~`. */
export function endsOf<Item>(items: Item[], count: number): Item[];
export function endsOf<Item>(items: readonly Item[], count: number): readonly Item[];
export function endsOf<Item>(items: readonly Item[], count: number): readonly Item[] {
  return items.length <= count + LAST_ITEMS ? items : [...items.slice(0, count), ...items.slice(-LAST_ITEMS)];
}
