import { describe, expect, test } from "vitest";
import { last, listed, run, sketch } from "./support.js";

const fileAfter = (source: string, path = "f") => last("wc", `${source}\nwc`).readFile(path);

describe("a file's text", () => {
  test.each([
    ["echo a >f; printf '%s\\n' b c >>f", "a\nb\nc\n"],
    ["echo a >>f", "<file>a\n"],
    ["rm -f f; echo a >>f", "a\n"],
    ["cat >f <<-E\n\ta\n\tE", "a\n"],
    ["echo a | tee g f >/dev/null", "a\n"],
    ["echo a >g; cp g f; echo b >g", "a\n"],
    ["mkdir d; echo a >d/f; mv d/f .", "a\n"],
    ["{ echo a; echo b >&2; cat <<<c; } >f", "a\nc\n"],
    ["exec 3>f; echo a >&3; echo b >&3", "a\nb\n"],
    ["g() { echo a; }; g >f", "a\n"],
    ["echo a >f; cat <f >f", ""],
    ["gh pr view >f; echo a >>f", "<output>a\n"],
    ["python3 x >f", "<output>"],
    ["echo a >f; grep a f; sed -n 1p f; sed s/new/word/ f; git status; awk '$1 > 2' f; sort f", "a\n"],
    ['echo a >f; echo b >"$X/g"; echo b >/tmp/$$.log; sed -i p g; curl -o g x', "a\n"],
    ["if x; then echo a >f; else echo a >f; fi", "a\n"],
    ["echo a >f; [ -e g ] && echo b >>f", "<branches>"],
    ["echo a >f; while read l; do echo b >>f; done", "<changed>"],
    ["echo a >f &\n", "<changed>"],
    ["sort g >f 2>f", "<changed>"],
    ['{ echo a >d/f; echo b >d/g; } >"$X/f"', "<changed>"],
    ['{ echo a >d/f; echo b >d/g; } >>"$X/f"', "<file>"],
    ["{ sed -i p f; echo a; } >f", "<changed>"],
    ["{ sed -i p f; [ -e g ] && echo a; echo b; } >>f", "<changed>"],
    ["{ sed -i p f; echo a >f; echo b; } >>f", "<changed>"],
    ["{ echo long text >f; echo a; echo b; } >f", "<changed>"],
    ["echo a >f; cat f | tee f", "<changed>"],
  ])("%j", (source, text) => expect(sketch(fileAfter(source))).toBe(text));

  test.each([
    ["sed -i s/a/b/ f", "sed"],
    ["sed 'w f' g", "sed"],
    ["python3 -c pass", "python3"],
    ["./fix.sh", "fix.sh"],
    ["git checkout main", "git"],
    ["sort -o f g", "sort"],
    ["awk '{ print > \"f\" }'", "awk"],
    ['echo b >"$X"', "echo"],
    ['echo b >"$X/f"', "echo"],
    ["rm -r /p", "rm"],
    ["rm *", "rm"],
    ["find . -exec rm {} +", "rm"],
    ["echo a >f; ln -s f g; echo a >f; printf b >g", "printf"],
  ])("%j leaves a hole that names the writer", (source, writer) => {
    expect(fileAfter(`echo a >f; ${source}`).pieces).toMatchObject([{ kind: "changed", writer: { program: writer } }]);
  });

  test.each([
    ['t=$(mktemp); echo a >"$t"; echo b >"$X"; u=$(mktemp); echo c >$u; wc "$t"', "a\n"],
    ['d=$(mktemp -d); echo a >>$d/f; cd "$d"; wc f', "a\n"],
    ['echo a >"${TMPDIR:-/tmp}/f"; wc "${TMPDIR:-/tmp}/./f"', "a\n"],
    ['echo a >"$X/f"; echo b >"$Y/f"; wc "$X/f"', "<changed>"],
    ["wc <(echo a)", "a\n"],
    ["echo a | wc /dev/stdin", "a\n"],
  ])("a path with a hole: %j", (source, text) => {
    const call = last("wc", source);
    expect(sketch(call.readFile(call.argv[1]))).toBe(text);
  });
});

test("writes come in order, each with the whole file", () => {
  const { writes } = run("echo a >f; echo b >>f; mv f g; : >/dev/null");
  expect(writes.map(({ mode, path, content, writer }) => [mode, path.text, content.text, writer.program])).toEqual([
    ["write", "/p/f", "a\n", "echo"],
    ["append", "/p/f", "a\nb\n", "echo"],
    ["write", "/p/g", "a\nb\n", "mv"],
    ["remove", "/p/f", "", "mv"],
  ]);
});

describe("a script that the command writes", () => {
  test.each([
    "printf 'a %s\\n' b >s; chmod +x s; ./s",
    "echo 'a $1' | tee s; . ./s b",
    "{ echo '#!/usr/bin/env bash'; echo 'a \"$@\"'; } >t; mv t s; sudo ./s b",
    "echo 'a b' >s; bash <s",
    "echo 'a b' >s; npm install; bash s",
    't=$(mktemp); echo a b >$t; sh "$t"',
    'mkdir bin; echo a b >bin/s; PATH="$PWD/bin:$PATH"; s',
    'echo a b >s; eval "$(cat s)"',
  ])("%j runs", (source) => expect(listed(source)).toContain("a b"));

  test.each(["echo 'a b' >s", "printf '#!/usr/bin/python3\\na b' >s; ./s", "echo 'a b' >s; echo c >s; sh s"])(
    "%j does not",
    (source) => {
      expect(listed(source)).not.toContain("a b");
    },
  );
});
