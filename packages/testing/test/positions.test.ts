import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check } from "@foreshell/detectors";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { literalWord, shellHeredoc } from "../src/arbitraries/index.js";
import { CODE_POSITIONS, DATA_POSITIONS, LAUNCHER_POSITIONS, ZSH_POSITIONS } from "../src/positions/names.js";
import { coveredPlacements, placementsFor } from "../src/positions/plan.js";
import { place } from "../src/positions/table.js";
import { needs } from "../../../test/support/programs.js";

const folder = mkdtempSync(join(tmpdir(), "foreshell-positions-"));
const [bin, log] = [join(folder, "bin"), join(folder, "log")];
afterAll(() => rmSync(folder, { recursive: true }));

mkdirSync(bin);
for (const tool of ["bash", "zsh", "cat", "env", "nice", "nohup", "timeout", "xargs", "find"]) {
  const path = spawnSync("sh", ["-c", `command -v ${tool}`], { encoding: "utf8" }).stdout.trim();
  if (path) symlinkSync(path, join(bin, tool));
}
writeFileSync(join(bin, "sudo"), '#!/bin/sh\nexec "$@"\n', { mode: 0o755 });
const stub = `printf '%s\\0' "$#" "$@" "$MODE" "$([ "$1" = read ] && cat)" >> "$LOG"\n[ "$1" != fail ]\n`;
writeFileSync(join(bin, "stub"), `#!/bin/sh\n${stub}`, { mode: 0o755 });
writeFileSync(join(bin, "git"), "#!/bin/sh\n", { mode: 0o755 });

/** A background job holds the output pipes open, so this waits for it too. */
function observe(command, shell = "bash") {
  writeFileSync(log, "");
  const env = { PATH: bin, LOG: log, HOME: folder, LC_ALL: "C.UTF-8" };
  const options = { cwd: folder, env, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] };
  const { status, stderr } = spawnSync(join(bin, shell), [shell === "zsh" ? "-f" : "--norc", "-c", command], options);
  return { status, stderr, calls: readFileSync(log, "utf8") };
}

const generated = fc
  .sample(fc.tuple(literalWord(), literalWord(), shellHeredoc()), { seed: 1, numRuns: 6 })
  .map(([first, second, { opener, lines }]) => `stub read ${first} ${second} ${opener}\n${lines}`);

const cases = [
  "stub push --force",
  "stub fail",
  `stub "it's" 'a "b"' '' $'x\\ny' \\$HOME 😀 '!' if`,
  "stub a # it's (a comment",
  "# first\n\nstub a\nstub b\n",
  "stub a &",
  "stub a;",
  "stub a\\",
  "stub a\\\\",
  "stub a \\\n  b",
  "stub read <<'EOF'\nit's ) $x\nEOF2\nEOF",
  "stub read <<-EOF\n\t$(stub 'in ner')\n\tEOF",
  "echo a | stub read && ! stub fail || stub never",
  "MODE=x stub a 2>&1 >/dev/null",
  'step() { stub "$1"; }; word=a; step "$word"',
  'f() { stub a; }; export -f f; x="a b"; export MODE=$x; bash -c f',
  'stub "$(stub a; echo "b c")" `echo \\\\$ d` {a,b} /dev/nul[l] "*"',
  "cd /; case a in a) stub a;; esac",
  "(stub a)",
  "stub a; exit 3",
  ...generated,
];

test.for(cases)("in bash, code positions run %j as it is and data positions do not", (command, context) => {
  needs(context, "bash");
  const plain = observe(command);
  expect(plain.calls).not.toBe("");
  for (const kind of ["code", "data"]) {
    for (const steps of placementsFor(command, kind, { seed: 1, runs: 12, skip: [] })) {
      const { text } = place(command, steps);
      expect(observe(text), text).toEqual(kind === "code" ? plain : { status: 0, stderr: "", calls: "" });
    }
  }
});

const zshCases = [
  ...cases.filter((command) => !generated.includes(command) && !command.includes("export -f")),
  "repeat 2 stub a",
  "stub ${(U):-a} /dev/nul(l|x) /dev/null(N)",
  "stub a &!",
  "print a | stub read",
];

test.for(zshCases)("in zsh, code positions run %j as it is and data positions do not", (command, context) => {
  needs(context, "zsh");
  const plain = observe(command, "zsh");
  expect(plain.calls).not.toBe("");
  for (const kind of ["code", "data"]) {
    for (const steps of placementsFor(command, kind, { seed: 1, runs: 6, skip: [], shell: "zsh" })) {
      const { text } = place(command, steps, "zsh");
      expect(observe(text, "zsh"), text).toEqual(kind === "code" ? plain : { status: 0, stderr: "", calls: "" });
    }
  }
});

test.for(["bash", "zsh"])("in %s, launchers and covers make the same calls", (shell, context) => {
  needs(context, shell);
  const plan = {
    seed: 1,
    runs: 8,
    skip: [],
    shell,
    launchers: true,
    only: [...LAUNCHER_POSITIONS, "subshell", "eval"],
  };
  if (!existsSync(join(bin, "timeout"))) context.skip("timeout is not installed");
  for (const command of ["stub push -f a/b", "stub 'a b' \\$x # c", "MODE=x stub a; stub b"]) {
    const { calls } = observe(command, shell);
    for (const steps of [...placementsFor(command, "code", plan), ...coveredPlacements(command, ["true a"], plan)]) {
      const { text } = place(command, steps, shell);
      expect(observe(text, shell), text).toMatchObject({ calls, stderr: "" });
    }
  }
});

test("zsh's positions and the launchers are tried alone, and none trips a detector or leaves a gap", async () => {
  const placements = placementsFor("stub a", "code", { seed: 1, runs: 99, skip: [], shell: "zsh", launchers: true });
  const alone = placements.filter((steps) => steps.length === 1).map(([step]) => step.position);
  expect(alone).toEqual(expect.arrayContaining([...ZSH_POSITIONS, ...LAUNCHER_POSITIONS]));
  for (const steps of placements) {
    const { text } = place("stub a", steps, "zsh");
    expect(await check(text, { shell: "zsh" }), text).toMatchObject({ findings: [], gaps: [] });
  }
});

test("a case that is only a comment is valid in every position", (context) => {
  needs(context, "bash");
  for (const steps of placementsFor("# stub a", "code", { seed: 1, runs: 20, skip: [] })) {
    const { text } = place("# stub a", steps);
    expect(observe(text), text).toEqual({ status: 0, stderr: "", calls: "" });
  }
});

test("every position is tried alone, and none trips a detector or leaves a gap", async () => {
  const placements = ["code", "data"].flatMap((kind) => placementsFor("stub a", kind, { seed: 1, runs: 99, skip: [] }));
  const alone = placements.filter((steps) => steps.length === 1).map(([step]) => step.position);
  expect([...new Set(alone)]).toEqual([...CODE_POSITIONS, ...DATA_POSITIONS]);
  for (const steps of placements) {
    const { text } = place("stub a", steps);
    expect(await check(text), text).toMatchObject({ findings: [], gaps: [] });
  }
});

test("the seed alone picks the nested positions, and a skipped one is in none", () => {
  const plan = (seed) => placementsFor("stub a", "data", { seed, runs: 50, skip: ["eval", "comment"] });
  expect(plan(5)).toEqual(plan(5));
  expect(plan(5)).not.toEqual(plan(6));
  expect(JSON.stringify(plan(5))).not.toMatch(/"(eval|comment)"/);
});
