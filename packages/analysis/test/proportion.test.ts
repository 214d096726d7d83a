// The work on a command is in proportion to its length, and one expensive statement hides no other.
import { expect, test } from "vitest";
import { analyze } from "../src/index.js";
import { stepsTaken } from "../src/internal.js";

const EXPENSIVE = [
  'x="eval \\$x \\$x"; eval $x',
  "for a in {1..20}; do for b in {1..20}; do for c in {1..20}; do echo x >f$a.$b.$c; done; done; done",
  'w() { for f in "$1"/*; do if [ -d "$f" ]; then w "$f"; else rm "$f"; fi; done; w "$1/a"; }; w .',
  "mv f{1..9999} d;".repeat(9),
  "rm f{1..9999};".repeat(9),
];
const LATER = ["last", "g() { last; }; g", "sh -c 'last'", "sh <<'END'\nlast\nEND", "for n in 1 2; do last; done"];
LATER.push('g() { "$@"; }; g a; g last', "for c in a last; do $c; done", "la{st,b}");
const cases = ["bash", "zsh"].flatMap((shell) => EXPENSIVE.map((source) => [shell, source]));

test.each(cases)("%s lists little for %s", (shell, source) => {
  const { invocations, effects } = analyze(source, { shell });
  expect(invocations.length + effects.length).toBeLessThan(2500);
});

test.each(cases)("%s lists what comes after %s", (shell, source) => {
  for (const later of LATER) {
    const { invocations } = analyze(`${source}\n${later}`, { shell });
    expect(invocations.at(-1)?.program, later).toBe("last");
  }
});

const directoryAfter = (source, shell) => analyze(`${source}\nlast`, { shell, cwd: "/a" }).invocations.at(-1).cwd;

test.each(["bash", "zsh"])(
  "in %s, a recursion that is cut off keeps the directory unless it may change it",
  (shell) => {
    for (const body of ["curl x", "(cd b; make)", 'echo "$(cd b; pwd)"', "g"])
      expect(directoryAfter(`g() { :; }; f() { ${body} || f; }; f`, shell), body).toEqual({ known: true, text: "/a" });
    for (const body of ["cd ..", "pushd b", '"$1"', 'eval "$A"', "g"])
      expect(directoryAfter(`g() { cd b; }; f() { test -d x || f; ${body}; }; f`, shell).known, body).toBe(false);
  },
);

test.each(["bash", "zsh"])("in %s, a file that is spelled out is listed after any number of others", (shell) => {
  const { effects } = analyze("rm f{1..9999} /b {/c,/d} g{1..9999}", { shell, cwd: "/a" });
  expect(effects.map(({ path }) => path?.text)).toEqual(expect.arrayContaining(["/b", "/c", "/d"]));
});

test.each(["bash", "zsh"])("in %s, so is one at the end of a list in braces", (shell) => {
  const { effects } = analyze("rm f{1..999} {1,2,3,4,5,6,7,8,/b} {g{1..999},/c}", { shell, cwd: "/a" });
  expect(effects.map(({ path }) => path?.text)).toEqual(expect.arrayContaining(["/b", "/c"]));
});

test("a loop that is too long to follow round by round still calls its functions", () => {
  const source = 'log() { echo "$(date) $*"; }; for i in {1..200}; do for j in a b c d e; do log "$i $j"; done; done';
  expect(analyze(source).gaps).toEqual([]);
});

test("a chain of && and || does not merge every file that it has written at each item", () => {
  const steps = (count) => {
    const items = Array.from({ length: count }, (_, index) => `mkdir a && mv d${index} $(b)`);
    return stepsTaken(analyze(items.join(" || "), { cwd: "/a" }));
  };
  expect(steps(300)).toBeLessThan(3 * steps(150));
});

test("files that were merged roughly are unknown, and a later write is known again", () => {
  const chain = Array.from({ length: 300 }, (_, index) => `test -e a && echo x >f${index}`).join(" || ");
  const call = analyze(`${chain}; echo new >g; last`, { cwd: "/a" }).invocations.at(-1);
  expect(["f0", "f150", "f299", "g"].map((name) => call.readFile(name).text)).toEqual([
    undefined,
    undefined,
    undefined,
    "new\n",
  ]);
});

test("files that are left out are an unknown effect, with a gap", () => {
  const { gaps, effects } = analyze("rm f{1..9999}");
  expect(gaps).toMatchObject([{ kind: "limit", message: expect.stringContaining("the files of rm") }]);
  expect(effects.at(-1)?.op).toBe("unknown");
});

test("every file that a command spells out is listed, even after an expensive statement", () => {
  const names = Array.from({ length: 1500 }, (_, index) => `f${index}`);
  const { effects } = analyze(`mv f{1..9999} d; rm ${names.join(" ")}`, { cwd: "/a" });
  expect(effects.filter(({ by }) => by?.program === "rm")).toHaveLength(1500);
});
