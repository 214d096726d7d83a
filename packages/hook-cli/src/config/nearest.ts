const LONGEST_NAME = 64;

/** The number of characters to insert, remove or replace. */
function distance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let at = 0; at < from.length; at++) {
    const next = [at + 1];
    for (let column = 0; column < to.length; column++) {
      const replaced = (row[column] ?? 0) + (from[at] === to[column] ? 0 : 1);
      next.push(Math.min(replaced, (row[column + 1] ?? 0) + 1, (next[column] ?? 0) + 1));
    }
    row = next;
  }
  return row[to.length] ?? 0;
}

/** The name that was most likely meant. One that holds the given text, or is held by it, comes first. */
export function nearest(given: string, names: readonly string[]): string | undefined {
  const wanted = given.slice(0, LONGEST_NAME).toLowerCase();
  const overlaps = (name: string): boolean => wanted.length > 2 && (name.includes(wanted) || wanted.includes(name));
  const cost = (name: string): number => distance(wanted, name) - (overlaps(name) ? LONGEST_NAME : 0);
  return names.toSorted((left, right) => cost(left.toLowerCase()) - cost(right.toLowerCase()))[0];
}
