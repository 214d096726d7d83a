import { describe, expect, test } from "vitest";
import { readingIn, said, shown } from "./said.js";

const holds = (command, expected) => expect(said(command)).toBe(expected);

describe("searching text", () => {
  test.each(["grep", "egrep", "fgrep", "zgrep", "ggrep"])("%s reads what follows its pattern", (program) => {
    holds(`${program} -n -A 2 -3 .env f`, "read f");
    expect(readingIn(`${program} a`).manner.asks).toBe(true);
  });

  test.each([
    ["grep -e a f g", "read f; read g"],
    ["grep -f p f", "read p; read f"],
    ["grep $words", "read ${words}"],
    ['grep "$pattern"', ""],
    ["grep -r a", "read inside ."],
    ["grep -R --include '*.c' a src", "read all src"],
    ["grep -d recurse a src", "read all src"],
    ["grep -d skip a src", "read src"],
    ["rg a", "read inside ."],
    ["echo a | rg a", ""],
    ["rg a < /dev/null", "read inside ."],
    ["rg --no-heading -t ts -e a src -", "read all src; read -"],
    ["rg --files src", ""],
    ["rg --pre x a f", "unknown; read all f"],
    ["RIPGREP_CONFIG_PATH=c rg a f", "unknown; read all f"],
    ["ag -C 2 a src", "read all src"],
    ["ag -C a src", "read all src"],
    ["ag -g a", ""],
    ["ack --match a src", "read all src"],
    ["ack -f src", ""],
  ])("%s", holds);
});

describe("find", () => {
  test.each([
    ["find . -type f -newermt 2020-01-01 -printf -delete", ""],
    ["find . -name -delete", ""],
    ["find -delete", "remove inside ."],
    ["find a -delete", "remove inside a; remove a"],
    ["find -L /opt b -name '*.o' -delete", "remove inside /opt; remove inside b"],
    ["find -E -f a -mindepth 1 -delete", "remove inside a"],
    ["find . -fprint a -fprintf b %p -fls c -fprint0 d", "write a; write b; write c; write d"],
    ["find a -exec rm {} +", "start rm {a,a/**/*}"],
    ["find a/ -name '*.o' -exec cp {} {}.b ';'", "start cp {a/**/*.o} {a/**/*.o}.b"],
    ["find a.o -name '*.o' -ok rm {} ';'", "start rm {a.o,a.o/**/*.o}"],
    ["find . -maxdepth 1 -iname 'a*' -exec rm {} +", "start rm {./[aA]*}"],
    ["find . -name a -o -name b -exec rm {} +", "start rm {./**/b}"],
    ["find . '(' -name a -o -name b ')' -exec rm {} +", "start rm {./**/a,./**/b}"],
    ["find . '(' -name a -o -empty ')' -exec rm {} +", "start rm {.,./**/*}"],
    ["find . ! -name a -exec rm {} +", "start rm {.,./**/*}"],
    ["find . -name a , -exec rm {} +", "start rm {.,./**/*}"],
    ["find . -exec rm {} + -name a", "start rm {.,./**/*}"],
    ['find . -name "$n" -exec rm {} +', "start rm {.,./**/*}"],
    ["find . -name '{a,b}' -exec rm {} +", "start rm {.,./**/*}"],
    ["find a -name b -execdir rm {} ';'", "start rm {./b} in {/p/a/**}"],
    ["find a -execdir x ';'", "start x in {/p/a/**,/p}"],
    ["find 'a b' -exec rm {} +", "start rm …"],
    ["find . -exec expr 1 + 2 ';'", "start expr 1 + 2"],
    ['find . -name a "$more" -exec rm {} +', "start rm {.,./**/*}; unknown"],
    ["find . -exec x", "start x; unknown"],
    ["find . -brand-new", "unknown"],
    ["find . '(' -empty", "unknown"],
    ["find . -empty ')' -delete", "remove inside .; unknown"],
    ["gfind -files0-from l -delete", "remove inside …; remove …; unknown"],
    ["locate -i -d a:b x", "read a; read b"],
  ])("%s", holds);

  test("deep nesting is unknown", () => expect(said(`find . ${"'(' ".repeat(5000)}`)).toBe("unknown"));
});

describe("fd", () => {
  test.each([
    ["fd -e log", ""],
    ["fd -e log -x rm -f", "start rm -f {./**/*}"],
    ["fdfind a src docs -HX rm", "start rm {src/**/*,docs/**/*}"],
    ["fd -x mv {} {.}.b ';' a src", "start mv {src/**/*} ….b"],
    ["fd -C src --exec=rm", "start rm {./**/*} in src"],
    ["fd --ignore-file i -- -x", "read i"],
  ])("%s", holds);
});

test.each([
  ["find src -name '*.c'", "{src/**/*.c}"],
  ["find . -name x -prune -o -name '*.c' -print0", "{./**/*.c}"],
  ["find . -name x -prune -o -name '*.c'", "{./**/x,./**/*.c}"],
  ["find . -ls", undefined],
  ["find . -exec x ';' -print", undefined],
  ["fd a src", "{src/**/*}"],
  ["fd -l", undefined],
  ["fd -x echo", undefined],
])("what %s lists", (command, expected) => {
  const { lists } = readingIn(command);
  expect(lists && shown(lists)).toBe(expected);
});
