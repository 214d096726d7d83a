// A transcript has one status and one output for a whole call. What do they say of one command in it?
import type { Invocation, InvocationRange } from "@foreshell/analysis";
import { piecesOf } from "@foreshell/analysis/internal";
import type { TurnCall } from "../../types.js";

/** The line that an `echo` prints, with `status` for `$?`. */
function echoed(call: Invocation, status?: string): string | undefined {
  if (call.program !== "echo" || call.stdout.kind === "file") return undefined;
  const words = call.argv
    .slice(1)
    .map((word) =>
      piecesOf(word).map((piece) => (typeof piece === "string" ? piece : piece.kind === "status" ? status : undefined)),
    );
  if (words.some((pieces) => pieces.includes(undefined))) return undefined;
  return (
    words
      .map((pieces) => pieces.join(""))
      .join(" ")
      .trim() || undefined
  );
}

function holds(ranges: readonly InvocationRange[], { index }: Invocation): boolean {
  return ranges.some(({ from, to }) => from <= index && index < to);
}

const MOST_FOLLOWERS = 64;

/** Reads a call's record once, and tells of each invocation whether it succeeded: undefined where that does not show. */
export function outcomesOf({ analysis, status, output = "" }: TurnCall): (call: Invocation) => boolean | undefined {
  let lines: Set<string> | undefined;
  const printed = (line: string | undefined): boolean =>
    line !== undefined && (lines ??= new Set(output.split("\n").map((each) => each.trim()))).has(line);
  return (call) => {
    const { kind } = call.status;
    if (kind === "hidden" || kind === "nobody") return undefined;
    if (kind === "caller") return status === undefined ? undefined : status === 0;
    if (kind === "errexit") return status === 0 || undefined;
    const later = analysis.invocations.slice(call.index + 1, call.index + 1 + MOST_FOLLOWERS);
    if (kind === "read") {
      const reader = later.find((each) => echoed(each) === undefined && echoed(each, "0") !== undefined);
      return reader && printed(echoed(reader, "0"));
    }
    const { gates } = call.status;
    const good = later.filter((each) => holds(gates.onSuccess, each));
    const bad = later.filter((each) => holds(gates.onFailure, each));
    if (good.some((each) => printed(echoed(each)))) return true;
    if (bad.some((each) => printed(echoed(each)))) return false;
    // In `check && act || echo no`, the echo follows a failure of either, so its silence speaks for both.
    const fallback = later.find((each) => holds([gates], each) && !good.includes(each));
    const complaints = [...bad, ...(fallback ? [fallback] : [])].flatMap((each) => echoed(each) ?? []);
    const noComplaint = complaints.length > 0 && !complaints.some(printed);
    if (status === 0 && (gates.decisive || noComplaint)) return true;
    return good[0] && echoed(good[0]) !== undefined ? false : undefined;
  };
}
