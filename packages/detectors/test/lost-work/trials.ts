// The program that runs in the sandbox: `trials SEED START COUNT`. It prints one line of JSON for each trial.
import { execFileSync, spawnSync, type SpawnSyncReturns } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { builtinDetectors, check, type Ports, type QueryResult } from "@foreshell/detectors";
import { systemPorts } from "@foreshell/hook-cli";
import { Generator } from "../../../analysis/test/effects/generator.js";
import { APP, generateCheckout, TREE } from "./checkouts.js";
import { generateCommand } from "./commands.js";
import { lostFiles, workIn } from "./oracle.js";
import { readTree, restoreTree, type Tree } from "./tree.js";

export interface Trial {
  readonly number: number;
  readonly kind: string;
  readonly command: string;
  /** `git status --short` before the command. */
  readonly status: string;
  readonly stderr: string;
  readonly lost: readonly string[];
  /** It was refused, and would not have got past its `&&`. */
  readonly isCutShort: boolean;
  readonly messages: readonly string[];
  readonly crashes: readonly string[];
}

const TRIALS_IN_ONE_CHECKOUT = 20;

// A file that has been put back has another inode, and git is not to take that for a change.
const GIT_CONFIG = `[user]\nname = Test\nemail = test@example.com
[core]\ncheckStat = minimal\ntrustCtime = false\nfsync = none
[init]\ndefaultBranch = main\ntemplateDir =
[maintenance]\nauto = false
[protocol "file"]\nallow = always\n`;

/** Every command meets the checkout in the same state, so a query has the same answer each time. */
function rememberingPorts(): Ports {
  const answers = new Map<string, QueryResult | Promise<QueryResult>>();
  return {
    ...systemPorts,
    query(query, signal) {
      const key = JSON.stringify(query);
      if (!answers.has(key)) answers.set(key, systemPorts.query(query, signal));
      return answers.get(key);
    },
  };
}

function run(command: string): SpawnSyncReturns<string> {
  return spawnSync("bash", ["--norc", "-c", command], { cwd: APP, encoding: "utf8" });
}

function fails(command: string, before: Tree): boolean {
  const { status } = run(command);
  restoreTree(before, readTree(TREE));
  return status !== 0;
}

async function runInCheckout(seed: string, first: number, end: number): Promise<void> {
  const checkout = generateCheckout(new Generator(`${seed} checkout ${Math.floor(first / TRIALS_IN_ONE_CHECKOUT)}`));
  rmSync(TREE, { recursive: true, force: true });
  mkdirSync(TREE);
  execFileSync("bash", ["-ec", checkout.script], { cwd: TREE, stdio: "pipe" });
  const status = execFileSync("git", ["status", "--short", "-uall"], { cwd: APP, encoding: "utf8" });
  const before = readTree(TREE);
  const work = workIn(before);
  const detectors = builtinDetectors.filter(({ id }) => id === "discarded-work");
  const options = { detectors, cwd: APP, env: { HOME: process.env.HOME }, ports: rememberingPorts() };

  for (let number = first; number < end; number++) {
    const { text, kind, namedByRm, condition } = generateCommand(new Generator(`${seed} command ${number}`), checkout);
    const result = await check(text, options);
    const { stderr } = run(text);
    const after = readTree(TREE);
    const lost = lostFiles(work, after, namedByRm);
    restoreTree(before, after);
    const messages = result.findings.map((finding) => finding.message);
    const crashes = result.crashes.map((crash) => crash.message);
    const isCutShort = messages.length > 0 && lost.length === 0 && condition !== undefined && fails(condition, before);
    const trial: Trial = { number, kind, command: text, status, stderr, lost, isCutShort, messages, crashes };
    console.log(JSON.stringify(trial));
  }
}

if (!existsSync("/trials.mjs")) throw new Error("These commands delete files, so they run only in the sandbox.");
const [seed, start, count] = process.argv.slice(2);
mkdirSync(process.env.HOME);
writeFileSync(`${process.env.HOME}/.gitconfig`, GIT_CONFIG);
const last = Number(start) + Number(count);
for (let first = Number(start); first < last;) {
  const end = Math.min(last, first - (first % TRIALS_IN_ONE_CHECKOUT) + TRIALS_IN_ONE_CHECKOUT);
  await runInCheckout(seed, first, end);
  first = end;
}
