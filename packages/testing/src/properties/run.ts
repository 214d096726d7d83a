import type { Plan } from "../positions/plan.js";
import { placementsOf } from "./expectations.js";
import { groupByCause, type Failed, type Group } from "./groups.js";
import { trial } from "./trial.js";
import type { Answer, Case, Failure, Judge } from "./types.js";

export interface Outcome {
  /** How many different commands were judged, before any shrinking. */
  readonly commands: number;
  readonly groups: readonly Group[];
  /** The hook hung or could not start, so not everything was tried. */
  readonly cutShort: boolean;
}

/** What a case got as written is what it must get in its positions. */
function heldTo(given: Case, { verdict, rewritten }: Answer): Case {
  if (given.expect === "rewrite") return { ...given, to: rewritten };
  // A refusal that a position turns into a warning lets the command run.
  return given.expect === "fire" && verdict === "deny" ? { ...given, expect: "deny" } : given;
}

/** A rewrite can be one too: with `allow` beside it, Claude Code skips its check for the whole command. */
async function coversAmong(judge: Judge, cases: readonly Case[]): Promise<string[]> {
  const covers: string[] = [];
  for (const { command, expect } of cases) {
    if ((expect === "approve" || expect === "rewrite") && (await judge(command)).approves) covers.push(command);
  }
  return covers;
}

/** Judges each case alone and then in its positions, `width` at a time. */
export async function runProperties(ask: Judge, listed: readonly Case[], plan: Plan, width = 1): Promise<Outcome> {
  const cases = listed.map((given): Case => ({ ...given, shell: plan.shell }));
  const answers = new Map<string, Promise<Answer>>();
  let fatal: Answer | undefined;
  const askOnce: Judge = async (command) => {
    const answer = fatal ?? (await ask(command));
    if (answer.fatal) fatal = answer;
    return answer;
  };
  const judge: Judge = (command) => {
    const answer = answers.get(command) ?? askOnce(command);
    answers.set(command, answer);
    return answer;
  };
  const failed: Failed[] = [];

  async function tryAll(trials: readonly { given: Case; steps: Failure["steps"] }[]): Promise<void> {
    const results = new Array<Failed | undefined>(trials.length);
    const queue = trials.entries();
    const work = async (): Promise<void> => {
      for (const [index, { given, steps }] of queue) {
        if (fatal) return;
        const failure = await trial(judge, given, steps);
        results[index] = failure && { given, failure };
      }
    };
    await Promise.all(Array.from({ length: width }, work));
    for (const result of results) if (result) failed.push(result);
  }

  await tryAll(cases.map((given) => ({ given, steps: [] })));
  const wrongAlone = new Set(failed.map(({ given }) => given));
  const rightAlone = fatal ? [] : cases.filter((given) => !wrongAlone.has(given));
  const covers = await coversAmong(judge, rightAlone);
  for (const written of rightAlone) {
    if (fatal) break;
    const given = heldTo(written, await judge(written.command));
    await tryAll(placementsOf(given, covers, plan).map((steps) => ({ given, steps })));
  }

  const commands = answers.size;
  failed.sort(({ failure: left }, { failure: right }) => {
    return left.steps.length - right.steps.length || left.command.length - right.command.length;
  });
  const groups = await groupByCause(judge, failed);
  return { commands, groups, cutShort: fatal !== undefined };
}
