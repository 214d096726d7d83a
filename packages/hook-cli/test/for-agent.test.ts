import { expect, test } from "vitest";
import { crashesToTell, crashNotice } from "../src/output/for-agent.js";

const failures = (detector, count) => Array.from({ length: count }, (_, at) => ({ detector, message: `no ${at}` }));

test("five failures of a detector are told, and then how many there were", () => {
  const told = crashesToTell([...failures("a", 8), ...failures("b", 5)]);
  expect(told.slice(0, -1)).toEqual([...failures("a", 5), ...failures("b", 5)]);
  expect(crashNotice(told.at(-1), false)).toBe("the detector a failed (8 times in all); allowing the command");
});
