import type { Invocation, Loop } from "@foreshell/analysis";
import { readingOf, secondsSlept } from "@foreshell/analysis/internal";
import { quote } from "@foreshell/lexer";
import { perCheck } from "../../engine/state.js";
import { defineDetector } from "../../engine/define.js";
import { isVerifier, mutationOf } from "../../shared/steps.js";
import { pasteSource } from "../../shared/pasting.js";
import { bounds, invocationsOf, neverEnds, polls } from "./loops.js";
import type { Context, HostName } from "../../types.js";
import { mention, remedy } from "../../shared/wording.js";

interface Options {
  /** The shortest sleep that is reported outside a polling loop. */
  readonly seconds: number;
}

/** The hosts that tell a hook whether a call is in the background, and how an agent asks for that. */
const BACKGROUND: Partial<Record<HostName, string>> = {
  claude: "run_in_background: true",
  gemini: "is_background: true",
  copilot: 'mode: "async"',
};
const SEARCHES = ["pgrep", "pkill", "pidwait", "ps"];
const LONGEST_PASTED = 2000;
/** `$name`, `${name}` or `$!` */
const VARIABLE = /\$\{?(\w+|!)/g;

/** A loop is judged once, however many commands it holds. */
const judgedLoops = perCheck(() => ({ forEnding: new Set<Loop>(), forPolling: new Map<Loop, boolean>() }));

function inForeground({ host, background }: Context<Options>): boolean {
  return background !== true && BACKGROUND[host] !== undefined;
}

/** The loop's text, if it means the same in a shell of its own and holds nothing that other detectors judge. */
function movable(loop: Loop, call: Invocation, context: Context<Options>): string | undefined {
  const text = pasteSource(context.source, loop.span, call);
  if (text === undefined || loop.invocations.to - loop.invocations.from > LONGEST_PASTED) return undefined;
  const own = (name = ""): boolean =>
    ["for ", "(("].some((start) => text.includes(start + name)) || text.includes(`${name}=`);
  const stands = (inner: Invocation): boolean =>
    !SEARCHES.includes(inner.program ?? "") &&
    !inner.via.some((step) => step.kind === "function") &&
    !(inner.status.kind === "hidden" && isVerifier(inner)) &&
    !mutationOf(inner, context.config);
  const selfContained = [...text.matchAll(VARIABLE)].every((match) => own(match[1]));
  return selfContained && invocationsOf(loop, context.analysis).every(stands) ? text : undefined;
}

function fixFor(loop: string | undefined, context: Context<Options>): string {
  const note = context.platform === "darwin" ? " (timeout comes with coreutils)" : "";
  const wait =
    loop === undefined
      ? remedy(
          `Wait for the event itself, with a time limit${note}. For a job that ends with echo "EXIT=$?" >> job.log:`,
          `timeout 600 sh -c 'until grep -q "^EXIT=" job.log; do sleep 5; done'`,
        )
      : remedy(`Give the loop a time limit${note}:`, `timeout 600 ${context.shell} -c ${quote(loop)}`);
  if (!inForeground(context)) return wait;
  return `${wait}\nTo go on working meanwhile, make that a background call (${BACKGROUND[context.host]}).`;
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
    good: ["sleep 3; gh pr view 7", "timeout 600 sh -c 'until gh pr checks 7; do sleep 30; done'"],
  },
  check(call, context) {
    const { analysis } = context;
    const sleeps = call.program === "sleep" && inForeground(context);
    if (!sleeps && !call.via.some((step) => step.kind === "loop")) return;
    const judged = judgedLoops(context);
    const bound = call.via.findIndex(bounds);
    const loops = call.via
      .slice(0, bound < 0 ? undefined : bound)
      .flatMap((step) => (step.kind === "loop" ? step.loop : []));
    const report = (loop: Loop, message: string): void =>
      context.report({ message, fix: fixFor(movable(loop, call, context), context), span: loop.span });

    for (const loop of loops) {
      if (judged.forEnding.has(loop)) continue;
      judged.forEnding.add(loop);
      if (!neverEnds(loop, analysis)) continue;
      judged.forPolling.set(loop, true);
      report(loop, `Nothing can end this \`${loop.keyword}\` loop, so the call never finishes and reports no result.`);
    }
    if (!sleeps || bound >= 0) return;

    for (const loop of loops) {
      const before = judged.forPolling.get(loop);
      if (before) return;
      if (before === false) continue;
      const polling = polls(loop, analysis);
      judged.forPolling.set(loop, polling);
      if (!polling) continue;
      const holds = "holds up this foreground call: nothing else can be done until it ends or the host cuts it off";
      return report(loop, `This \`${loop.keyword}\` loop polls with ${mention(call.argv)} and ${holds}.`);
    }
    const seconds = secondsSlept(readingOf(call));
    if (seconds === 0 || seconds < context.options.seconds) return;
    const time = seconds === Infinity ? "until the host cuts it off" : `for ${seconds} seconds`;
    context.report({
      message: `${mention(call.argv)} holds up this foreground call ${time}, whether or not what it waits for is ready.`,
      fix: fixFor(undefined, context),
    });
  },
});
