import { expect, test } from "vitest";
import { analyze, showValue, within, type AnalyzeOptions, type Invocation } from "../src/index.js";

function callOf(source: string, program: string, options?: AnalyzeOptions): Invocation {
  return analyze(source, options).invocations.findLast((call) => call.program === program) as Invocation;
}

// Each argument of the last npm, as it is written; "-" where no word gives it alone.
test.each([
  ["npm install", "npm install"],
  [`A=1 >log "npm" i 2>&1 'a b' \\c`, `"npm" i 'a b' \\c`],
  ["sudo -u me env A=1 timeout 5 npm i", "npm i"],
  ["command npm i", "npm i"],
  ["docker exec web npm i", "npm i"],
  ["echo x | xargs -I{} npm i {}", "npm i -"],
  ["c=npm; $c i", "$c i"],
  ["npm i {a,b} c", "npm i - - c"],
  ["e=; npm $e i $e", "npm i"],
  ["e=; npm $e {a,b}", "npm - -"],
  ['a=(npm i); "${a[@]}" x', "- - x"],
  ['a=x; npm "$a" "$a"', 'npm "$a" "$a"'],
  ["npm i $X *.tgz", "npm i $X *.tgz"],
  ['echo "$(npm view x)"', "npm view x"],
  ['f() { npm "$1"; }; f i', "npm -"],
  ["for c in yarn npm; do $c i; done", "- i"],
  ["bash -c 'npm i'", "- -"],
  ["bash -c '\"$@\"' _ npm i", "- -"],
  ["eval npm i", "- -"],
  ["ssh host npm i", "- -"],
  ["echo `npm i`", "- -"],
])("the spans in %j", (source, expected) => {
  for (const shell of ["bash", "zsh"] as const) {
    const call = callOf(source, "npm", { shell });
    const spans = call.argv.map((_, at) => call.spanOf(at));
    expect(spans.map((span) => (span ? source.slice(span.start, span.end) : "-")).join(" ")).toBe(expected);
  }
});

test("a span is found by the argument itself, and only for the invocation's own", () => {
  const [sudo, npm] = analyze("sudo npm i").invocations;
  expect(npm.spanOf(npm.argv[1])).toEqual({ start: 9, end: 10 });
  expect([npm.spanOf(sudo.argv[0]), npm.spanOf(2), npm.spanOf(-1)]).toEqual([undefined, undefined, undefined]);
});

test.each([
  ["git commit", ""],
  ["A=0 B=$A git commit", "A=0 B=0"],
  ["A=0 A=1 git commit", "A=1"],
  ["A= git commit", "A="],
  ["A=$X git commit", "A=${X}"],
  ["env A=0 git commit", "A=0"],
  ["A=0 B=0 env B=1 nice git commit", "A=0 B=1"],
  ["A=0 command git commit", "A=0"],
  ["A=0 bash -c 'B=1 git commit'", "A=0 B=1"],
  ["A=0 env -i B=1 git commit", "B=1"],
  ["A=0 env -u A git commit", ""],
  ["A=0 sudo B=1 git commit", "B=1"],
  ["A=0 ssh host git commit", ""],
  ["A=0 true; git commit", ""],
  ["A=0 echo $(git commit)", ""],
  ["export A=0; git commit", ""],
])("the assignments in %j", (source, expected) => {
  const given = [...callOf(source, "git").assignments()];
  expect(given.map(([name, value]) => `${name}=${showValue(value)}`).join(" ")).toBe(expected);
});

test("a wrapper does not have the assignments that it passes on", () => {
  expect([...callOf("A=0 env B=1 git commit", "env").assignments().keys()]).toEqual(["A"]);
});

test.each([
  ["git add -A && git commit -m x >/dev/null 2>&1", "yes"],
  ["cd .. && git stash", "yes"],
  ["git -C lib reset --hard", "yes"],
  ["git -C /work commit", "no"],
  ["cd /work/app-2 && git commit", "no"],
  ["git --git-dir=/other/.git commit", "no"],
])("with a known checkout, the writes of %j are inside it: %s", (source, expected) => {
  const { effects } = analyze(source, { cwd: "/work/app/src", checkout: "/work/app/" });
  const answers = effects.filter(({ op }) => op !== "read").map((effect) => within(effect, "/work/app"));
  expect(new Set(answers)).toEqual(new Set([expected]));
});

test("a checkout that is not known may start in any folder above", () => {
  const { effects } = analyze("git commit", { cwd: "/work/app" });
  expect(effects.filter(({ op }) => op === "write").map((effect) => within(effect, "/work/app"))).toEqual(["maybe"]);
});
