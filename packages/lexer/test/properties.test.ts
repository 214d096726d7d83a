import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated, shellProgram, shellRedirect, shellText, shellWord } from "../../testing/src/arbitraries/index.js";
import { parse, quote } from "../src/index.js";
import { checkInvariants } from "./support.js";

const runs = { seed: 1, numRuns: 1000 };

test("generated programs parse without an error", () => {
  const programs = fc.oneof(
    shellProgram(),
    shellRedirect(),
    shellWord().map((word) => `a ${word}`),
  );
  fc.assert(
    fc.property(programs, (source) => {
      expect(parse(source).errors).toEqual([]);
    }),
    runs,
  );
});

test.each([
  ["programs", shellProgram()],
  ["mutated programs", mutated(shellProgram())],
  [
    "any text",
    fc.oneof(shellText(), fc.string({ unit: fc.constantFrom(..."a \0\r\n\\'\"`$({<", "\ud800", "\udc00") })),
  ],
])("nothing throws, tokens tile and spans nest on %s", (_, sources) => {
  fc.assert(fc.property(sources, checkInvariants), runs);
});

test("a quoted text is one plain word, even as a command", () => {
  fc.assert(
    fc.property(shellText(), (text) => {
      const { statements } = parse(quote(text)).script;
      expect(statements).toMatchObject([{ kind: "simple", assignments: [], words: [{ kind: "word" }] }]);
      expect(statements[0].words[0].parts.map((part) => part.text ?? part.kind).join("")).toBe(text);
    }),
    runs,
  );
});

test.each([
  ["a/b.txt", "a/b.txt"],
  ["--a=b", "--a=b"],
  ["", "''"],
  ["if", "'if'"],
  ["a=b", "'a=b'"],
  ["=a", "'=a'"],
  ["~", "'~'"],
  ["it's", "'it'\\''s'"],
])("quote(%j)", (text, expected) => {
  expect(quote(text)).toBe(expected);
});
