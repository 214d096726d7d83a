// Generated commands run in generated checkouts, with real git and coreutils: `discarded-work` has to fire if and only
// if work was lost. LOST_WORK_RUNS, LOST_WORK_SEED and LOST_WORK_START choose the trials.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { foldersOnPath, visibleFolders } from "../../../analysis/test/effects/sandbox.js";
import type { Trial } from "./trials.js";

const RUNS = Number(process.env.LOST_WORK_RUNS ?? 400);
const SEED = process.env.LOST_WORK_SEED ?? "1";
const START = Number(process.env.LOST_WORK_START ?? 0);
/** Fewer trials than this say nothing of how common an outcome is. */
const ENOUGH_FOR_SHARES = 400;
/** The word by which a generated file is known: `f03`. */
const FILE_WORD = /f\d\d/g;

/** Only a file system in memory is writable there, and it ends with the sandbox. */
async function* runTrials(folder: string): AsyncGenerator<Trial> {
  const program = join(folder, "trials.mjs");
  const entry = fileURLToPath(new URL("trials.ts", import.meta.url));
  await build({ entryPoints: [entry], outfile: program, bundle: true, platform: "node", format: "esm" });
  const path = foldersOnPath();
  const env = { PATH: path.join(delimiter), HOME: "/sandbox/home", GIT_CONFIG_NOSYSTEM: "1", LC_ALL: "C.UTF-8" };
  const bubblewrap = [
    ...["--unshare-all", "--die-with-parent", "--new-session", "--clearenv", "--cap-drop", "ALL"],
    ...Object.entries(env).flatMap((variable) => ["--setenv", ...variable]),
    ...visibleFolders(path).flatMap((visible) => ["--ro-bind-try", visible, visible]),
    ...["--ro-bind", program, "/trials.mjs", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/sandbox"],
    ...["--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/sandbox"],
  ];
  const node = [realpathSync(process.execPath), "/trials.mjs", SEED, String(START), String(RUNS)];
  const child = spawn("bwrap", [...bubblewrap, ...node], { stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  for await (const line of createInterface({ input: child.stdout })) yield JSON.parse(line);
  expect(await closed).toEqual([0, null]);
}

function faultOf({ lost, isCutShort, messages, crashes }: Trial): string | undefined {
  if (crashes.length > 0) return "a crash";
  if (messages.length === 0) return lost.length > 0 ? "a miss" : undefined;
  // The detector does not foresee each way in which an earlier step can fail. These are counted apart.
  if (lost.length === 0) return isCutShort ? undefined : "a false refusal";
  const listing = messages.map((message) => message.slice(message.lastIndexOf(": "))).join("\n");
  const listed = new Set(listing.match(FILE_WORD));
  const wanted = new Set(lost.join("\n").match(FILE_WORD));
  if ([...listed].some((word) => !wanted.has(word))) return "a file that is listed and not lost";
  const unlisted = Number(/and (\d+) more/.exec(listing)?.[1] ?? 0);
  return listed.size + unlisted === wanted.size ? undefined : "a file that is lost and not listed";
}

test("discarded-work fires if and only if work is lost", { timeout: 300_000 + RUNS * 1000 }, async (context) => {
  needs(context, "git", "sandbox");
  const folder = mkdtempSync(join(tmpdir(), "foreshell-lost-work-"));
  context.onTestFinished(() => rmSync(folder, { recursive: true }));
  const losing: string[] = [];
  const harmless: string[] = [];
  const faults: number[] = [];
  let cutShort = 0;
  for await (const trial of runTrials(folder)) {
    if (trial.isCutShort) cutShort++;
    (trial.lost.length > 0 ? losing : harmless).push(trial.kind);
    const fault = faultOf(trial);
    if (!fault) continue;
    faults.push(trial.number);
    process.stderr.write(`${JSON.stringify({ fault, ...trial })}\n`);
  }
  process.stderr.write(`Seed ${SEED}: ${losing.length} commands lost work, and ${harmless.length} lost none.\n`);
  process.stderr.write(`${cutShort} of those were refused, and would have stopped at a failure before \`&&\`.\n`);
  expect(faults).toEqual([]);
  expect(losing.length + harmless.length).toBe(RUNS);
  if (RUNS < ENOUGH_FOR_SHARES) return;
  expect(cutShort).toBeLessThan(RUNS / 50);
  expect(Math.min(losing.length, harmless.length)).toBeGreaterThan(RUNS / 6);
  expect(new Set(losing)).toEqual(new Set(harmless));
});
