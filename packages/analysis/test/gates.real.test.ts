// What runs on each side of a status, held against real bash. Each generated script is run once for every combination
// of statuses of its stubs, which are functions that print their name.
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import fc from "fast-check";
import { expect, test } from "vitest";
import { needs } from "../../../test/support/programs.js";
import { run } from "./support.js";

const names = (invocations, ranges) =>
  ranges.flatMap(({ from, to }) => invocations.slice(from, to).map(({ program }) => program)).join(" ");

test.for([
  ["a", "", "", true],
  ["a; b", "", "", false],
  ["a && b; c", "b", "", false],
  ["a && b && c", "b c", "", true],
  ["a || b", "", "b", false],
  ["a && b || c; d", "b", "", false],
  ["b || a && c", "c", "", true],
  ["! a && b", "", "b", false],
  ["if a; then b; elif c; then d; else e; fi; f", "b", "c d e", false],
  ["if ! a; then b; exit 1; fi; c", "c", "b exit", true],
  ["while a; do b; done; c", "b", "c", false],
  ["until a; do b; done; c", "c", "b", true],
  ["until a; do b || exit 1; done; c", "c", "b exit", true],
  ["until a; do b || break; done; c", "", "b break", false],
  ["a || exit; b", "b", "exit", true],
  ["a || exit $?; b", "b", "exit", true],
  ["a; r=$?; b; exit $r", "", "", false],
  ["a || exit 0; b", "b", "exit", false],
  ["a && b || { c; exit 1; }; d", "b d", "", true],
  ["if b; then a || exit 1; fi; c", "c", "exit", true],
  ["f() { a || return 1; b; }; f && c; d", "b c", "return", false],
  ["for i in *; do a || continue; b; done; c", "b", "continue", false],
  ["for i in *; do a || exit 1; done; c", "c", "exit", true],
  ["while :; do b && break; a && break; done; c", "break", "", false],
  ["set -e; a; b; c", "b c", "", true],
  ["set -e; trap c EXIT; a; b", "b", "", true],
  ["trap 'exit 0' EXIT; a", "", "", false],
  ["(set -e; a; b); c", "b", "", false],
  ["{ b; (a); } && c", "c", "", true],
  ["x=$(a) && b", "b", "", true],
  ["sudo env a && b || c", "b", "", false],
  ["timeout 5 a || b", "", "b", false],
  ["ssh host a && b", "b", "", true],
  ["bash -c 'a || exit 1; b' && c", "b c", "exit", true],
  ["a | tail && b", "b", "", true],
  ["a | tail || b", "", "b", false],
  ["if ! a | tail; then b; else c; fi", "c", "b", false],
  ["set -o pipefail; a | tail && b || c", "b", "", false],
  ['a; eval "b; $X"', "", "", false],
])("%s: on success %j, on failure %j, decisive: %s", ([source, onSuccess, onFailure, decisive]) => {
  const { invocations } = run(source);
  const { status } = invocations.find(({ program }) => program === "a");
  const { gates } = status.kind === "hidden" ? status.pipeline : status;
  const found = [names(invocations, gates.onSuccess), names(invocations, gates.onFailure), gates.decisive];
  expect(found).toEqual([onSuccess, onFailure, decisive]);
});

test("a wrapper has the sides of what it runs", () => {
  const { invocations } = run("sudo env a && b");
  expect(invocations.slice(0, 3).map(({ status }) => names(invocations, status.gates.onSuccess))).toEqual([
    "b",
    "b",
    "b",
  ]);
});

test.for([" && ", " || exit; ", " && b || "])("a long chain of %j has few ranges for each command", (joint) => {
  const { invocations, gaps } = run(Array(5000).fill("a").join(joint));
  expect(gaps).toEqual([]);
  const counts = invocations.map(({ status: { gates } }) => gates.onSuccess.length + gates.onFailure.length);
  expect(Math.max(...counts)).toBeLessThan(4);
  expect(counts[0]).toBeGreaterThan(0);
});

const MOST_STUBS = 5;

/** Scripts in which each `@` is a stub. Every loop makes one round, so that no stub runs twice. */
const { script } = fc.letrec((tie) => {
  const inner = tie("list");
  const form = (template: string) =>
    fc
      .tuple(...Array(template.split("%").length - 1).fill(inner))
      .map((parts) => template.replace(/%/g, () => parts.shift()));
  const forms = [
    ...["{ %; }", "( % )", "if %; then %; fi", "if %; then %; else %; fi", "if @; then %; elif @; then %; fi"],
    ...["for i in 1; do %; done", "for i in $ONE; do %; done", "while @; do ( % ); break; done", "x=$( % )"],
    ...["{ f() { %; }; f; }", "{ g() { @ || return; %; }; g; }", "for i in $ONE; do @ || continue; %; done"],
    ...["case $ONE in 1) %;; esac", "until @; do ( % ); break; done", "{ @ | { %; }; }"],
  ];
  return {
    command: fc.oneof(
      { maxDepth: 2, depthIdentifier: "nesting" },
      { weight: 5, arbitrary: fc.constant("@") },
      { weight: 2, arbitrary: fc.constantFrom("exit 1", "exit 0", "true", "false", "x=1", "eval @", "{ @ || exit; }") },
      { weight: 4, arbitrary: fc.oneof(...forms.map(form)) },
    ),
    list: fc
      .array(fc.tuple(fc.constantFrom(" && ", " || ", "; "), fc.constantFrom("", "", "", "! "), tie("command")), {
        minLength: 1,
        maxLength: 3,
      })
      .map((items) => items.map(([joint, not, command], at) => (at > 0 ? joint : "") + not + command).join("")),
    script: fc.tuple(fc.constantFrom("", "", "set -e; ", "set -o pipefail; "), inner).map((parts) => parts.join("")),
  };
});

function numbered(template: string) {
  let count = 0;
  return { source: template.replace(/@/g, () => `s${count++}`), count };
}

/** For each script and each mask of failing stubs: which stubs ran, and the status. */
function observe(scripts) {
  const stubs = Array.from(
    { length: MOST_STUBS },
    (_, at) => `s${at}() { printf ${at} >&3; return $((MASK >> ${at} & 1)); }`,
  );
  const loops = scripts.map(
    ({ source, count }) => `for ((MASK = 0; MASK < ${2 ** count}; MASK++)); do ( ${source}\n); echo " $?"; done`,
  );
  const input = ["exec 3>&1; ONE=1", ...stubs, ...loops].join("\n");
  const lines = spawnSync("bash", ["--norc"], { input, cwd: tmpdir(), encoding: "utf8" }).stdout.split("\n");
  return scripts.map(({ count }) => lines.splice(0, 2 ** count).map((line) => line.split(" ")));
}

test("each side holds in real bash, and little that holds is left out", { timeout: 300_000 }, (context) => {
  needs(context, "bash");
  const numRuns = Number(process.env.FUZZ_RUNS ?? 500);
  const scripts = fc
    .sample(script, { numRuns, seed: Number(process.env.FUZZ_SEED ?? 1) })
    .map(numbered)
    .filter(({ count }) => count >= 2 && count <= MOST_STUBS);
  const wrong: string[] = [];
  const tally = { real: 0, stated: 0 };
  for (const [at, runs] of observe(scripts).entries()) {
    const { source } = scripts[at];
    const { invocations } = run(source);
    const stubs = invocations.filter(({ program }) => /^s\d$/.test(program));
    for (const { program, status, index } of stubs) {
      const bit = Number(program[1]);
      const side = (failed) => runs.filter(([ran], mask) => ran.includes(bit) && ((mask >> bit) & 1) === failed);
      const check = (what, stated, happens, own, other) => {
        if (stated && other.some(happens)) wrong.push(`${source}: ${what} of ${program}`);
        if (!own.some(happens) || other.some(happens)) return;
        tally.real++;
        if (stated) tally.stated++;
      };
      const gates = status.gates ?? { onSuccess: [], onFailure: [], decisive: false };
      check("decisive", gates.decisive, ([, code]) => code === "0", side(0), side(1));
      for (const later of stubs.filter((stub) => stub.index > index)) {
        const holds = ({ from, to }) => from <= later.index && later.index < to;
        const hasRun = ([ran]) => ran.includes(later.program[1]);
        check(`${later.program} on success`, gates.onSuccess.some(holds), hasRun, side(0), side(1));
        check(`${later.program} on failure`, gates.onFailure.some(holds), hasRun, side(1), side(0));
      }
    }
  }
  expect(wrong).toEqual([]);
  expect(tally.real).toBeGreaterThan(numRuns / 4);
  expect(tally.stated / tally.real).toBeGreaterThan(0.85);
});

test("a test's own status decides like any other", () => {
  const { invocations } = run('[ -n "$x" ] && b || exit; test -f y || c');
  const [bracket, , , named] = invocations;
  expect([bracket.status.kind, names(invocations, bracket.status.gates.onSuccess)]).toEqual(["test", "b test c"]);
  expect(names(invocations, named.status.gates.onFailure)).toBe("c");
});
