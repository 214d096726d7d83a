import type { AnyPosition } from "../positions/names.js";
import type { Plan } from "../positions/plan.js";
import { placementsOf } from "./expectations.js";
import { shrink } from "./shrink.js";
import { trial } from "./trial.js";
import type { Answer, Case, Failure, Judge } from "./types.js";

/** The smallest failure in one direction. */
export interface Counterexample extends Failure {
  /** The case as its author wrote it. */
  readonly original: string;
  /** How many placements failed in this direction. */
  readonly count: number;
  /** Each position that does so without another. */
  readonly failingAlone: readonly AnyPosition[];
  /** It fires on these positions whatever they hold. */
  readonly firesOnPosition: boolean;
}

export interface Outcome {
  /** How many different commands were judged, before any shrinking. */
  readonly commands: number;
  readonly counterexamples: readonly Counterexample[];
}

interface Failed {
  readonly given: Case;
  readonly failure: Failure;
}

async function summarize(judge: Judge, first: Failed, all: readonly Failed[]): Promise<Counterexample> {
  const smallest = await shrink(judge, first.given, first.failure);
  const alone = all.flatMap(({ failure: { steps } }) => (steps.length === 1 ? steps : []));
  const overEager = smallest.expected === "allow" && smallest.direction !== "fault" && smallest.steps.length > 0;
  const empty = overEager ? await trial(judge, { command: "true", expect: "allow" }, smallest.steps) : undefined;
  return {
    ...smallest,
    original: first.given.command,
    count: all.length,
    failingAlone: [...new Set(alone.map((step) => step.position))],
    firesOnPosition: empty?.direction === smallest.direction,
  };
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
export async function runProperties(ask: Judge, cases: readonly Case[], plan: Plan, width = 1): Promise<Outcome> {
  const answers = new Map<string, Promise<Answer>>();
  const judge: Judge = (command) => {
    const answer = answers.get(command) ?? ask(command);
    answers.set(command, answer);
    return answer;
  };
  const failed: Failed[] = [];
  let ended = false;

  async function tryAll(trials: readonly { given: Case; steps: Failure["steps"] }[]): Promise<void> {
    const results = new Array<Failed | undefined>(trials.length);
    const queue = trials.entries();
    const work = async (): Promise<void> => {
      for (const [index, { given, steps }] of queue) {
        if (ended) return;
        const failure = await trial(judge, given, steps);
        results[index] = failure && { given, failure };
        ended ||= failure?.answer.fatal === true;
      }
    };
    await Promise.all(Array.from({ length: width }, work));
    for (const result of results) if (result) failed.push(result);
  }

  await tryAll(cases.map((given) => ({ given, steps: [] })));
  const wrongAlone = new Set(failed.map(({ given }) => given));
  const rightAlone = ended ? [] : cases.filter((given) => !wrongAlone.has(given));
  const covers = await coversAmong(judge, rightAlone);
  for (const written of rightAlone) {
    if (ended) break;
    const given = heldTo(written, await judge(written.command));
    await tryAll(placementsOf(given, covers, plan).map((steps) => ({ given, steps })));
  }

  const commands = answers.size;
  failed.sort(({ failure: left }, { failure: right }) => {
    return left.steps.length - right.steps.length || left.command.length - right.command.length;
  });
  const counterexamples: Counterexample[] = [];
  for (const first of failed) {
    const { direction } = first.failure;
    if (counterexamples.some((known) => known.direction === direction)) continue;
    const all = failed.filter(({ failure }) => failure.direction === direction);
    counterexamples.push(await summarize(judge, first, all));
  }
  return { commands, counterexamples };
}
