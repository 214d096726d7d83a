// Which searches find the command's own processes, and what comes of it.
import type { Invocation } from "@foreshell/analysis";
import { filterOf, isBsd, listingOf, processSearchOf, readingOf } from "@foreshell/analysis/internal";
import type { Pattern, ProcessSearch } from "@foreshell/analysis/internal";
import { agentKillOf } from "../../shared/processes/kills.js";
import { mention } from "../../shared/wording.js";
import type { Context, Report } from "../../types.js";
import { followListing } from "../../shared/processes/listing.js";
import { ownProcesses, type OwnProcess } from "../../shared/processes/own-processes.js";

export interface Options {
  /** False says that the host keeps the command's text out of its shell's command line. */
  readonly commandInArgv: boolean;
}

export interface SelfMatch extends Pick<Report, "message" | "severity" | "span"> {
  /** The invocation that holds the patterns: pgrep itself, or the filter after ps. */
  readonly search: Invocation;
  readonly patterns: readonly Pattern[];
  readonly waits: boolean;
  /** The search is a grep in a pipe from a ps that prints whole lines, so `grep -v grep` drops the command's own. */
  readonly filterable: boolean;
}

const USES = {
  killed: "so that process is killed as well",
  tested: "so the test finds something whether or not the real process runs",
  shown: "so the output has a line even when the real process does not run",
};

/** Its answer decides whether a loop goes on. */
function decidesLoop(call: Invocation): boolean {
  const decides = call.status.kind === "test" || call.status.kind === "read" || call.outputTested;
  return call.via.some(
    (step) =>
      step.kind === "loop" &&
      !step.loop.readsInput &&
      (step.part === "condition" || (step.loop.leavesEarly && decides)),
  );
}

function consequence({ action }: ProcessSearch, waits: boolean): string {
  if (action === "signal") return "signals that process too, which can end this command halfway";
  if (action === "wait") return "waits for that process, which is waiting for it, so it never returns";
  if (waits)
    return "always succeeds, so a wait for the real process to end never ends, and one for it to start ends at once";
  return "reports that process whether or not the real one runs";
}

function isHostShell(process: OwnProcess): boolean {
  return process.sourceOffset !== undefined;
}

function matchOfSearch(call: Invocation, context: Context<Options>): SelfMatch | undefined {
  const search = processSearchOf(readingOf(call));
  if (!search?.full || search.selectsShell === "no") return undefined;
  const looping = decidesLoop(call);
  if (search.selectsShell === "when-older" && !looping) return undefined;
  // macOS skips the shell of this call, but not that of another call with the same loop.
  const matchesTwin = isBsd(context.platform, call.remote) && search.action === "list" && looping;
  if (search.skipsAncestors && !matchesTwin) return undefined;

  const { patterns } = search;
  const table = ownProcesses(context);
  // Innermost first: a process that the command starts itself is there on every host.
  const found = table
    .ancestors(call, context.options.commandInArgv)
    .findLast((process) => patterns.some((pattern) => table.matches(pattern, process, call.span)));
  if (!found) return undefined;

  const waits = looping || search.action === "wait";
  const match = { search: call, patterns, waits, filterable: false };
  const matches = `${mention(call.argv)} matches`;
  const result = consequence(search, waits);
  if (search.skipsAncestors) {
    const twins = "pgrep skips its ancestors here, but two such waits at once can match each other and never end";
    return { ...match, message: `${matches} this command's own text. ${twins}.`, severity: "warn" };
  }
  if (!isHostShell(found)) return { ...match, message: `${matches} the command line of ${found.name}. It ${result}.` };
  const hidden = context.commandInArgv === false;
  const where = hidden
    ? "This host probably keeps that out of its shell's command line, but a sandbox puts it back. Then"
    : "Most hosts put that in their shell's command line, and then";
  const message = `${matches} this command's own text. ${where} the search ${result}.`;
  // A wait that goes wrong costs too much to leave to chance.
  return { ...match, message, severity: hidden && !waits ? "warn" : undefined };
}

function matchOfListing(ps: Invocation, context: Context<Options>): SelfMatch | undefined {
  const listing = listingOf(readingOf(ps));
  if (!listing) return undefined;
  const table = ownProcesses(context);
  const sighting = followListing(ps, listing, table.ancestors(ps, context.options.commandInArgv), table);
  if (!sighting) return undefined;

  const { search, process, use } = sighting;
  const piped = ps.span.start <= search.span.start && ps.stdout.kind === "pipe";
  const finds = isHostShell(process) && context.commandInArgv === false ? "can find" : "finds";
  return {
    search,
    patterns: filterOf(search, readingOf(search))?.selections.flatMap((selection) => selection.patterns) ?? [],
    waits: decidesLoop(search),
    filterable: piped && listing.width === Infinity && search.program?.endsWith("grep") === true,
    message: `${mention(ps.argv, search.argv)} ${finds} the command line of ${process.name}, ${USES[use]}.`,
    severity: use === "shown" ? "warn" : undefined,
    span: piped ? { start: ps.span.start, end: search.span.end } : search.span,
  };
}

/** `pkill -f node` is broad-kill's to refuse: with a bracket, it would still kill the agent. */
function isLeftToBroadKill(call: Invocation, context: Context<Options>): boolean {
  const setting = context.config.detectors?.["broad-kill"];
  const severity = typeof setting === "object" ? setting.severity : setting;
  return (severity ?? "deny") === "deny" && agentKillOf(call, context) !== undefined;
}

export function selfMatchOf(call: Invocation, context: Context<Options>): SelfMatch | undefined {
  if (isLeftToBroadKill(call, context)) return undefined;
  return call.program === "ps" ? matchOfListing(call, context) : matchOfSearch(call, context);
}
