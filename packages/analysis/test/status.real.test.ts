// The status model against real shells. A status is observable when the run with a failing `subject` differs from the
// run with one that succeeds, in what is printed or in the exit status. The subject itself prints nothing.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { needs } from "../../../test/support/programs.js";
import { last, run } from "./support.js";

const SUBJECTS = [
  "subject",
  "subject | cat",
  "subject 2>&1 | cat | cat",
  // The first stage must not write: a subject that has already ended would kill it with SIGPIPE.
  "true | subject",
  "{ echo a; subject; }",
  "{ subject; echo a; }",
  "(subject | cat)",
  "{ true && subject; } | cat",
  "out=$(subject)",
  "out=$(subject | cat)",
  'echo "$(subject)"',
  "plain",
  "piped",
  "env subject",
  "bash -c 'subject | cat'",
  "bash -ec 'subject; echo a'",
  "for i in 1; do subject; done",
];
const USES = [
  "@",
  "@; echo b",
  "@ && echo b",
  "@ || echo b",
  "@ || true",
  "@ || 'true'",
  't=:; @ || "$t"',
  "@ || true; echo $?",
  "if @; then echo b; fi; echo c",
  "@; echo $?",
  "@; true; echo $?",
  '@; echo "${PIPESTATUS[@]}"',
  '@; echo "${pipestatus[@]}"',
  '@; true; echo "${PIPESTATUS[@]}" "${pipestatus[@]}"',
];
const FUNCTIONS = "plain() { subject; }; piped() { subject | cat; };";

let folder;
beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "foreshell-status-"));
  writeFileSync(join(folder, "subject"), '#!/bin/sh\nexit "$SUBJECT_STATUS"\n', { mode: 0o755 });
  for (const name of ["bash", "zsh", "cat", "env"]) {
    const path = spawnSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).stdout.trim();
    if (path) symlinkSync(path, join(folder, name));
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

/** What each script prints and exits with. One shell runs them all, each in a subshell. */
function observe(shell, scripts, evaluated, status) {
  const wrap = (script) => (evaluated ? `true && eval '${script.replaceAll("'", "'\\''")}' && true` : script);
  writeFileSync(join(folder, "all"), scripts.map((script) => `(${wrap(script)}\n); echo "=$?="`).join("\n"));
  const env = { PATH: folder, HOME: folder, SUBJECT_STATUS: status };
  return spawnSync(join(folder, shell), ["all"], { cwd: folder, env, encoding: "utf8" }).stdout.split("=\n");
}

const SETTINGS = [
  ["", false],
  ["set -o pipefail;", false],
  ["set -e;", false],
  ["set -eo pipefail;", true],
];

test.for(["bash", "zsh"].flatMap((shell) => SETTINGS.map((setting) => [shell, ...setting])))(
  "%s after '%s' (in a tested eval: %s): a status is seen exactly when a failure shows",
  { timeout: 120_000 },
  ([shell, setting, evaluated], context) => {
    needs(context, "bash", shell);
    const bodies = SUBJECTS.flatMap((subject) => USES.map((use) => use.replace("@", () => subject)));
    const scripts = bodies.map((body) => `${FUNCTIONS} ${setting} ${body}`);
    const [passing, failing] = ["0", "1"].map((status) => observe(shell, scripts, evaluated, status));
    expect([passing.length, failing.length]).toEqual([scripts.length + 1, scripts.length + 1]);
    const wrong = scripts.flatMap((script, at) => {
      const { kind } = last("subject", script, { shell, errexitIgnored: evaluated }).status;
      const seen = kind !== "nobody" && kind !== "hidden";
      return seen === (passing[at] !== failing[at]) ? [] : `${bodies[at]} => ${kind}`;
    });
    expect(wrong).toEqual([]);
  },
);

test.for([
  ["a || exit; b; c", "exit b c"],
  ["(a || exit; b); c", "exit b"],
  ["(a || exit 1; b) && c; d", "exit b c"],
  ["bash -ec 'a; b'; c", "b"],
  ["f() { a || return; b; }; f; c", "return b"],
  ["f() { a || return 1; b; }; f && c; d", "return b c"],
  ["for i in 1; do a || continue; b; done; c", "continue b"],
  ["for i in 1; do a || exit; b; done; c", "exit b c"],
])("in %s, a gates %s", ([source, expected]) => {
  const { invocations } = run(source);
  const { from, to } = invocations.find(({ program }) => program === "a").status.gates;
  expect(invocations.slice(from, to).map(({ program }) => program)).toEqual(expected.split(" "));
});
