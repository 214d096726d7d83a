// A list of gh that is counted, or searched for one item, though only its first page was fetched.
import type { Invocation } from "@foreshell/analysis";
import { pagingOf, readingOf, type CommandLine, type Paging } from "@foreshell/analysis/internal";
import { quote } from "@foreshell/lexer";
import { spanOfArgument } from "../../../shared/argument-span.js";
import type { Edit } from "../../../shared/correction.js";
import { mention } from "../../../shared/wording.js";
import { commandOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";
import { addOptions, type Fault } from "./fault.js";
import { conclusionFrom, type Conclusion } from "./list-use.js";

/** The most that `gh search` accepts. */
const HIGH_LIMIT = "--limit 1000";
const SUM = "awk '{ n += $1 } END { print n }'";

/** A loop that waits for something new finds it on the first page, since the newest come first. */
function isPolled({ via }: Invocation): boolean {
  return via.some((step) => step.kind === "loop" && (step.part === "condition" || step.loop.leavesEarly));
}

/** A pipe would hide gh's status, so it is added only where a failure still shows and nothing depends on it. */
function sumOfPages(gh: Invocation, context: Context<unknown>): Edit[] | undefined {
  const statusMatters = gh.status.kind !== "nobody" && gh.status.kind !== "caller";
  const command = commandOf(gh, context);
  if (!command || command.redirects.length > 0 || statusMatters || gh.stderr.kind !== "caller") return undefined;
  return [{ start: command.end, end: command.end, text: ` | ${SUM}` }];
}

/** Older releases of gh print one array for each page, and newer ones join them. `add` takes both. */
function joinedPages(jq: Invocation): Edit[] | undefined {
  const filter = readingOf(jq)?.line.operands[0];
  const span = filter && spanOfArgument(jq, filter);
  return span && filter.known ? [{ ...span, text: `-s ${quote(`add | ${filter.text}`)}` }] : undefined;
}

function cureOfApi(
  gh: Invocation,
  { everyPage, member }: Paging,
  { about, by, fromArray }: Conclusion,
  context: Context<unknown>,
): Pick<Fault, "advice" | "edits"> {
  const paginate = everyPage ? [] : addOptions(gh, "--paginate", context);
  const also = (more: Edit[] | undefined): Edit[] | undefined => paginate && more && [...paginate, ...more];
  const first = everyPage ? "Keep `--paginate`" : "Add `--paginate`";
  if (!fromArray) return { advice: first, edits: paginate };
  if (by !== gh && member === undefined)
    return { advice: `${first}, and join the pages with \`jq -s 'add | …'\``, edits: also(joinedPages(by)) };
  if (about === "absence")
    return { advice: `${first}, and print the items that match instead of one answer a page`, edits: undefined };
  const edits = by === gh ? also(sumOfPages(gh, context)) : undefined;
  return { advice: `${first}, and add up the counts of the pages`, edits };
}

export function shortList(gh: Invocation, line: CommandLine, context: Context<unknown>): Fault | undefined {
  const paging = pagingOf(line);
  const conclusion = paging && conclusionFrom(gh, paging);
  if (!paging || !conclusion) return undefined;
  const { about, by, fromArray } = conclusion;

  if (paging.everyPage) {
    const mayBeAddedUp = gh.stdout.kind === "pipe" || gh.stdout.kind === "file";
    if (by !== gh || !fromArray || mayBeAddedUp) return undefined;
    const message = `${mention(gh.argv)} runs \`--jq\` on each page apart, so beyond ${paging.size} items it prints several answers instead of one.`;
    return { kind: "count-by-page", message, ...cureOfApi(gh, paging, conclusion, context) };
  }

  if (about === "absence" && paging.option === "--limit" && isPolled(gh)) return undefined;
  const harm = about === "count" ? "the count leaves out the rest" : "an item further down seems not to exist";
  const message = `${mention(gh.argv)} fetches only the first ${paging.size} items, so ${harm}, with no sign of it.`;
  if (paging.option === "--paginate")
    return { kind: "first-page", message, ...cureOfApi(gh, paging, conclusion, context) };
  const advice = "Give a `--limit` above the number that you expect";
  return { kind: "default-limit", message, advice, edits: addOptions(gh, HIGH_LIMIT, context) };
}
