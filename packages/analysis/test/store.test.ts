import fc from "fast-check";
import { expect, test } from "vitest";
import { Store } from "../src/state/store.js";

const KEYS = Array.from({ length: 300 }, (_, index) => `k${index}`);
const step = fc.record({
  back: fc.nat(3),
  key: fc.oneof(fc.constantFrom(...KEYS.slice(0, 3)), fc.constantFrom(...KEYS)),
  value: fc.option(fc.nat(3), { nil: undefined }),
  comparedWith: fc.option(fc.nat(), { nil: undefined, freq: 2 }),
});

test("every version of a store holds what a copied map would, whenever versions are compared", () => {
  const holds = (steps) => {
    const versions = [{ store: Store.create(), map: new Map() }];
    for (const { back, key, value, comparedWith } of steps) {
      const from = versions[Math.max(0, versions.length - 1 - back)];
      const made = { store: from.store.set(key, value), map: new Map(from.map).set(key, value) };
      versions.push(made);
      if (comparedWith === undefined || comparedWith % 8 > 0) continue;
      const other = versions[comparedWith % versions.length];
      const differing = KEYS.filter((each) => made.map.get(each) !== other.map.get(each));
      expect(made.store.differences(other.store).sort()).toEqual(differing.sort());
    }
    for (const { store, map } of versions) expect(KEYS.filter((key) => store.get(key) !== map.get(key))).toEqual([]);
  };
  fc.assert(fc.property(fc.array(step, { minLength: 200, maxLength: 600 }), holds), { seed: 1, numRuns: 30 });
});
