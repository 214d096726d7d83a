// The whole check of a hard reset in a large checkout, with all its lookups, beside a plain `git status` there.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check, type CheckResult } from "@foreshell/detectors";
import { systemPorts } from "@foreshell/hook-cli";
import { against, interleave, medianRatio, row, timed } from "./measure.js";

const FOLDERS = 2000;
const FILES_IN_FOLDER = 50;
const ROUNDS = 21;
const TARGET = 1.5;
/** git reads a file again if it is no older than the index. */
const LONG_AGO = new Date("2001-01-01");

function git(top: string, ...args: string[]): string {
  return execFileSync("git", args, { cwd: top, encoding: "utf8" });
}

function folderAt(top: string, number: number): string {
  return join(top, `package-${number % 40}`, `module-${number}`);
}

function makeCheckout(top: string): void {
  for (let folder = 0; folder < FOLDERS; folder++) {
    mkdirSync(folderAt(top, folder), { recursive: true });
    for (let file = 0; file < FILES_IN_FOLDER; file++) {
      const path = join(folderAt(top, folder), `file-${file}.txt`);
      writeFileSync(path, `file ${file}\n`);
      utimesSync(path, LONG_AGO, LONG_AGO);
    }
  }
  git(top, "init", "-q");
  git(top, "add", "-A");
  git(top, "-c", "user.name=Bench", "-c", "user.email=bench@example.com", "commit", "-qm", "First");
}

async function compare(top: string, edits: number): Promise<void> {
  for (let folder = 0; folder < edits; folder++) appendFileSync(join(folderAt(top, folder), "file-0.txt"), "edit\n");
  const expected: CheckResult["verdict"] = edits > 0 ? "deny" : "allow";
  const checking = async (): Promise<void> => {
    const { verdict } = await check("git reset --hard", { cwd: top, ports: systemPorts });
    if (verdict !== expected) throw new Error(`With ${edits} edited files the verdict was "${verdict}".`);
  };
  const sides = [() => timed(checking), () => timed(() => git(top, "status"))];
  const [ours = [], plain = []] = await interleave(sides, { rounds: ROUNDS });
  const [least, leastPlain] = [Math.min(...ours), Math.min(...plain)];
  const ratio = least / leastPlain;
  const times = `${least.toFixed(0)} ms against ${leastPlain.toFixed(0)} ms`;
  const detail = `${times}; median ratio ${medianRatio(ours, plain).toFixed(2)}×`;
  row(`${edits} edited files`, `${ratio.toFixed(2)}×`, against(`at most ${TARGET}×`, ratio <= TARGET), detail);
}

const root = realpathSync(mkdtempSync(join(tmpdir(), "foreshell-bench-")));
try {
  for (const name of Object.keys(process.env)) if (name.startsWith("GIT_")) delete process.env[name];
  Object.assign(process.env, { HOME: root, XDG_CONFIG_HOME: root, GIT_CONFIG_NOSYSTEM: "1" });
  const top = join(root, "project");
  makeCheckout(top);
  console.log(`${git(top, "--version").trim()}; ${FOLDERS * FILES_IN_FOLDER} files; the least of ${ROUNDS} rounds`);
  for (const edits of [0, 3, 100]) await compare(top, edits);
} finally {
  rmSync(root, { recursive: true, force: true });
}
