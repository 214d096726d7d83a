import type { Invocation } from "@foreshell/analysis";
import {
  filterOf,
  isBsd,
  listingOf,
  processSearchOf,
  readingOf,
  type ProcessSearch,
} from "@foreshell/analysis/internal";
import { defineDetector } from "../../engine/define.js";
import { followListing } from "./listing.js";
import { ownProcesses } from "./own-processes.js";
import { respell, type Respelling } from "./respelling.js";
import type { Context } from "../../types.js";
import { mention, remedy, spell } from "../../shared/wording.js";

interface Options {
  /** False says that the host keeps the command's text out of its shell's command line. */
  readonly commandInArgv: boolean;
}

const BRACKET = "In place of this search, and any like it, use a pattern that does not match its own text:";
const MENTIONED =
  "A bracket cannot help while the pattern also matches other text in this command, even a comment. " +
  "Run the search in a call of its own, with one letter in brackets.";

const USES = {
  killed: "so that process is killed as well",
  tested: "so the test finds something whether or not the real process runs",
  shown: "so the output is never empty, even when the real process does not run",
};

/** `before` is the part of a pipeline that leads up to the search. */
function fixFor(respelling: Respelling, before: string | undefined, bsd: boolean): string {
  const ways: string[] = [];
  const command = respelling.kind === "works" ? spell(respelling.argv) : undefined;
  if (command !== undefined) ways.push(remedy(BRACKET, (before ?? "") + command));
  if (respelling.kind === "mentioned") ways.push(MENTIONED);
  ways.push(
    remedy("If you start the process yourself, keep its PID (PID=$!) and test or signal that:", 'kill -0 "$PID"'),
    remedy(
      `To wait for a job, end it with echo "EXIT=$?" >> job.log and wait for that line${bsd ? " (timeout comes with coreutils)" : ""}:`,
      `timeout 600 sh -c 'until grep -q "^EXIT=" job.log; do sleep 5; done'`,
    ),
  );
  return ways.join("\n");
}

/** Its answer decides whether a loop goes on. */
function waits(call: Invocation): boolean {
  const decides = call.status.kind === "test" || call.status.kind === "read" || call.outputTested;
  return call.via.some(
    (step) =>
      step.kind === "loop" &&
      !step.loop.readsInput &&
      (step.part === "condition" || (step.loop.leavesEarly && decides)),
  );
}

function consequence(call: Invocation, { action }: ProcessSearch): string {
  if (action === "signal") return "It signals that process too, which can end this command halfway.";
  if (action === "wait") return "It waits for that process, which is waiting for it, so it never returns.";
  if (waits(call))
    return "It always succeeds, so a wait for the real process to end never ends, and one for it to start ends at once.";
  return "It reports that process whether or not the real one runs.";
}

function checkSearch(call: Invocation, context: Context<Options>): void {
  const search = processSearchOf(readingOf(call));
  if (!search?.full || search.selectsShell === "no") return;
  if (search.selectsShell === "when-older" && !waits(call)) return;
  const bsd = isBsd(context.platform, call.remote);
  // macOS skips the shell of this call, but not that of another call with the same loop.
  if (search.skipsAncestors && !(bsd && search.action === "list" && waits(call))) return;

  const table = ownProcesses(context);
  const found = table
    .ancestors(call, context.options.commandInArgv)
    .find((process) => search.patterns.some((pattern) => table.matches(pattern, process, call.span)));
  if (!found) return;
  const fix = fixFor(respell(call, search.patterns, context), undefined, bsd);
  const matches = `${mention(call.argv)} matches the command line of ${found.name}.`;
  if (!search.skipsAncestors) return context.report({ message: `${matches} ${consequence(call, search)}`, fix });
  const message = `${matches} pgrep skips its ancestors here, but two such waits at once match each other and never end.`;
  context.report({ message, fix, severity: "warn" });
}

function checkListing(ps: Invocation, context: Context<Options>): void {
  const bsd = isBsd(context.platform, ps.remote);
  const listing = listingOf(readingOf(ps));
  if (!listing) return;
  const table = ownProcesses(context);
  const sighting = followListing(ps, listing, table.ancestors(ps, context.options.commandInArgv), table);
  if (!sighting) return;

  const { search, process, use } = sighting;
  const patterns = filterOf(search, readingOf(search))?.selections.flatMap((selection) => selection.patterns) ?? [];
  const listed = spell(ps.argv);
  const fix = fixFor(listed === undefined ? { kind: "none" } : respell(search, patterns, context), `${listed} | `, bsd);
  context.report({
    message: `${mention(ps.argv, search.argv)} finds the command line of ${process.name}, ${USES[use]}.`,
    fix: search.program?.endsWith("grep")
      ? `Add "| grep -v grep" before the search, to drop this command's own lines.\n${fix}`
      : fix,
    severity: use === "shown" ? "warn" : undefined,
    span:
      ps.span.start <= search.span.start && ps.stdout.kind === "pipe"
        ? { start: ps.span.start, end: search.span.end }
        : search.span,
  });
}

export const selfMatchingProcess = defineDetector<Options>({
  id: "self-matching-process",
  summary: "A search of the process table that finds the command doing the search",
  severity: "deny",
  programs: ["pgrep", "pkill", "pidwait", "ps"],
  defaults: { commandInArgv: true },
  examples: {
    bad: [
      "until ! pgrep -f job.sh; do sleep 10; done",
      "pkill -f dev-server; echo stopped",
      "pgrep -f '[v]ite|webpack'",
      "ps aux | grep worker && echo up",
    ],
    good: ["pgrep -f '[j]ob.sh'", "pkill -x node", 'kill -0 "$PID"', "ps aux | grep worker | grep -v grep"],
  },
  check(call, context) {
    if (call.program === "ps") checkListing(call, context);
    else checkSearch(call, context);
  },
});
