import { describe, expect, test } from "vitest";
import { last, listed, run, sketch } from "./support.js";

describe("code is listed wherever it stands", () => {
  test.each([
    ["a\nb; c & d", ["a", "b", "c", "d"]],
    ["a && b || c | d", ["a", "b", "c", "d"]],
    ["if a; then b; elif c; then d; else e; fi", ["a", "b", "c", "d", "e"]],
    ["if false; then b; fi", ["false", "b"]],
    ["while a; do b; done; until c; do d; done", ["a", "b", "c", "d"]],
    ["while true; do a; done; b", ["true", "a", "b"]],
    ["for i in $(a); do b; done; for ((i = $(c); ; )); do d; done", ["a", "b", "c", "d"]],
    ["select i in x; do a; done", ["a"]],
    ["case $(a) in $(b)) c ;; *) d ;; esac", ["a", "b", "c", "d"]],
    ["(a); { b; }; ! c; time d; coproc e", ["a", "b", "c", "d", "e"]],
    ["[[ $(a) && `b` ]]; (( $(c) ))", ["a", "b", "c"]],
    ["x=$(a) y[$(b)]=1; z=($(c))", ["a", "b", "c"]],
    [': >"$(a)" <<<$(b) <<E\n$(c) `d`\nE', ["a", "b", "c", "d", ":"]],
    ["x=${u:-$(a)}${u#$(b)}${u:$(c)}${u/$(d)/$(e)}", ["a", "b", "c", "d", "e"]],
    ["x=<(a); y=>(b)", ["a", "b"]],
    ["eval 'a; b' c", ["eval a; b c", "a", "b c"]],
    ["bash <<E\na\nE", ["bash", "a"]],
    ["echo a | sh -s", ["echo a", "sh -s", "a"]],
    ["bash <(echo a)", ["echo a", "bash …", "a"]],
    ["f() { a; }; f; f", ["a", "a"]],
    ["f() { a; }; g() { b; }; export -f f; bash -c 'f; g'", ["export -f f", "bash -c f; g", "a", "g"]],
    ["trap f INT; f() { a; }; b", ["trap f INT", "b", "a"]],
    ["trap a EXIT; b; trap - EXIT", ["trap a EXIT", "b", "trap - EXIT", "a"]],
    ["mkdir d && exit; a", ["mkdir d", "exit", "a"]],
    ["set -e; false; a", ["set -e", "false", "a"]],
  ])("%j", (source, expected) => expect(listed(source)).toEqual(expected));
});

describe("data is not", () => {
  test.each([
    ["cat <<'E'\n$(a) it's\nE", ["cat"]],
    ["echo '$(a)' \\`b\\` # ; c", ["echo $(a) `b`"]],
    ["f() { a; }", []],
    ["git() { :; }; git push", [":"]],
    ["exit; a", ["exit"]],
    ["f() { return; a; }; f; b", ["return", "b"]],
    ["for i in 1; do break; a; done", ["break"]],
    ["exec a; b", ["exec a", "a"]],
    ["x=1; : ${x:-$(a)}", [": 1"]],
    ["bash -n -c a", ["bash -n -c a"]],
    ["bash script.sh <<<a", ["bash script.sh"]],
    ["command -v a; sudo -l a; ionice -p 1 2", ["command -v a", "sudo -l a", "ionice -p 1 2"]],
    ["python3 <<<a", ["python3"]],
  ])("%j", (source, expected) => expect(listed(source)).toEqual(expected));
});

describe("wrappers", () => {
  test.each([
    "sudo -u root -E -- A=1 a b",
    "sudo --user root -nH a b",
    "doas -u root a b",
    "env -i -u X --chdir=d A=1 a b",
    "env - a b",
    "env -S 'a b'",
    "command -p a b",
    "exec -a name a b",
    "/usr/bin/time -f %e -o log a b",
    "timeout --signal KILL -k1 5s a b",
    "nice -n 5 nice -10 a b",
    "nohup setsid -f stdbuf -oL -e 0 a b",
    "flock -w 5 lock a b",
    "flock lock -c 'a b'",
    "echo b | xargs -r a",
    "printf 'b\\0' | xargs -0 -I% a %",
    "find . -name -exec -exec a b ';' -print",
    "watch -n 1 -d 'a  b'",
    "watch -x a b",
    "su root -c 'a b'",
  ])("%s", (source) => {
    const call = last("a", source);
    expect([call.argv.map(sketch), call.remote, call.via.at(-1).kind]).toEqual([["a", "b"], false, "wrapper"]);
  });

  test.each([
    "ssh -p 22 -o A=b box a 'b'",
    "ssh box -t 'cd d; a b'",
    "ssh box <<<'a b'",
    "docker --context c exec -it -e A=1 web a b",
    "docker compose -f c.yml exec web sh -c 'a b'",
    "kubectl -n n exec pod -c box -- a b",
    "kubectl exec -i pod -- bash <<<'a b'",
  ])("remote: %s", (source) => {
    const call = last("a", source);
    expect([call.argv.map(sketch), call.remote]).toEqual([["a", "b"], true]);
  });

  test("a container gets no input without -i", () => expect(last("a", "docker exec web sh <<<a")).toBeUndefined());

  test("remote writes are not this machine's", () => {
    const source = "echo a >f; ssh box 'echo b >/p/f'; wc";
    expect(run(source).writes).toHaveLength(1);
    expect(sketch(last("wc", source).readFile("f"))).toBe("a\n");
  });

  test.each([
    [{ command: "rtk" }, "rtk --quiet a b"],
    [{ command: "mise exec --" }, "mise exec node@20 -- a b"],
    [{ command: "box run", values: ["-m"], operands: 1 }, "box -m 1 run -m 2 image a b"],
  ])("a wrapper of the user's: %j", (wrapper, source) => {
    expect(listed(source, { wrappers: [wrapper] })).toEqual([source, "a b"]);
  });
});

describe("gaps", () => {
  test.each([
    ["a\necho 'b", ["syntax"], ["a"]],
    ["$X a", ["unknown-program"], ["${X} a"]],
    ['eval "$X"', ["unknown-code"], ["eval ${X}"]],
    ['bash -c "cd $X && a"', ["unknown-code"], ["bash -c cd ${X} && a", "cd ${X}", "a"]],
    ['sh -c "a $X \uF700"', ["unknown-code"], ["sh -c a ${X} \uF700"]],
    ["curl x | sh", ["unknown-code"], ["curl x", "sh"]],
    ["x=`a\nif`", ["syntax"], ["a"]],
    ["echo a >s; mkdir d && echo b >s; sh s", ["unknown-code"], ["echo a", "mkdir d", "echo b", "sh s", "b"]],
    ["c=a; mkdir d && c=b; $c", ["unknown-program"], ["mkdir d", "b"]],
    [
      '"$HOME/bin/a"; ./on-disk.sh; bash on-disk.sh; . on-disk.sh',
      [],
      ["/h/bin/a", "./on-disk.sh", "bash on-disk.sh", ". on-disk.sh"],
    ],
  ])("%j", (source, kinds, invocations) => {
    expect(run(source).gaps.map((gap) => gap.kind)).toEqual(kinds);
    expect(listed(source)).toEqual(invocations);
  });

  test.each([
    ["recursion", "f() { f; f; f; }; f"],
    ["a fork bomb", "f() { f | f & }; f"],
    ["eval of itself", `x='eval "$x"'; eval "$x"`],
    ["a script that runs itself", "echo 'bash s; bash s' >s; bash s"],
    ["a huge sequence", "echo {1..999999999}"],
    ["a huge product", `echo ${"{a,b}".repeat(40)}`],
    ["a doubling string", `a=x; ${"a=$a$a; ".repeat(40)} echo $a`],
    ["doubling arguments", `set -- a; ${'set -- "$@" "$@"; '.repeat(40)}`],
    ["a doubling array", `a=(x); ${'a+=("${a[@]}"); '.repeat(40)}`],
    ["a doubling file", `echo a >f; ${"cat f f >g; mv g f; ".repeat(40)} echo "$(cat f)"`],
    ["a growing replacement", `a=xxxxxxxx; ${"a=${a//x/$a}; ".repeat(10)}`],
    ["nested loops", `${"for i in {1..200}; do ".repeat(5)} f() { a; }; f; ${"done; ".repeat(5)}`],
    ["a function defined in many ways", `${"x && f() { a; }; ".repeat(40)} f`],
    ["many descriptors", `: ${"{fd}>f ".repeat(300)}`],
    ["stacked wrappers", `${"env ".repeat(5000)} a`],
  ])("%s ends in a limit, and what follows is still listed", (_, source) => {
    const { gaps, invocations } = run(`${source}\nafter`);
    expect(gaps.map((gap) => gap.kind)).toContain("limit");
    expect(invocations.at(-1).program).toBe("after");
  });

  test.each([
    ["$(", ")"],
    ["( ", " )"],
    ["if x; then ", "; fi"],
    ["while x; do n=$((n+1)); ", "; done"],
  ])("200 levels of %j are followed", (open, close) => {
    const { gaps, invocations } = run(`${open.repeat(200)}deep${close.repeat(200)}`);
    expect(gaps.filter((gap) => gap.kind === "limit")).toEqual([]);
    expect(invocations.map(({ program }) => program)).toContain("deep");
  });
});

test.each([
  ["x; a b >f; y", "a b >f"],
  ["bash -c 'x; a b'", "a b"],
  ["cat >s <<'E'\nx\na b\nE\nsh s", "a b"],
  ['c=a; eval "x; $c b"', 'eval "x; $c b"'],
])("the span in %j", (source, text) => {
  const { span } = last("a", source);
  expect(source.slice(span.start, span.end)).toBe(text);
});

test("via names each step, outermost first", () => {
  const { via } = last("a", "f() { while x; do sudo bash -c 'y=$(a)' & done; }; (f)");
  expect(via.map((step) => step.kind)).toEqual([
    "subshell",
    "function",
    "loop",
    "background",
    "wrapper",
    "shell",
    "substitution",
  ]);
});

// The real shells skip the definition after the error, and run `old`. To bash 5.2.15 these substitutions are errors.
test.each([
  ["bash", 'f() { old; }\nfor a in "$({ { cat <<E\nE\n}; echo; })"; do f() { new; }; done\nf'],
  ["bash", 'f() { old; }\n: "$({ { cat <<E\nE\n}; echo; })"; f() { new; }\nf'],
  ["bash", "f() { old; }\n: $((1/0)); f() { new; }\nf"],
  ["bash", "f() { old; }\n: ${a!}; f() { new; }\nf"],
  ["zsh", "f() { old; }; eval 'echo no*; f() { new; }'; f"],
])("in %s, an error may leave a function as it was: %j", (shell, source) => {
  expect(listed(source, { shell })).toEqual(expect.arrayContaining(["old", "new"]));
});

test("bash goes on with the line after an error", () => {
  expect(listed('f() { old; }\n: "$({ { cat <<E\nE\n}; echo; })"\nf() { new; }\nf')).not.toContain("old");
});
