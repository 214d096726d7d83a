import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated, shellProgram, shellText } from "../../testing/src/arbitraries/index.js";
import { parse } from "../src/index.js";
import { parseLean } from "../src/internal.js";

const spelledOut = (result) =>
  JSON.parse(JSON.stringify(result, (_, value) => (value?.kind === "word" ? { ...value, parts: value.parts } : value)));

test.each(["bash", "zsh"])("in %s, a lean tree reads as the usual one does", (shell) => {
  const holds = (source) => {
    expect(spelledOut(parseLean(source, { shell }))).toEqual(spelledOut(parse(source, { shell })));
  };
  fc.assert(fc.property(fc.oneof(shellProgram(), mutated(shellProgram()), shellText()), holds), {
    seed: 1,
    numRuns: 1000,
  });
});

test.each(["bash", "zsh"])("in %s, the usual tree of a long text is plain data that shares no list", (shell) => {
  const [one, other] = parse("git status\n".repeat(2000), { shell }).script.statements.slice(-2);
  expect(structuredClone(one)).toStrictEqual(one);
  expect(one.redirects).not.toBe(other.redirects);
});
