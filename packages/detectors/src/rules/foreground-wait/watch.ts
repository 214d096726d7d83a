// A wait on CI, as the gh command that does the waiting itself.
import type { Invocation, Loop, Value } from "@foreshell/analysis";
import { known, textOf } from "@foreshell/analysis/internal";
import type { Span } from "@foreshell/lexer";
import { correction, isRepeatable } from "../../shared/correction.js";
import { readGh } from "../../shared/gh.js";
import { remedy, spell } from "../../shared/wording.js";
import { commandOf, isInSource, nodesOf, wordsOf } from "../../shared/written.js";
import type { Context } from "../../types.js";
import { invocationsOf } from "./loops.js";

/** What a wait does besides asking: nothing is lost if these are dropped with the loop. */
const AROUND_A_PROBE = "sleep echo printf date [ test true : break continue seq grep jq head tail wc cat".split(" ");
const GH_READS = ["pr checks", "pr view", "run view", "run list"];

/** The words that wait for what this invocation asks about once. */
function watchWords(call: Invocation): Value[] | undefined {
  if (call.program !== "gh") return undefined;
  const { command, options, repo } = readGh(call);
  const target = [...options.operands.slice(0, 1), ...(repo ? [known("-R"), repo] : [])];
  const kept = (flag: string): Value[] => (options.has(flag) ? [known(flag)] : []);
  const showsChecks = command === "pr view" && textOf(options.last("--json"))?.includes("statusCheckRollup");
  if (command === "pr checks" || showsChecks)
    return [...["gh", "pr", "checks"].map(known), ...target, ...kept("--required"), known("--watch")];
  if (command !== "run view" || options.operands.length === 0) return undefined;
  return [...["gh", "run", "watch"].map(known), ...target, ...kept("--exit-status")];
}

function onlyLooks(call: Invocation): boolean {
  if (call.stdout.kind === "file") return false;
  return call.program === "gh" ? GH_READS.includes(readGh(call).command) : AROUND_A_PROBE.includes(call.program ?? "");
}

/**
 * A watch also ends when CI fails, and at once when a push has not started it yet. So it takes the place of a wait
 * only in a command that changes nothing, and that keeps nothing from the wait in a variable.
 */
function canReplace(wait: Span, probe: Invocation, context: Context<unknown>): boolean {
  const { source, analysis } = context;
  const stays = (call: Invocation): boolean => call.program === "cd" && call.span.end <= wait.start;
  if (!isRepeatable(source) || !analysis.invocations.every((call) => onlyLooks(call) || stays(call))) return false;
  const assigns = nodesOf(context).some((node) => node.kind === "assignment" && node.start >= wait.start);
  return !assigns && wordsOf(commandOf(probe, context)).length > 0;
}

/** The remedy for a loop that polls CI, or for a sleep before a look at it. */
export function watchInstead(sleep: Invocation, loop: Loop | undefined, context: Context<unknown>): string | undefined {
  const { analysis, source } = context;
  const asked = loop ? invocationsOf(loop, analysis) : analysis.invocations.slice(sleep.index + 1, sleep.index + 2);
  const probes = asked.filter((call) => watchWords(call));
  const [watch, ...others] = new Set(probes.map((call) => spell(watchWords(call) ?? [])));
  const [probe] = probes;
  if (!probe || watch === undefined || others.length > 0 || !isInSource(probe) || !isInSource(sleep)) return undefined;

  const wait = loop?.span ?? sleep.span;
  const prose = "Let gh do the waiting: it returns as soon as CI has finished, whether it passed or failed.";
  if (canReplace(wait, probe, context)) return correction(prose, source, [{ ...wait, text: watch }]);
  return remedy(`${prose} Once CI has started, run this in a call of its own, and read the result:`, watch);
}
