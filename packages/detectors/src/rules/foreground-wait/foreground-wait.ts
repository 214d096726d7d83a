import type { Invocation, Loop } from "@foreshell/analysis";
import { readingOf, secondsSlept } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import { defineDetector } from "../../engine/define.js";
import { checkEditor } from "./editors.js";
import { BACKGROUND, inForeground } from "./hosts.js";
import { limitRounds } from "./limit.js";
import { bounds, loopsAround, neverEnds, polls, totalSleep } from "./loops.js";
import { checkServer } from "./servers.js";
import { watchInstead } from "./watch.js";
import type { Context } from "../../types.js";
import { stepOf } from "../../shared/steps.js";
import { mention } from "../../shared/wording.js";

interface Options {
  /** The shortest sleep that is reported: of one `sleep`, or of all the rounds of a bounded loop. */
  readonly seconds: number;
}

/** A loop is judged once, however many commands it holds. */
const judgedLoops = perCheck(() => ({ forEnding: new Set<Loop>(), forWaiting: new Map<Loop, boolean>() }));

function fixForWait(sleep: Invocation, loop: Loop | undefined, context: Context<Options>): string {
  const watch = watchInstead(sleep, loop, context);
  const background = `a background call (${BACKGROUND[context.host]})`;
  if (watch) return `${watch}\nTo go on working meanwhile, make that ${background}.`;
  const fix = `Make such a wait ${background}, with the command as it is, and go on working meanwhile.`;
  return loop ? fix : `${fix} If you are waiting for a background call, read its output when it has ended.`;
}

function fixForEndless(loop: Loop, call: Invocation, context: Context<Options>): string {
  const limit = limitRounds(loop, call, context);
  return inForeground(context) ? `${limit}\nMake that a background call (${BACKGROUND[context.host]}).` : limit;
}

function duration(seconds: number, bound: string): string {
  return seconds === Infinity ? "until the host cuts it off" : `for ${bound}${Number(seconds.toFixed(1))} seconds`;
}

function isLong(seconds: number, { options }: Context<Options>): boolean {
  return seconds > 0 && seconds >= options.seconds;
}

/** How a loop with this sleep in it holds up the call, if it does. */
function holdUp(loop: Loop, sleep: Invocation, context: Context<Options>): string | undefined {
  if (loop.rounds === undefined) {
    if (!polls(loop, context.analysis)) return undefined;
    return `polls with ${mention(sleep.argv)} and holds up this foreground call: nothing else can be done until it ends or the host cuts it off`;
  }
  const seconds = totalSleep(loop, context.analysis);
  if (!isLong(seconds, context)) return undefined;
  return `sleeps in this foreground call ${duration(seconds, "up to ")}, and nothing else can be done meanwhile`;
}

function checkWait(call: Invocation, context: Context<Options>): void {
  const { analysis } = context;
  const sleeps = call.program === "sleep" && inForeground(context);
  const judged = judgedLoops(context);
  const loops = loopsAround(call);

  for (const loop of loops) {
    if (judged.forEnding.has(loop)) continue;
    judged.forEnding.add(loop);
    if (!neverEnds(loop, analysis)) continue;
    judged.forWaiting.set(loop, true);
    context.report({
      message: `Nothing can end this \`${loop.keyword}\` loop, so the call never finishes and reports no result.`,
      fix: fixForEndless(loop, call, context),
      span: loop.span,
    });
  }
  if (!sleeps || call.via.some(bounds)) return;

  for (const loop of loops) {
    const before = judged.forWaiting.get(loop);
    if (before) return;
    if (before === false) continue;
    const how = holdUp(loop, call, context);
    judged.forWaiting.set(loop, how !== undefined);
    if (how === undefined) continue;
    const message = `This \`${loop.keyword}\` loop ${how}.`;
    return context.report({ message, fix: fixForWait(call, loop, context), span: loop.span });
  }
  const seconds = secondsSlept(readingOf(call));
  if (!isLong(seconds, context)) return;
  context.report({
    message: `${mention(call.argv)} holds up this foreground call ${duration(seconds, "")}, whether or not what it waits for is ready.`,
    fix: fixForWait(call, undefined, context),
  });
}

export const foregroundWait = defineDetector<Options>({
  id: "foreground-wait",
  summary: "A wait that holds up the agent, or that never ends",
  severity: "warn",
  // A loop that never ends need not sleep.
  programs: ["*"],
  defaults: { seconds: 30 },
  examples: {
    bad: ["until gh pr checks 7; do sleep 30; done", "sleep 2m; gh run list", "while true; do date; sleep 15; done"],
    good: ["sleep 3; gh pr view 7", "gh pr checks 7 --watch"],
  },
  check(call, context) {
    if (call.program === "sleep" || call.via.some(({ kind }) => kind === "loop")) checkWait(call, context);
    const isCutShort = context.timeLimit !== undefined && context.timeLimit <= context.options.seconds;
    if (!isCutShort && stepOf(call) === "server") checkServer(call, context);
    return checkEditor(call, context);
  },
});
