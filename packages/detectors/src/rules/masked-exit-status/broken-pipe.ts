// Under `pipefail`, a filter that exits early fails the pipeline: its writer dies of SIGPIPE, with status 141.
import type { Invocation, SeenStatus } from "@foreshell/analysis";
import { readingOf, stopsEarly, textOf } from "@foreshell/analysis/internal";
import { firstChange } from "../../shared/changes.js";
import type { Edit } from "../../shared/correction.js";
import { insertion, outlineOf } from "../../shared/outline.js";
import { mention } from "../../shared/wording.js";
import type { Context } from "../../types.js";
import { dependents, type Fault } from "./fault.js";

/** They write everything at once, so the reader cannot leave before they are done. */
const WRITING_AT_ONCE = ["echo", "printf", "head", "tail", "wc"];
const HEAD_LINES = "10";
/** `-5`, `-n5`, `-n 5`, `--lines=5`. */
const LINE_COUNT = /^(?:-|-n ?|--lines[= ])([1-9]\d*)$/;
const QUIET = ["-q", "--quiet", "--silent"];
/** `-qi`, `-Eq`. */
const CLUSTER_WITH_QUIET = /^-[EFGPiwxvs]*q[EFGPiwxvse]*$/;

/** Edits that make `head` or `grep -q` read its input to the end. */
export function drained(call: Invocation | undefined, context: Context<unknown>): Edit[] | undefined {
  const words = call && stopsEarly(call, readingOf(call)) ? outlineOf(context).commandAt(call.span)?.words : undefined;
  const [first, last] = [words?.[0], words?.at(-1)];
  if (!call || !words || !first || !last) return undefined;
  if (call.program === "head") {
    const options = call.argv.slice(1).map((word) => textOf(word) ?? "?");
    const count = options.length === 0 ? HEAD_LINES : LINE_COUNT.exec(options.join(" "))?.[1];
    return count === undefined ? undefined : [{ start: first.start, end: last.end, text: `sed -n 1,${count}p` }];
  }
  if (readingOf(call)?.line.options.has("--max-count")) return undefined;
  for (const [index, { start, end }] of words.entries()) {
    const written = context.source.slice(start, end);
    const discard = insertion(last.end, " >/dev/null");
    if (QUIET.includes(written)) return [{ start: words[index - 1]?.end ?? start, end, text: "" }, discard];
    if (CLUSTER_WITH_QUIET.test(written)) return [{ start, end, text: written.replace("q", "") }, discard];
  }
  return undefined;
}

export function brokenPipeFault(writer: Invocation, status: SeenStatus, context: Context<unknown>): Fault | undefined {
  const reader = context.analysis.invocations[writer.index + 1];
  if (!reader || !status.pipefail || reader.index >= status.pipefail.stages.to) return undefined;
  if (writer.stdout.kind !== "pipe" || WRITING_AT_ONCE.includes(writer.program ?? "")) return undefined;
  if (!stopsEarly(reader, readingOf(reader))) return undefined;
  const isUsed = status.kind === "test" || status.kind === "read" || status.kind === "errexit";
  if (!isUsed && !(context.background && status.kind === "caller")) return undefined;
  const change = firstChange(dependents(status), context);
  const consequence = change ? ` Whether ${mention(change.argv)} runs depends on that status.` : "";
  return {
    step: writer,
    // `set -e` stops in plain sight, while a test goes the wrong way unseen.
    refuses: change !== undefined && status.kind === "test",
    message: `${mention(reader.argv)} may exit before ${mention(writer.argv)} has written everything. Under \`pipefail\` the pipeline then fails with status 141, although nothing went wrong.${consequence}`,
    cure: () => ({ advice: "Use a filter that reads its input to the end", edits: drained(reader, context) }),
  };
}
