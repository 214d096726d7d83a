// A program that runs until it is stopped, in a call that waits for it.
import type { Invocation } from "@foreshell/analysis";
import { mayFollow, readingOf, stopsEarly, textOf } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import { spanOfArgument } from "../../shared/argument-span.js";
import { correction } from "../../shared/correction.js";
import { mention } from "../../shared/wording.js";
import type { Context } from "../../types.js";
import { BACKGROUND, waitsForEnd } from "./hosts.js";
import { bounds } from "./loops.js";

/** Without one of these, a program does the same thing once. That does not hold for `nc -l` or `ssh -N`. */
const REPEATING_OPTIONS = ["-f", "-F", "--follow", "-w", "--watch", "--watchAll"];

/** The call never gets past the first. */
const found = perCheck(() => ({ any: false }));

/** `tail -f log | grep -m1 ready`, or a loop that reads the lines and may break. */
function mayBeLeft(call: Invocation): boolean {
  if (call.via.some(({ kind }) => kind === "process-substitution")) return true;
  if (call.stdout.kind !== "pipe") return false;
  const readers = call.readers().filter(({ index }) => index > call.index);
  const leaves = (reader: Invocation): boolean =>
    ["read", "sed", "awk"].includes(reader.program ?? "") || stopsEarly(reader, readingOf(reader)) || mayBeLeft(reader);
  return readers.length === 0 || readers.some(leaves);
}

/** The whole command, without the option that keeps this program going. */
function onceInstead(call: Invocation, context: Context<unknown>): string | undefined {
  const endsWithout = (word: unknown): boolean => {
    const argv = call.argv.filter((other) => other !== word);
    const reading = readingOf({ argv, env: (name) => call.env(name) });
    return reading !== undefined && reading.line.command === readingOf(call)?.line.command && reading.step !== "server";
  };
  const option = call.argv.find((word) => REPEATING_OPTIONS.includes(textOf(word) ?? "") && endsWithout(word));
  const span = option && spanOfArgument(call, option);
  if (!span) return undefined;
  const start = context.source[span.start - 1] === " " ? span.start - 1 : span.start;
  const prose = `To see what there is now, leave out \`${textOf(option)}\`:`;
  return correction(prose, context.source, [{ start, end: span.end, text: "" }]);
}

function fixFor(call: Invocation, context: Context<unknown>): string {
  const background = BACKGROUND[context.host];
  const advice = background
    ? `To keep it running, start it in a background call of its own (${background}), and read its output there.`
    : "To keep it running, start it with `nohup`, with its output sent to a file, and `&` at the end.";
  return [onceInstead(call, context) ?? [], advice].flat().join("\n");
}

export function checkServer(call: Invocation, context: Context<unknown>): void {
  if (!waitsForEnd(context)) return;
  // What is fed its input is being tried out, and ends with it: `echo 1 | npm start`.
  const isFed = call.stdin !== undefined && textOf(call.stdin) !== "" && readingOf(call)?.manner.ignoresInput !== true;
  if (call.via.some(bounds) || isFed || mayBeLeft(call) || found(context).any) return;
  found(context).any = true;

  const isHeldUp = (later: Invocation): boolean => later.span.start > call.span.end && !call.readers().includes(later);
  const next = context.analysis.invocations.find((later) => isHeldUp(later) && mayFollow(call, "success", later));
  const behind = next ? ` ${mention(next.argv)} would not start.` : "";
  context.report({
    kind: "server",
    message: `${mention(call.argv)} normally runs until it is stopped, and holds up this call until the host cuts it off.${behind}`,
    fix: fixFor(call, context),
  });
}
