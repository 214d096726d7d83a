import { describe, expect, test } from "vitest";
import { readingIn, said } from "./said.js";

const holds = (command, expected) => expect(said(command)).toBe(expected);

describe("text tools", () => {
  test.each([
    ...["cat -n", "gcat -A", "head -5", "head -n 5", "ghead -c 1", "tail -n +2", "tail +2", "gtail -3", "wc -l", "gwc"],
    ...["cut -d : -f 1", "gcut -c 1", "tac -s x", "gtac", "rev", "paste -sd ,", "join -1 2 -t ,", "comm -12", "tsort"],
    ...["sort -k 2 -t ,", "gsort -V", "uniq -c -f 1", "shuf -n 1", "gshuf", "nl -b a", "column -t -s ,", "fold -w 9"],
    ...["fmt -72", "pr +2 -h x", "expand -t 2", "unexpand -a", "od -A n -t x1", "hexdump -C -n 9", "xxd -cols 8 -ps"],
    ...[
      "strings -n 8",
      "base64 -w 0",
      "base32 -d",
      "basenc --z85",
      "iconv -f a -t b",
      "md5sum",
      "sha1sum",
      "sha224sum",
    ],
    ...["sha256sum -b", "sha384sum", "sha512sum", "b2sum -l 8", "cksum -a crc", "shasum -a 256", "sum -r", "md5 -q"],
    ...["less -R +G", "more -5", "bat -r 1:2", "batcat -p", "bc -l", "cmp -s -n 3", "diff3 -m", "jq -r .a", "yq .a"],
    ...["nawk 1", "mawk 1", "gawk 1", "gsed p"],
  ])("%s reads its operand", (command) => holds(`${command} f`, "read f"));

  test.each([
    ...[
      "tr -d a",
      "expr 1 - -2",
      "factor 6",
      "numfmt --to si 1",
      "yes f",
      "envsubst f",
      "pbcopy",
      "pbpaste -Prefer txt",
    ],
    ...["shuf -e a b", "seq -w 1 3", "seq -1 1", "seq 3 1", "seq $n", "seq 99999", "jq -n --arg a f 1"],
  ])("%s touches nothing", (command) => holds(command, ""));

  test.each([
    ["cat", "concatenate -"],
    ["cat -u a b", "concatenate a b"],
    ["tee a b", "tee a b"],
    ["tee -ia a", "tee a >>"],
    ["seq 3", "print 1\n2\n3\n"],
    ["seq 2 3 8", "print 2\n5\n8\n"],
    ["sort -o b a", "write b; read a"],
    ["sort --compress-program=z a", "unknown; read a"],
    ["sort --files0-from l", "read l; read …"],
    ["wc --files0-from=l", "read l; read …"],
    ["sha256sum -c l", "read l; read …"],
    ["shuf --random-source r -o b a", "read r; write b; read a"],
    ["uniq a b", "read a; write b"],
    ["uniq a -", "read a"],
    ["uniq *.txt", "read *.txt; write *.txt"],
    ["xxd -r a b", "read a; write b"],
    ["hexdump -f a b", "read a; read b"],
    ["iconv -o b a", "write b; read a"],
    ["strings @options", "unknown"],
    ["less -o log", "write log"],
    ["less '+!ls' a", "unknown; read a"],
    ["LESSOPEN='|x %s' less a", "unknown; read a"],
    ["bat --pager x a", "unknown; read a"],
    ["bat cache", "unknown"],
    ["diff -u -X x a -", "read x; read all a; read -"],
    ["diff --to-file=b a", "read all a; read all b"],
    ["cmp a b 1 2", "read a; read b"],
    ["diff3 --diff-program x a", "unknown; read a"],
    ["head --brand-new a", "read a; unknown"],
    ["jq --slurpfile a f --rawfile b g . h", "read f; read g; read h"],
    ["jq . f --args a b", "read f"],
    ["jq -f q f", "read q; read f; read …"],
    [`jq 'include "m"; f' f`, "read f; read …"],
    ["yq c.yml", "read c.yml"],
    ["yq e -i '.a = 1' c.yml", "read c.yml; write c.yml"],
    [`yq 'load("x")' c.yml`, "read c.yml; read …"],
    ["yq -s .a . c.yml", "unknown; read c.yml"],
  ])("%s", holds);

  test.each([
    ["base64 -i a -o b", "read a; write b"],
    ["tail -r a", "read a"],
    ["sed -i '' s/a/b/ f", "read f; write f"],
    ["sed -i .bak s/a/b/ f", "read f; write f; write f.bak"],
    ["sed -i -e s/a/b/ f", "read f; write f; write f-e"],
    ["sed -i s/a/b/ f", "read f; write f"],
    ["sed -i s/a/b/ file.txt g", "read file.txt; read g; write file.txt; write g"],
    ["gsed -i -e s/a/b/ f", "read f; write f"],
  ])("on macOS, %s", (command, expected) => expect(said(command, "darwin")).toBe(expected));

  test.each(["cat -A f", "wc --lines f", "cut --complement -f1", "sed -z p", "head -z", "grep -P a", "column -o x"])(
    "%s is foreign to macOS",
    (command) => expect([readingIn(command, "darwin").foreign, readingIn(command).foreign]).toEqual([true, false]),
  );

  test.each([
    ["tail -f log", "server"],
    ["tail -n 5 -F log", "server"],
    ["tail --follow=name log", "server"],
    ["tail -f --pid 1 log", undefined],
    ["tail -f", undefined],
    ["tail log", undefined],
  ])("the step of %s", (command, step) => expect(readingIn(command).step).toBe(step));

  test.each([
    ["diff a b", { asks: true }],
    ["cmp a b", { asks: true }],
    ["sort -c a", { asks: true }],
    ["expr 1", { asks: true, ignoresInput: true }],
    ["yes", { ignoresInput: true }],
    ["sed -i p f", { silent: true, ignoresInput: true }],
    ["sed p -", { silent: false, ignoresInput: false }],
  ])("the manner of %s", (command, manner) => expect(readingIn(command).manner).toEqual(manner));
});

describe("sed", () => {
  test.each([
    ...["'1,20p'", "'s/a/w x/g'", "'s|a|e|2I'", "'/w/,/e/!d'", "'\\,w x,p'", "'s/[/]/w x/'", "'s/[]/[:alpha:]]/e/'"],
    ...["'y/we/ew/'", "'$a w x; e'", "'1i\\\nw x\\\ne'", "'# w x'", "':a;N;$!ba;s/\\n//'", "'/a/{p;q 1}'", "'0~2l'"],
    ...['"${n}p"', '"$a,$((b + 1))p"', '"s/$old/$new/"', "-e 'a\\' -e 'w x'", "/a*/p"],
  ])("%s only reads", (script) => holds(`sed ${script} f`, "read f"));

  test.each([
    ...["e", "'1e ls'", "s/a/b/e", "s/a/b/ge", '"$script"', '"1$command"', '"s/a/b/$flags"', '-e "$a" -e p', "s/a/b"],
    ...["k", "pp", "w", "'s/[/x/'", '"s$a$b$c"'],
  ])("%s is unknown", (script) => expect(said(`sed ${script} f`)).toMatch(/unknown$/));

  test.each([
    ["sed 'w a; p'", "write a; p"],
    ["sed -e '/x/W a' -e 'R b'", "write a; read b"],
    ["sed 's/a/[/gw a]/'", "write a]/"],
    ["sed 'b end; r a'", "read a"],
    ['sed "w $d/a"', "write ${d}/a"],
    ["sed -f s f", "read s; read f; unknown"],
    ["echo 'w a' > s; sed -f s", "read s; write a"],
    ["sed -i.bak p a b", "read a; read b; write a; write a.bak; write b; write b.bak"],
    ["sed -i'old/*' p a", "read a; write a; write old/a"],
    ["sed -i'old/*' p d/a", "read d/a; write d/a; write …"],
    ["sed p a --in-pl", "read a; write a"],
    ["sed -i '' s/a/b/ f", "read f; write f"],
  ])("%s", holds);
});

describe("awk", () => {
  test.each([
    ...["'$1 > 5 {print}'", "'{print ($1 > 5)}'", "'{print; x = a > b}'", "'{print a[1 > 2]}'", "'a || b'", "'/a|b/'"],
    ...[
      `'{print "system > x | y"}'`,
      "'{x = a / 2 / b}'",
      `'{if (a) /"/}'`,
      "'/[/]|/'",
      "'{print} # > x'",
      "-F: -v a=1 1",
    ],
    ...["'{getline; x = a < b}'", "'(getline) < 1'", '"NR == $n"', '"/$pattern/"', "'{print\nx = a > b}'", "1 a=1"],
  ])("%s only reads", (program) => holds(`awk ${program} f`, "read f"));

  test.each([
    ...[
      `'{system("x")}'`,
      `'{print | "sh"}'`,
      `'{"x" | getline}'`,
      `'@load "x"'`,
      `'BEGIN {ARGV[1] = "x"}'`,
      '"$program"',
    ],
    ...['"{$body}"', "'{print > $1}'", `'{print > "a" $1}'`, `'{print > "a\\057b"}'`, `'{print > "/inet/tcp/0/h/1"}'`],
    ...[`'{print "a}'`, "'{print (a}'", "-f p", "-i lib 1", "-l lib 1", "-o 1", "-i inplace -v inplace::suffix=.b 1"],
  ])("%s is unknown", (program) => expect(said(`awk ${program} f`)).toContain("unknown"));

  test.each([
    [`awk '{printf "%s;", $1 > "b.md"}'`, "write b.md"],
    [`awk '{printf("%s", $1) >> "a"}'`, "write a"],
    [`awk '{print $1,\n $2 > "a"}'`, "write a"],
    [`awk '{x = 1 / 2; print > "a"; y = 1 / 2}'`, "write a"],
    [`awk '{x = i++ / 2; print "/" > "a"}'`, "write a"],
    [`awk 'BEGIN {while ((getline a[1] < "b") > 0) n++}'`, "read b"],
    [`echo '{print > "a"}' > p; awk -f p f`, "read p; read f; write a"],
    ["awk -i inplace 1 f", "read f; write f"],
  ])("%s", holds);
});
