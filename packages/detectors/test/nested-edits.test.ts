// Edits to code that stands inside other code.
import { expect, test } from "vitest";
import { check } from "../src/index.js";
import { repair } from "../src/internal.js";

test("a price between backticks in prose is kept as text along with them", async () => {
  const { crashes, findings } = await check('git commit -m "tried `echo "it costs $4 more"` today"');
  expect(crashes).toEqual([]);
  expect(findings.map(({ detector }) => detector)).toContain("prose-substitution");
});

test("a word of prose with both is no crash", async () => {
  expect((await check('"tried `"s $4 m"`"')).crashes).toEqual([]);
});

test("no repair turns an error in a string of code into one in the command", async () => {
  const source = "eval ([$e\ndo";
  const options = { shell: "zsh", cwd: "/a" };
  const result = await check(source, options);
  expect(result.findings.some(({ edits }) => edits)).toBe(true);
  expect(await repair(source, result, options)).toBeUndefined();
});
