import { expect, test } from "vitest";
import { analyze } from "../src/index.js";

test.each([
  ["zsh", ["a"], "caller"],
  ["bash", ["a", "2"], "discarded"],
])("in %s, a number straight before &> is read as the shell reads it", (shell, words, stdout) => {
  const [call] = analyze("a 2&>/dev/null", { shell }).invocations;
  expect(call.argv.map(({ text }) => text)).toEqual(words);
  expect([call.stdout.kind, call.stderr.kind]).toEqual([stdout, "discarded"]);
});

test.each(["ls >f 2>>f", "ls 2>>f >f", "ls 2>f >>f", "ls >f 2>f"])(
  "after %s, one stream may have overwritten the other",
  (source) => {
    const [write] = analyze(source, { cwd: "/a" }).writes;
    expect(write.content.pieces.map(({ kind }) => kind)).toEqual(["changed"]);
  },
);
