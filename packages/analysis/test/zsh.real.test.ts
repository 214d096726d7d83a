// What zsh does in its own way. Each program runs in real zsh, where `p` stands for a stub that records its arguments.
import { mayMatch, within } from "@foreshell/analysis";
import { expect, test } from "vitest";
import { needs } from "../../../test/support/programs.js";
import { judge } from "./differential/promises.js";
import { createSandbox } from "./differential/sandbox.js";
import { last, run, sketch } from "./support.js";

/** Every value is known, and right. */
const EXACT = [
  'u=root; n=1; r=1..3; p "~$u" \\~$u a~$u $u=a "--a${u:+=b}" HEAD@{$n} "{$r}" "="$u',
  'x="a b"; p $x $=x ${=x} $(echo $x) $(echo "f*")',
  'l=(a "" c); p $l "$l" "${l[@]}" $l[1] ${l[-1]} $#l "${l[1,2]}" x${l}y "${l[@]:1}" "$l[0]"',
  'set -- one; p "$1[1]" ${1[1]} $#',
  "x=hello; p $x[1] ${x[2,-2]} ${x:1:2} $+x",
  'b=main; p "$b:refs/heads/x" $b:latest "${b}:latest" $b:8080',
  'for x in a/b/ / a .a a.b/c a.b.c /a; do p "$x:h" "$x:t" "$x:r" "$x:e"; done',
  'x=a::B:; p ${(s.:.)x} "${(@s.:.)x}" ${(U)x} ${(L)x} ${x:gs/:/-/} ${${x%:}##*:} ${x/a/&}',
  'l=(b a b); r=l; p ${(j:,:)l} ${(u)l} ${(o)l} ${l:#b} ${(P)r} "${l%b}"',
  "typeset -A m; m=(a 1 b 2); p $m[a] $#m ${(ko)m}",
  'l=(1 2); l+=x; l[5]=y; unset "l[1]"; p "${l[@]}"; l=z; p $l',
  "n=3; i=0; p {1..$n} {a,b}$((i++)) $i {,a}",
  "p $((010)) $((1 + 2 << 1)); ((i = 1)); p $i",
  "echo 'a\\tb' >f; echo -E 'a\\tb' >g; p f g; print -l a b >f; print -rn - '-\\t' >g; p f g",
  "echo a >f >g; p f g; echo b >f | p -s; p -s <f <g; >f <<<c; p f",
  "noglob p no* a[1]; nocorrect p a; command cd d; p x",
  "cdpath=(/a /b); p $CDPATH; CDPATH=/c:/d; p $cdpath; argv=(x y); p $2 $ARGC",
  "echo a b | read x y; p $x $y; read -A l <<<'a b'; p $l",
  "x=; repeat 2 x+=a; for k v in 1 2 3; do p $x $k $v; done; () { p $0 $1 } z",
  "f() { { return } always { x=2 } }; x=1; f; p $x",
  "x=1; f() { local x; p ${x-unset}x; typeset -x y=2 }; f; p $x $y",
  "l=(z); mapfile -t l <f; read -a l <f; declare -n l=x; shopt -s lastpipe; p $l",
  "x=1; eval 'status=1; x=2'; p $x; eval 'x=3; : ${x,,}; x=4'; p $x; eval ': ${!x}; x=5'; p $x",
  "echo 1 >f; (readonly r=1; r=2; echo 2 >f); p f",
  "unsetopt equals; p =cat",
  "f() { trap 'p $x; x=3' EXIT; x=1 }; f; p $x",
  "n=1; a=$((n++)) p x; p $n",
];

/** No value is wrong, and there is no gap. */
const SOUND = [
  'l=(a "" b); p ${u:=$l}',
  'l=(a $(true)); p "${l[@]}"z; l=($(true) a); p x${l[@]}',
  'u=root; p ~$u ~$u/x ~"root" ""~root; x=~$u; y=a:~$u; p $x $y',
  "e=; p ${e:-=cat} a${e:-=cat} $e=cat $e~root",
  'r=1..3; p {$r} x{$r}y {"a..c"} z',
  "x=; p $u $x a",
  'b=(v:~); set -- a b; x=" "; p $b "${@[*]}" "${(F)${=x}:-d}"',
  "echo 'a\\cb' $u >f; echo \"-$u\" a >g; p f g",
  'set -- a; p "${@[0]}" b',
  "n=1; p $((n *= (n += 7))) $((n + (n = 5)))",
  'p "$(echo no*(N))"',
  "p =cat f(:u) *(.) no*(N) (f|g) <1-9>(N)",
  'a=(1 2); p x${^a} {a,b}$a {1..10..-3} {a..e..2} "${(q)a}" $a[(i)2]',
  "setopt extendedglob; p ^f; x=aab; p ${x##a#}",
  "match=(z); [[ ab =~ 'a(b)' ]]; p $match",
  "((n = 0x10)); p $n; ((k = 1)); k=1+1; p $k",
  'unset u; p ${#u:-""} "${#u-""}"',
  'echo "$u-$v" >f; p f',
  'l=(a); unset u; p ${l[0]:h} x; p "${l[9]:h}" "${u:h}"',
  'l=(a); p "${(@)l[${#u}]}" b',
  'echo $u "$u-" >f; echo $u -n a >g; p f g',
  'x=\'a\\cb\'$u; echo "${x#z}" c >f; x=$(<f); p "$x"',
  'x=-$u; echo "$x[1]" a >f; p f',
  "p \"$(echo 'a\\x )'; echo b)\"",
  "x=$(echo 'a\\x )'); export a=${x}c; p \"${x%z}\"b ${x}b",
  "l=(1); printf -v l %s. a b; p $l; l=(1); print -v l -f %s. a b; p $l; l=(1); printf -v l %s. a; p $l",
  'x=aba; p ${x//#a/z} ${x#(a|b)} "${x/b/\\&}"',
];

test.for([...EXACT, ...SOUND])("%s", (program, context) => {
  needs(context, "zsh");
  const sandbox = createSandbox("zsh");
  context.onTestFinished(sandbox.remove);
  let tags = 0;
  const source = program.replace(/\bp /g, () => `jq t${++tags} `);
  const [result] = sandbox.run([{ source, answers: 0, failures: 0 }]);
  const { faults, hasGap, known, all } = judge(source, result, true);
  expect(result.runs).not.toEqual([]);
  expect({ faults, hasGap }).toEqual({ faults: [], hasGap: false });
  if (EXACT.includes(program)) expect(known).toBe(all);
});

const zsh = { shell: "zsh" };

test.for([
  "ls *(e:'a':)",
  "echo ${(e)x}",
  "ls ${~x}",
  "functions[f]=a",
  "f() { break }; f",
  "trap b EXIT; f() { trap a EXIT }; f",
  "zparseopts a=l",
  "unsetopt multios",
  "x=a; eval 'echo no*; x=b'; $x",
])("a gap: %s", (source) => expect(run(source, zsh).gaps).not.toEqual([]));

test.for([
  ["rm *(.)", "/p/.env", false],
  ["rm *(D)", "/p/.env", true],
  ["rm -r *(/)", "/p/src", true],
  ["rm **/*.log(N)", "/p/a/b/c.log", true],
  ["rm **/*.log(N)", "/p/a/b/c.ts", false],
  ["rm (a|b).c", "/p/b.c", true],
  ["rm v<1-20>", "/p/v12", true],
])("%s may remove %s: %s", ([source, path, expected]) => {
  const [removal] = run(source, zsh).effects.filter(({ op }) => op === "remove");
  expect(mayMatch(removal, path)).toBe(expected);
});

test.for([
  ["zsh <<'E'\nwc\nls; )\nE", ["wc"]],
  ["echo 'wc\nif ls; then\nls\n)' >s; zsh s", ["wc"]],
  ["echo 'wc\nls \"a\nb' >s; source ./s", ["wc"]],
  ["zsh -c 'wc\n)'", []],
  ["eval 'wc\n)'", []],
])("only a script runs the lines before a syntax error: %j", ([source, expected]) => {
  const { invocations, gaps } = run(source, zsh);
  expect(invocations.map(({ program }) => program).filter((name) => name === "wc" || name === "ls")).toEqual(expected);
  expect(gaps.map(({ kind }) => kind)).toContain("syntax");
});

test("a qualifier that changes names may lead anywhere", () => {
  const [removal] = run("rm -r d/*(:h:h:h)", zsh).effects.filter(({ op }) => op === "remove");
  expect(within(removal, "/p/d")).toBe("maybe");
});

test("a host's options hold in its own shell only, and each shell has its dialect", () => {
  const host = { ...zsh, zshOptions: { equals: false } };
  const argument = (source: string) => sketch(last("wc", source, host).argv[1]);
  expect(argument("wc =ls")).toBe("=ls");
  expect(argument("setopt equals; wc =ls")).toBe("<computed>/ls");
  expect(argument("zsh -c 'wc =ls'")).toBe("<computed>/ls");
  expect(argument("bash -c 'l=(a b); wc ${l[1]}'")).toBe("b");
});
