// Holds a fix to its promise, in real shells. A command runs in a temporary folder, and PATH has only stubs that record
// their calls and a few harmless tools.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import { check } from "../../src/index.js";
import { commandsIn } from "../../src/shared/wording.js";

export const SHELLS = ["bash", "zsh"] as const;
const TOOLS = "bash zsh sh cat head tail grep wc tee sort cut tr seq env".split(" ");

export interface World {
  /** The programs that exist. The value is sh code that runs once the call is recorded; "" prints a line. */
  stubs: Record<string, string>;
  /** A call that starts with one of these, such as "git push", prints an error and exits with 1. */
  failing?: string[];
  /** More real programs. */
  tools?: string[];
  files?: Record<string, string>;
}

/** A seeded source of choices. */
export function chooser(seed: number) {
  let state = seed;
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: <Item>(items: readonly Item[]) => items[below(items.length)] };
}

function locate(program: string) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

// One write for each call, so that the stages of a pipeline do not mix their records.
function stub(name: string, body: string, failing: string[]) {
  const fails = failing.map((start) => `case "${name} $* " in '${start} '*) echo '${name}: error' >&2; exit 1;; esac`);
  return `#!/bin/sh
record=${name}; for word; do record="$record\x1f$word"; done
printf '%s\x1e' "$record" >> "$CALLS"
${fails.join("\n")}
${body || `echo "${name}: done"`}
`;
}

/** `calls` has each stub's argv, in order; `files` what the folder holds afterwards. A stub may keep state in $STATE. */
export function run(shell: string, command: string, { stubs, failing = [], tools = [], files = {} }: World) {
  const root = mkdtempSync(join(tmpdir(), "foreshell-fix-"));
  const [bin, cwd, state, log] = ["bin", "cwd", "state", "calls"].map((name) => join(root, name));
  try {
    for (const folder of [bin, cwd, state]) mkdirSync(folder);
    writeFileSync(log, "");
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    for (const [name, body] of Object.entries(stubs))
      writeFileSync(join(bin, name), stub(name, body, failing), { mode: 0o755 });
    for (const tool of new Set([...TOOLS, ...tools])) {
      const path = tool in stubs ? undefined : locate(tool);
      if (path) symlinkSync(path, join(bin, tool));
    }
    const { status, stdout, stderr, error } = spawnSync(join(bin, shell), ["-c", command], {
      cwd,
      env: { PATH: bin, HOME: state, TMPDIR: state, STATE: state, CALLS: log, LC_ALL: "C.UTF-8" },
      stdio: ["ignore", "pipe", "pipe"],
      encoding: "utf8",
      timeout: 20_000,
      killSignal: "SIGKILL",
    });
    if (error) throw new Error(`${error.message}: ${command}`);
    const records = readFileSync(log, "utf8").split("\x1e").slice(0, -1);
    const left = readdirSync(cwd, { withFileTypes: true }).filter((entry) => entry.isFile());
    return {
      status,
      stdout,
      stderr,
      calls: records.map((record) => record.split("\x1f")),
      files: Object.fromEntries(left.map(({ name }) => [name, readFileSync(join(cwd, name), "utf8")])),
    };
  } finally {
    rmSync(root, { recursive: true });
  }
}

export type Outcome = ReturnType<typeof run>;

/** Whether a call that starts with these words was made. */
export function ran({ calls }: Outcome, start: string) {
  return calls.some((argv) => `${argv.join(" ")} `.startsWith(`${start} `));
}

/** The first command in the fix of the detector's first finding. There must be one, and `check` must pass it. */
export async function corrected(detector: string, command: string, options = {}) {
  const given = { cwd: "/project", background: false, ...options };
  const { findings, crashes } = await check(command, given);
  expect(crashes, command).toEqual([]);
  const fix = findings.find((finding) => finding.detector === detector)?.fix;
  expect(fix, `no finding for ${command}`).toBeDefined();
  const [fixed] = commandsIn(fix);
  expect(fixed, `no command in the fix for ${command}\n${fix}`).toBeDefined();
  expect(await check(fixed, given), fixed).toMatchObject({ findings: [], gaps: [], crashes: [] });
  return fixed;
}

interface Claim extends World {
  detector: string;
  shell: string;
  command: string;
  /** For `check`. */
  options?: object;
  /** True of the original, and false of the corrected command, when the calls in `failing` fail. */
  hasFault(outcome: Outcome): boolean;
  /** What must be the same for both when nothing fails: the calls, the files and the status unless given. */
  kept?(outcome: Outcome): unknown;
}

const work = ({ calls, files, status }: Outcome) => ({ calls, files, status });

/** Asserts the whole promise, and returns the corrected command. */
export async function proveFix({ detector, shell, command, options, hasFault, kept = work, ...world }: Claim) {
  const fixed = await corrected(detector, command, { shell, ...options });
  const both = `${shell}:\n${command}\ncorrected:\n${fixed}\n`;
  const allWell = { ...world, failing: [] };
  expect(kept(run(shell, fixed, allWell)), both).toEqual(kept(run(shell, command, allWell)));
  expect(hasFault(run(shell, command, world)), `the original has no fault in ${both}`).toBe(true);
  expect(hasFault(run(shell, fixed, world)), `the fault is still there in ${both}`).toBe(false);
  return fixed;
}
