// Searches for short commands that take long: the slowest so far are mutated again and again.

const KEPT = 40;
const SHOWN = 8;
/** The search is for work that multiplies. Work in proportion to the length is the scaling benchmark's. */
const LONGEST = 1000;

interface Timed {
  readonly source: string;
  readonly milliseconds: number;
}

export interface Search {
  readonly runs: number;
  fresh(): string;
  mutated(pool: readonly string[]): string;
  check(source: string): Promise<unknown>;
}

async function timeOf(source: string, { check }: Search): Promise<number> {
  const start = performance.now();
  await check(source);
  return performance.now() - start;
}

export async function findSlowest(search: Search): Promise<void> {
  let slowest: Timed[] = [];
  for (let run = 0; run < search.runs; run++) {
    const breeds = slowest.length === KEPT && run % 50 === 0;
    const source = breeds ? search.mutated(slowest.map((each) => each.source)) : search.fresh();
    const least = slowest[KEPT - 1]?.milliseconds ?? 0;
    if (source.length > LONGEST || slowest.some((each) => each.source === source)) continue;
    const first = await timeOf(source, search);
    if (first <= least) continue;
    // A collection of garbage may have fallen into the first.
    const milliseconds = Math.min(first, await timeOf(source, search));
    slowest = [...slowest, { source, milliseconds }].sort((one, other) => other.milliseconds - one.milliseconds);
    slowest = slowest.slice(0, KEPT);
  }
  for (const { source, milliseconds } of slowest.slice(0, SHOWN))
    console.log(`${milliseconds.toFixed(0)} ms: ${JSON.stringify(source)}`);
}
