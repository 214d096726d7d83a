// Whether the command makes sure of a transfer in some other way than by its status: `diff -r a b && rm -rf a`.
import type { Invocation } from "@foreshell/analysis";
import { mayFollow, readingOf } from "@foreshell/analysis/internal";
import type { Node, Span } from "@foreshell/lexer";
import { perCheck } from "../../../engine/state.js";
import { nodesOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";
import { isAtOrBelow, pathsTouched, placeKey, runsUnknownCode } from "./places.js";
import type { Transfer } from "./transfers.js";

/** How far back from a delete its condition is looked for. */
const MOST_STEPS_BACK = 64;
const ERROR_SIGNALS = ["ERR", "ZERR"];
const TESTS = ["[", "test"];
/** `[[ -d old ]]` says nothing of what became of the files. */
const EXISTENCE_TESTS = ["-d", "-e"];

/** `[[`, `((` and `case` are no invocations, so they are found in the syntax. */
const builtInTests = perCheck((context) =>
  nodesOf(context).filter(({ kind }) => kind === "conditional" || kind === "arithmetic-command" || kind === "case"),
);

/** The analysis does not follow what such a trap does, and it usually exits. */
const firstErrorTrap = perCheck(({ analysis }) => {
  const trapsErrors = ({ program, argv }: Invocation): boolean =>
    program === "trap" && argv.some((word) => word.known && ERROR_SIGNALS.includes(word.text));
  return analysis.invocations.find(trapsErrors)?.index ?? Infinity;
});

function asksOnlyForExistence(node: Node, removal: Span, { source }: Context<unknown>): boolean {
  if (node.kind !== "conditional" || !("operands" in node.test)) return false;
  const [operand] = node.test.operands;
  if (!operand || !EXISTENCE_TESTS.includes(node.test.operator ?? "")) return false;
  return source.slice(removal.start, removal.end).endsWith(` ${source.slice(operand.start, operand.end)}`);
}

function hasBuiltInTest(step: Span, removal: Span, context: Context<unknown>): boolean {
  const tests = builtInTests(context);
  let [low, high] = [0, tests.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((tests[middle] as Node).start < removal.start) low = middle + 1;
    else high = middle;
  }
  const last = tests[low - 1];
  return last !== undefined && last.start >= step.end && !asksOnlyForExistence(last, removal, context);
}

function examines(call: Invocation, { destination }: Transfer, deleted: string, context: Context<unknown>): boolean {
  const named = call.argv.slice(1).map((word) => placeKey(call.resolve(word)));
  if (TESTS.includes(call.program ?? "")) return !named.includes(deleted);
  if (readingOf(call)?.delivery || readingOf(call)?.actions.some((action) => action.do === "make")) return false;
  if (call.program === "wait" || call.remote || readingOf(call)?.manner.asks) return true;
  const looksAtCopy = (place: string): boolean =>
    destination !== undefined && isAtOrBelow(place, placeKey(destination));
  const read = pathsTouched(call, "read", context).map(placeKey);
  return [...named, ...read].some(looksAtCopy) || (runsUnknownCode(call, context) && named.includes(deleted));
}

export function isVerified(
  transfer: Transfer,
  removal: Invocation,
  deleted: string,
  context: Context<unknown>,
): boolean {
  const from = Math.max(transfer.call.index + 1, removal.index - MOST_STEPS_BACK);
  const decides = (call: Invocation): boolean =>
    mayFollow(call, "success", removal) !== mayFollow(call, "failure", removal);
  const between = context.analysis.invocations.slice(from, removal.index);
  // The `die` of `cp a b || die` comes from a file that was not read, and presumably exits.
  const mayExit = (call: Invocation): boolean =>
    !readingOf(call) &&
    runsUnknownCode(call, context) &&
    !mayFollow(transfer.call, "success", call) &&
    mayFollow(transfer.call, "failure", call);
  if (between.some(mayExit) || firstErrorTrap(context) < transfer.call.index) return true;
  if (between.some((call) => decides(call) && examines(call, transfer, deleted, context))) return true;
  return hasBuiltInTest(transfer.call.span, removal.span, context);
}
