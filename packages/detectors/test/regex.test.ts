import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { needs } from "../../../test/support/programs.js";
import { bracket } from "../src/shared/regex/bracket.js";
import { compile } from "../src/shared/regex/matcher.js";
import { basicPatterns, patterns, seed, texts } from "./patterns.js";

const matches = (text, line, more = {}, left = 1e8) =>
  compile({ text, syntax: "extended", ...more }, { left })?.test(line);
const env = { PATH: process.env.PATH, LC_ALL: "C.UTF-8" };

test.for([
  ["aabaac", "aabaabaac", true],
  ["aab", "aaa", false],
  ["", "", true],
  ["a.c", "xabcx", true],
  ["^b", "ab", false],
  ["a$", "ab", false],
  ["a{2,3}b", "ab", false],
  ["a{,2}b", "b", true],
  ["a)", "a)", true],
  ["a|", "z", true],
  ["[]a]b", "]b", true],
  ["[a\\]", "\\", true],
  ["\\d", "d", true],
  ["\\bab\\b", "cab", false],
  ["^.$", "😀", true],
  ["(a)\\1|b", "b", true],
  ["\\d+(?:x|y)", "12y", true, { syntax: "perl" }],
  ["[\\w.]x", "ax", true, { syntax: "perl" }],
  ["a|b", "a", false, { syntax: "basic" }],
  ["a\\|b", "a", true, { syntax: "basic" }],
  ["a.c", "abc", false, { syntax: "fixed" }],
  ["a|ab", "ab", true, { whole: "line" }],
  ["ab", "abc ab_", false, { whole: "word" }],
  ["é[a-c]", "ÉB", true, { ignoreCase: true }],
])("%s on %s is %s", ([pattern, line, expected, more]) => {
  expect(matches(pattern, line, more)).toBe(expected);
});

test.for([
  "*a",
  "a|+b",
  "(a",
  "a{",
  "a{}",
  "a{2,1}",
  "a{32768}",
  "a\\",
  "^*",
  "[a",
  "[z-a]",
  "[a-c-e]",
  "[[:x:]]",
  "\\1",
])("%s is invalid", (pattern) => expect(matches(pattern, "a")).toBeUndefined());

test("a pattern that makes other matchers backtrack costs about one unit a character", () => {
  const line = `${"a".repeat(1 << 20)}!`;
  expect(matches("(a+)+$", line, {}, line.length + 10_000)).toBe(false);
});

test("a pattern with too many states, steps or levels gets no answer", () => {
  const noise = fc.sample(fc.constantFrom("a", "b"), { seed, numRuns: 50_000 }).join("");
  expect(matches("a.{40}c", noise, {}, 1e6)).toBeUndefined();
  expect(matches("((a{999}){999}){999}", "a")).toBeUndefined();
  expect(matches("(".repeat(50_000), "a")).toBeUndefined();
  expect(matches(`a${"*".repeat(50_000)}`, "a")).toBeUndefined();
});

test.for([
  ["job.sh", "[j]ob.sh"],
  ["[v]ite|webpack", "[v]ite|[w]ebpack"],
  ["(vite|next).*", "([v]ite|[n]ext).*"],
  ["--port=1", "--[p]ort=1"],
  ["x?run", "x?[r]un"],
])("%s is bracketed as %s", ([text, expected]) => {
  expect(bracket({ text, syntax: "extended" })).toBe(expected);
});

test("extended patterns agree with glibc, through bash's =~", (context) => {
  needs(context, "bash");
  const cases = fc.sample(fc.tuple(patterns, texts, fc.boolean()), { seed, numRuns: 5000 });
  const script = `while IFS= read -r p && IFS= read -r t && read -r o; do shopt "$o" nocasematch; [[ $t =~ $p ]]; echo $?; done`;
  const input = cases.map(([pattern, line, fold]) => `${pattern}\n${line}\n${fold ? "-s" : "-u"}\n`).join("");
  const real = spawnSync("bash", ["--norc", "-c", script], { input, env, encoding: "utf8" }).stdout.split("\n");
  const wrong = cases.filter(
    ([pattern, line, ignoreCase], n) => matches(pattern, line, { ignoreCase }) !== [true, false, undefined][real[n]],
  );
  expect(wrong).toEqual([]);
  expect(real.filter((status) => status === "0").length).toBeGreaterThan(300);
});

test("basic patterns that are read at all agree with grep", (context) => {
  needs(context, "bash");
  const lines = fc.sample(texts, { seed, numRuns: 60 });
  let read = 0;
  for (const pattern of fc.sample(basicPatterns, { seed, numRuns: 200 })) {
    if (matches(pattern, "", { syntax: "basic" }) === undefined) continue;
    const real = spawnSync("grep", ["-e", pattern], { input: `${lines.join("\n")}\n`, env, encoding: "utf8" });
    if (real.status === 2) continue;
    read++;
    expect(
      lines.filter((line) => matches(pattern, line, { syntax: "basic" })),
      pattern,
    ).toEqual(real.stdout.split("\n").slice(0, -1));
  }
  expect(read).toBeGreaterThan(170);
});
