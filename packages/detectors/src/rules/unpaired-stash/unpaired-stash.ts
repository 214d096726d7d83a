import type { Invocation } from "@foreshell/analysis";
import { readingOf, stashOf, type Stash } from "@foreshell/analysis/internal";
import { defineDetector } from "../../engine/define.js";
import type { Context } from "../../types.js";
import { firstFault, type Step } from "./faults.js";
import { reportOf } from "./reports.js";
import { entriesIn, repositoryOf, siteOf } from "./repository.js";

/** Each push costs lookups, so later steps are not followed. */
const MOST_STEPS = 24;

function changeOf(call: Invocation): Stash | undefined {
  const reading = call.program === "git" && !call.remote ? readingOf(call) : undefined;
  const stash = reading?.line.command === "stash" ? stashOf(reading.line) : undefined;
  if (!stash || stash.kind === "look") return undefined;
  return reading?.understood ? stash : { kind: "other" };
}

/** The steps up to the first whose repository is not known, since that one may change any stash. */
async function stepsOf(calls: readonly Invocation[], context: Context<unknown>): Promise<Step[]> {
  const steps: Step[] = [];
  for (const call of calls.slice(0, MOST_STEPS)) {
    const [site, stash] = [await siteOf(call, context), changeOf(call)];
    if (!site || !stash) break;
    steps.push({ call, site, stash });
  }
  return steps;
}

async function byRepository(steps: readonly Step[], context: Context<unknown>): Promise<(readonly Step[])[]> {
  if (new Set(steps.map(({ site }) => site.top)).size === 1) return [steps];
  const groups = new Map<string, Step[]>();
  for (const step of steps) {
    const repository = await repositoryOf(step.site.top, context);
    if (repository === undefined) break;
    groups.set(repository, [...(groups.get(repository) ?? []), step]);
  }
  return [...groups.values()];
}

async function judge(calls: readonly Invocation[], context: Context<unknown>): Promise<void> {
  for (const steps of await byRepository(await stepsOf(calls, context), context)) {
    const entries = steps[0] && (await entriesIn(steps[0].site.top, context));
    const fault = entries && (await firstFault(steps, entries, context));
    if (fault) context.report({ ...reportOf(fault, context), span: fault.use.call.span });
  }
}

export const unpairedStash = defineDetector({
  id: "unpaired-stash",
  summary: "A git stash pop or drop that would take another entry than the one meant",
  severity: "deny",
  examples: {
    bad: ["cd app && git stash && npm test; git stash pop", "cd app && git stash pop && git stash drop"],
    good: ["cd app && git stash apply && git stash drop"],
  },
  checkCommand(context) {
    const calls = context.analysis.invocations.filter(changeOf);
    const last = calls.findLastIndex((call) => "position" in (changeOf(call) ?? {}));
    return last < 0 ? undefined : judge(calls.slice(0, last + 1), context);
  },
});
