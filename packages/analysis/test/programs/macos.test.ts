// Which options the tools of macOS have, by Apple's manual pages and source.
import { expect, test } from "vitest";
import { readingIn, said } from "./said.js";

const foreignTo = (command) => ["darwin", "linux"].filter((platform) => readingIn(command, platform).foreign);

test.each([
  "sed --expression=p f",
  "sed --file=s f",
  "grep --group-separator=x a f",
  "uniq -w 3 f",
  "uniq --group f",
  "diff -Z a b",
  "diff --from-file=a b",
  "mkdir --parents d",
  "touch --no-create a",
  "env --unset=A",
  "xargs --open-tty",
  "pgrep -s 1 a",
])("%s is GNU's alone", (command) => expect(foreignTo(command)).toEqual(["darwin"]));

test.each(["diff -A patience a b", "du -C d", "rm -W a", "chmod -N a"])("%s is macOS's alone", (command) =>
  expect(foreignTo(command)).toEqual(["linux"]),
);

test.each(["uniq --count -D f", "diff -ruN --color a b", "mkdir -pv -m 700 d", "env -i -C d -u A", "genv --unset=A"])(
  "%s suits both",
  (command) => {
    expect(foreignTo(command)).toEqual([]);
    expect(readingIn(command, "darwin").understood).toBe(true);
  },
);

test.each([
  ["sed -e p -e 'w o' f", "read f; write o"],
  ["sed -f s f", said("sed -f s f")],
  ["grep --context a f", "read f"],
  ["grep -C 3 a f", "read f"],
  ["diff -A patience a b", "read all a; read all b"],
  ["rm -W a", expect.stringContaining("unknown")],
  ["chmod -N a", "unknown"],
])("on macOS, %s", (command, expected) => expect(said(command, "darwin")).toEqual(expected));
