import { availableParallelism } from "node:os";
import {
  causeOf,
  print,
  printError,
  readArguments,
  UsageError,
  visibleJson,
  visibleLines,
  type Arguments,
} from "@foreshell/hook-cli/internal";
import { positionNamed } from "../positions/names.js";
import { DEFAULT_SEED } from "../positions/plan.js";
import { describeFailures } from "../properties/report.js";
import { runProperties } from "../properties/run.js";
import type { Case } from "../properties/types.js";
import { describeFixed, loadBaseline, applyBaseline } from "./baseline.js";
import { casesFor, needsAnswer, readCases } from "./cases.js";
import { HOSTS } from "./hosts.js";
import { readText } from "./json-file.js";
import { directionsJson, groupJson } from "./json-report.js";
import { hookJudge, type Hook } from "./judge.js";
import { interruptibly } from "./process.js";
import { variablesFor } from "./shell.js";

const DEFAULT_RUNS = 10;
const DEFAULT_SECONDS = 10;
const MOST_SECONDS = 86_400;
const MOST_AT_ONCE = 4;
const HOST_NAMES = Object.keys(HOSTS) as (keyof typeof HOSTS)[];

export const help = `Usage: foreshell test-hook --cases FILE [options] -- COMMAND...

Tests any hook through the hook protocol. Each case that must fire is put where the shell would run it, and where it is only
text. COMMAND gets each payload on stdin; the commands in the payloads are never run.

Options:
  --cases FILE        JSON lines of { "command", "expect" }, which is deny, warn, allow, ask, approve, not-approved or
                      rewrite (with "to"); or one object of lists: fires, quiet, asks, approves, notApproved, rewrites
  --host NAME         ${HOST_NAMES.join(", ")} (default: claude)
  --shell NAME        bash or zsh: the agent's shell, which the hook is told as its host would; zsh adds its positions
  --launchers         Also put each case behind sudo, timeout, nohup, xargs and find -exec
  --baseline FILE     Fail only on a failure that is not in FILE, or on one in it that is gone
  --update-baseline   Write that file if there is none; else take out what is gone. It never adds to it
  --seed N            Picks the nested positions (default: ${DEFAULT_SEED})
  --runs N            Nested placements for each case and direction (default: ${DEFAULT_RUNS})
  --skip POSITION     Leave a position out; repeat it, or separate names with commas
  --timeout SECONDS   How long the hook may take to answer (default: ${DEFAULT_SECONDS})
  --json              Print { passed, seed, cases, commands, failures, groups }

Exit status: 0 if every property holds, 1 if one fails or the hook does, 2 on misuse.
`;

function wholeNumber(given: Arguments, name: string, form: RegExp): number | undefined {
  const text = given.value(name);
  if (text === undefined) return undefined;
  if (!form.test(text) || !Number.isSafeInteger(Number(text)))
    throw new UsageError(`${name} must be a whole number, not "${text}"`);
  return Number(text);
}

/** Another seed may come upon an old failure that a baseline lacks, and would fail a hook that has not changed. */
function seedOf(given: Arguments): number {
  const seed = wholeNumber(given, "--seed", /^-?\d+$/) ?? DEFAULT_SEED;
  if (seed === DEFAULT_SEED || given.value("--baseline") === undefined) return seed;
  printError(`foreshell test-hook: with --baseline the seed is always ${DEFAULT_SEED}\n`);
  return DEFAULT_SEED;
}

async function loadCases(file: string, host: keyof typeof HOSTS, shell: Case["shell"]): Promise<Case[]> {
  const { cases, problems } = await readCases(readText(file), shell);
  if (problems.length > 0) throw new Error(problems.map((problem) => `${file}: ${problem}`).join("\n"));
  const kept = casesFor(HOSTS[host], cases);
  if (!kept.some(needsAnswer)) throw new Error(`a hook cannot approve on ${host}, and no other case must fire`);
  const left = cases.length - kept.length;
  if (left > 0) printError(`foreshell test-hook: a hook cannot approve on ${host}, so ${left} case(s) are left out\n`);
  return kept;
}

/** `Arguments` keeps only the last value of an option. Every word here has been accepted by it. */
function skippedIn(options: readonly string[]): string[] {
  return options.flatMap((word, index) => {
    const names = options[index - 1] === "--skip" ? word : /^--skip=(.*)/s.exec(word)?.[1];
    return names?.split(",") ?? [];
  });
}

async function testHook(words: readonly string[]): Promise<number> {
  const divide = words.includes("--") ? words.indexOf("--") : words.length;
  const options = words.slice(0, divide);
  const [program, ...rest] = words.slice(divide + 1);
  const given = readArguments(options, {
    flags: ["--json", "--launchers", "--update-baseline"],
    values: ["--cases", "--host", "--seed", "--runs", "--skip", "--timeout", "--shell", "--baseline"],
  });
  if (!program || given.operands.length > 0) throw new UsageError("give the hook's command after --");
  const file = given.value("--cases");
  if (file === undefined) throw new UsageError("--cases is required");
  const seed = seedOf(given);
  const runs = wholeNumber(given, "--runs", /^\d+$/) ?? DEFAULT_RUNS;
  const seconds = Number(given.value("--timeout") ?? DEFAULT_SECONDS);
  if (!(seconds > 0 && seconds <= MOST_SECONDS))
    throw new UsageError(`--timeout must be a number of seconds, above 0 and at most ${MOST_SECONDS}`);
  const hostName = given.choice("--host", HOST_NAMES) ?? "claude";
  const host = HOSTS[hostName];
  const skip = skippedIn(options).map(positionNamed);
  const shell = given.choice("--shell", ["bash", "zsh"] as const);
  const variables = shell && variablesFor(hostName, shell);
  const cases = await loadCases(file, hostName, shell);
  const baseline = await loadBaseline(given);

  const warns = cases.some(({ expect }) => expect === "warn");
  const hook: Hook = { argv: [program, ...rest], variables, host, seconds, warns };
  const plan = { seed, runs, skip, shell, launchers: given.has("--launchers") };
  const width = Math.min(MOST_AT_ONCE, availableParallelism() + 1);
  const outcome = await interruptibly((interruption) =>
    runProperties(hookJudge(hook, process.cwd(), interruption), cases, plan, width),
  );

  // A run that was cut short says nothing of the known failures.
  const compared = baseline && !outcome.cutShort ? applyBaseline(baseline, outcome.groups) : undefined;
  const { groups, fixed } = compared ?? { groups: outcome.groups, fixed: [] };
  const passed = groups.length === 0 && fixed.length === 0 && !outcome.cutShort;
  if (given.has("--json")) {
    const totals = { passed, seed, cases: cases.length, commands: outcome.commands };
    const known = compared && { baseline: { known: compared.known, fixed } };
    print(visibleJson({ ...totals, failures: directionsJson(groups), groups: groups.map(groupJson), ...known }));
    return passed ? 0 : 1;
  }
  const parts: string[] = [];
  if (passed) parts.push(`The hook passed: ${outcome.commands} commands from ${cases.length} case(s) (seed ${seed}).`);
  if (groups.length > 0) parts.push(describeFailures("The hook", groups, seed, "--skip"));
  if (outcome.cutShort) parts.push("The run ended early, as the hook gave no answer.");
  if (baseline && fixed.length > 0) parts.push(describeFixed(baseline.file, fixed));
  if (baseline && compared) parts.push(`${compared.known.length} known failure(s) remain in ${baseline.file}.`);
  print(`${visibleLines(parts.join("\n\n"))}\n`);
  return passed ? 0 : 1;
}

export async function run(words: readonly string[]): Promise<number> {
  try {
    return await testHook(words);
  } catch (error) {
    // Not left to the caller, which would put the problems of a cases file on one line.
    const hint = error instanceof UsageError ? 'Try "foreshell test-hook --help".\n' : "";
    printError(`${visibleLines(causeOf(error)).replace(/^/gm, "foreshell test-hook: ")}\n${hint}`);
    return 2;
  }
}
