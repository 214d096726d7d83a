import { originsOf } from "@foreshell/analysis";
import { describe, expect, test } from "vitest";
import { last, run, sketch } from "./support.js";

const argumentsOf = (source: string, options = {}) => last("wc", source, options).argv.slice(1).map(sketch);

describe("known values", () => {
  test.each([
    ['a="x  y"; wc $a "$a" \'$a\'', ["x", "y", "x  y", "$a"]],
    ["a=1; a=2 wc $a", ["1"]],
    ["a=; a=${a:=1} true; wc $a", ["1"]],
    ["a=1; (a=2); echo | a=3; wc $a", ["1"]],
    ['a=(x "y z"); a+=(w); wc "${a[@]}" ${#a[@]} ${a[-1]}', ["x", "y z", "w", "3", "w"]],
    ["declare -A m=([k]=v); m[j]=w; wc ${m[k]} ${m[j]}", ["v", "w"]],
    ['set -- a b c; shift; wc "$@" $#', ["b", "c", "2"]],
    ["f() { local a=2; g; }; g() { a=3; }; a=1; f; wc $a", ["1"]],
    ["IFS=: read -r a b <<<'x:y:z'; wc $a $b", ["x", "y:z"]],
    ["{ read a; read b; } <<E\nx\ny\nE\nwc $b", ["y"]],
    [
      "p=a/b.tar.gz; wc ${p##*/} ${p%.*} ${p/a/x} ${p:2:1} ${p^^} ${#p}",
      ["b.tar.gz", "a/b.tar", "x/b.tar.gz", "b", "A/B.TAR.GZ", "10"],
    ],
    ["unset u; wc ${u:-a b} ${u+x} ${u:=c} $u", ["a", "b", "c", "c"]],
    ["n=2; wc $((n++ + 010 * 2 ** 3)) $n $((1 << 63))", ["66", "3", "-9223372036854775808"]],
    ["wc {a,b}{08..10..2} ~/x", ["a08", "a10", "b08", "b10", "/h/x"]],
    ['export a=1; b=2; export -n b; bash -c \'wc "$a" "$b"\'', ["1", ""]],
    ["if x; then a=1; else a=1; fi; wc $a", ["1"]],
    ["a=1; if x; then a=2; exit; fi; wc $a", ["1"]],
    ["mkdir d && a=1; wc $a", ["1"]],
    ["case b in a) v=1 ;; b) v=2 ;; *) v=3 ;; esac; wc $v", ["2"]],
    ["s=; for i in $(seq 3); do s=$s$i; done; wc $s", ["123"]],
    ["a=1; while x; do b=2; done; wc $a", ["1"]],
    ["printf -v a '%03d-%s' 7 x; declare -n r=a; wc $r", ["007-x"]],
    ["wc labels[]=x", ["labels[]=x"]],
  ])("%j", (source, expected) => expect(argumentsOf(source)).toEqual(expected));

  test("a known value is plain data", () => {
    expect(last("wc", "wc <<E\nx\nE").stdin).toStrictEqual({ known: true, text: "x\n" });
  });

  test("zsh does not split a parameter, and counts from 1", () => {
    expect(argumentsOf('a="x y"; b=(p q); wc $a ${b[1]}', { shell: "zsh" })).toEqual(["x y", "p"]);
  });
});

describe("unknown values say why", () => {
  test.each([
    ['wc "a$X"', "a<variable>"],
    ['wc "$(date)"', "<output>"],
    ['wc "$(<f)"', "<file>"],
    ["wc src/*.ts", "src/<glob>"],
    ['a=1; [ -e f ] && a=2; wc "$a"', "<branches>"],
    ['cd d || true; wc "$PWD"', "<branches>"],
    ['a=1; while x; do wc "$a"; a=2; done', "<loop>"],
    ['a=1; b=1; while x; do wc "$b"; b=$a; a=2; done', "<loop>"],
    ['a=1; . ./env; wc "$a"', "<computed>"],
    ["a=1; bash -c 'wc \"$a\"'", "<variable>"],
    ['set -- $X b; wc "$2"', "<computed>"],
    ['set -- a $X b; wc "$*"', "a<computed>"],
    // An empty $X is no element, and then the text around the list joins p.
    ['l=(p $X); wc "${l[@]}"z', "p<computed><variable>z"],
    ['l=($X p); wc "a${l[@]}"', "a<variable><computed>p"],
    // bash gives 0:1 and p:q, but a space if the first has no quotes.
    ['l=(p q); IFS=:; a="${!l[@]}"; wc "$a"', "0<computed>1"],
    ['l=(p q); IFS=:; a=${l[@]#x}; wc "$a"', "p<computed>q"],
    ['f() { local a=1; g; }; g() { unset a; a=2; }; a=0; f; wc "$a"', "<branches>"],
    ['f() { declare -x a=3; }; a=1; a=2 f; wc "$a"', "<computed>"],
  ])("%j", (source, expected) => expect(argumentsOf(source)).toEqual([expected]));

  test("a hole records trimming", () => {
    const call = last("wc", 'date >f; wc "$(cat f)"');
    expect([call.argv[1].pieces[0].trimmed, call.readFile("f").pieces[0].trimmed]).toEqual([true, false]);
  });
});

test.each([
  ["cd a; cd ../b/./c; wc", "/p/b/c"],
  ["cd; wc", "/h"],
  [". .venv/bin/activate; wc", "/p"],
  [". ./setup.sh; wc", "<computed>"],
  ["cd a; cd -; wc", "/p"],
  ["pushd a; pushd b; popd; wc", "/p/a"],
  ["(cd a); cd b | cat; wc", "/p"],
  ["cd a || exit; env -C b wc", "/p/a/b"],
  ['cd "$X/a"; cd b; wc', "<variable>/a/b"],
])("the directory in %j", (source, cwd) => expect(sketch(last("wc", source).cwd)).toBe(cwd));

test.each([
  ["A=1 wc", "1"],
  ["export A=1; env -u A wc", ""],
  ["env A=1 timeout 1 wc", "1"],
  ["A=1 true; wc", "<variable>"],
  ["export A=1; sudo wc", "<variable>"],
])("the environment in %j", (source, value) => expect(sketch(last("wc", source).env("A"))).toBe(value));

test("origins follow a value through variables and files", () => {
  const [heredoc, backticks] = originsOf(last("wc", 'cat >f <<E\nuse `pwd` here\nE\nm=$(cat f); wc "-m$m"').argv[1]);
  expect(heredoc).toMatchObject({ kind: "heredoc", quoted: false });
  expect(backticks).toMatchObject({ kind: "backticks", command: "pwd", within: "heredoc", alone: false });
});

test("an analysis can be turned into JSON", () => {
  expect(JSON.parse(JSON.stringify(run("a | b >f; c $(cat f)"))).invocations).toHaveLength(4);
});
