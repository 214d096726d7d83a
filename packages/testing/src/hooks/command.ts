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
import { runProperties, type Counterexample } from "../properties/run.js";
import type { Case } from "../properties/types.js";
import { casesFor, needsAnswer, readCases } from "./cases.js";
import { HOSTS } from "./hosts.js";
import { readText } from "./json-file.js";
import { hookJudge, type Hook } from "./judge.js";
import { interruptibly } from "./process.js";

const DEFAULT_RUNS = 10;
const DEFAULT_SECONDS = 10;
const MOST_SECONDS = 86_400;
const MOST_AT_ONCE = 4;
const HOST_NAMES = Object.keys(HOSTS) as (keyof typeof HOSTS)[];

export const help = `Usage: foreshell test-hook --cases FILE [options] -- COMMAND...

Tests any hook through the hook protocol. Each case that must fire is put where bash would run it, and where it is only
text. COMMAND gets each payload on stdin; the commands in the payloads are never run.

Options:
  --cases FILE        JSON lines of { "command", "expect" }, which is deny, warn, allow, ask, approve, not-approved or
                      rewrite (with "to"); or one object of lists: fires, quiet, asks, approves, notApproved, rewrites
  --host NAME         ${HOST_NAMES.join(", ")} (default: claude)
  --seed N            Picks the nested positions (default: ${DEFAULT_SEED})
  --runs N            Nested placements for each case and direction (default: ${DEFAULT_RUNS})
  --skip POSITION     Leave a position out; repeat it, or separate names with commas
  --timeout SECONDS   How long the hook may take to answer (default: ${DEFAULT_SECONDS})
  --json              Print { passed, seed, cases, commands, failures }

Exit status: 0 if every property holds, 1 if one fails or the hook does, 2 on misuse.
`;

function wholeNumber(given: Arguments, name: string, form: RegExp): number | undefined {
  const text = given.value(name);
  if (text === undefined) return undefined;
  if (!form.test(text) || !Number.isSafeInteger(Number(text)))
    throw new UsageError(`${name} must be a whole number, not "${text}"`);
  return Number(text);
}

async function loadCases(file: string, host: keyof typeof HOSTS): Promise<Case[]> {
  const { cases, problems } = await readCases(readText(file));
  if (problems.length > 0) throw new Error(problems.map((problem) => `${file}: ${problem}`).join("\n"));
  const kept = casesFor(HOSTS[host], cases);
  if (!kept.some(needsAnswer)) throw new Error(`a hook cannot approve on ${host}, and no other case must fire`);
  const left = cases.length - kept.length;
  if (left > 0)
    printError(`foreshell test-hook: a hook cannot approve on ${host}, so ${left} case(s) are left out
`);
  return kept;
}

function asJson({ direction, steps, text, original, expected, answer, count, failingAlone }: Counterexample): object {
  const positions = steps.map((step) => step.position);
  const answered = { verdict: answer.verdict, detail: answer.detail ?? "" };
  return { direction, positions, command: text, case: original, expected, ...answered, count, failingAlone };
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
    flags: ["--json"],
    values: ["--cases", "--host", "--seed", "--runs", "--skip", "--timeout"],
  });
  if (!program || given.operands.length > 0) throw new UsageError("give the hook's command after --");
  const file = given.value("--cases");
  if (file === undefined) throw new UsageError("--cases is required");
  const seed = wholeNumber(given, "--seed", /^-?\d+$/) ?? DEFAULT_SEED;
  const runs = wholeNumber(given, "--runs", /^\d+$/) ?? DEFAULT_RUNS;
  const seconds = Number(given.value("--timeout") ?? DEFAULT_SECONDS);
  if (!(seconds > 0 && seconds <= MOST_SECONDS))
    throw new UsageError(`--timeout must be a number of seconds, above 0 and at most ${MOST_SECONDS}`);
  const hostName = given.choice("--host", HOST_NAMES) ?? "claude";
  const host = HOSTS[hostName];
  const skip = skippedIn(options).map(positionNamed);
  const cases = await loadCases(file, hostName);

  const warns = cases.some(({ expect }) => expect === "warn");
  const hook: Hook = { argv: [program, ...rest], host, seconds, warns };
  const width = Math.min(MOST_AT_ONCE, availableParallelism() + 1);
  const outcome = await interruptibly((interruption) =>
    runProperties(hookJudge(hook, process.cwd(), interruption), cases, { seed, runs, skip }, width),
  );

  const { commands, counterexamples } = outcome;
  const passed = counterexamples.length === 0;
  if (given.has("--json"))
    print(visibleJson({ passed, seed, cases: cases.length, commands, failures: counterexamples.map(asJson) }));
  else if (passed) print(`The hook passed: ${commands} commands from ${cases.length} case(s) (seed ${seed}).\n`);
  else print(`${visibleLines(describeFailures("The hook", outcome, seed, "--skip"))}\n`);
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
