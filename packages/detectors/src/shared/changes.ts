// Which steps change something, and which only look. A lost status matters when a change depends on it.
import type { Invocation, InvocationRange, Value } from "@foreshell/analysis";
import { keyOf, knownPrefix, readingOf, type Action } from "@foreshell/analysis/internal";
import { perCheck } from "../engine/state.js";
import type { Context } from "../types.js";
import { mutationOf, stepOf } from "./steps.js";

const SCRATCH_FOLDER = /^(\/private)?\/(tmp|var\/tmp|var\/folders|dev)\//;
/** `main.go.bak`. */
const BACKUP_NAME = /\.(bak|backup|orig)$/;
const LOOKING: readonly Action["do"][] = ["read", "enter", "print", "concatenate", "tee", "drain"];

/** All that they write is git's cache of file times. */
const REFRESHING_INDEX = ["status", "diff", "describe"];

const runningUnknownCode = perCheck(
  ({ analysis }) => new Set(analysis.effects.filter(({ op }) => op === "unknown").map(({ by }) => by)),
);

/** For each path that the command writes, the invocation that does so first. */
const firstWriters = perCheck(
  ({ analysis }) => new Map(analysis.writes.toReversed().map(({ path, writer }) => [keyOf(path), writer])),
);

/** A builtin, or a program that shows what is on this machine and has no verdict to give: `cat`, `git log`. */
export function onlyLooks(call: Invocation, context: Context<unknown>): boolean {
  if (stepOf(call) !== undefined || mutationOf(call, context.config)) return false;
  const reading = readingOf(call);
  if (!reading) return !runningUnknownCode(context).has(call);
  if (call.program === "git" && REFRESHING_INDEX.includes(reading.line.command)) return true;
  return reading.actions.every((action) => LOOKING.includes(action.do));
}

/** `timeout`, `bash -c`: what it starts is listed after it, and speaks for it. */
export function startsAnother(call: Invocation, { analysis }: Context<unknown>): boolean {
  const next = analysis.invocations[call.index + 1];
  // `ssh` can fail by itself.
  return next?.remote === call.remote && next.via.some((step) => "invocation" in step && step.invocation === call);
}

export function isInTrap(call: Invocation): boolean {
  return call.via.some((step) => step.kind === "trap");
}

/** A file that serves only for the moment: one in a temporary folder, a backup, or one that the command wrote. */
function isScratch(path: Value, call: Invocation, context: Context<unknown>): boolean {
  const absolute = call.resolve(path);
  if (SCRATCH_FOLDER.test(knownPrefix(absolute))) return true;
  if (absolute.known && BACKUP_NAME.test(absolute.text)) return true;
  if (!absolute.known && absolute.pieces.some((piece) => typeof piece !== "string" && piece.kind === "temporary"))
    return true;
  const writer = firstWriters(context).get(keyOf(absolute));
  return writer !== undefined && writer.index < call.index;
}

/** It undoes what was done for the sake of another step: `git stash pop`, `mv a.bak a`, `rm /tmp/probe`. */
export function putsBack(call: Invocation, context: Context<unknown>): boolean {
  const step = stepOf(call);
  if (step !== undefined) return step === "restoration";
  const isBackup = (path: Value): boolean => path.known && BACKUP_NAME.test(path.text);
  return (
    readingOf(call)?.actions.some((action) => action.do === "copy" && action.sources.every(isBackup)) === true &&
    !mutationOf(call, context.config)
  );
}

/** Unless it is forced, git refuses a switch that would lose an edit. */
function onlySwitchesBranch(call: Invocation): boolean {
  const line = call.program === "git" ? readingOf(call)?.line : undefined;
  if (line?.command !== "switch" && line?.command !== "checkout") return false;
  const namesPaths = line.operands.length > 1 || line.options.separator !== undefined;
  return !namesPaths && !line.options.has("--force", "--discard-changes", "-B", "-C");
}

/** It replaces or removes files that are someone's work: `rm -r src`, `git pull`, `sed -i`. */
export function replacesFiles(call: Invocation, context: Context<unknown>): boolean {
  if (stepOf(call) !== undefined || putsBack(call, context) || onlySwitchesBranch(call)) return false;
  const isKept = (path: Value): boolean => !isScratch(path, call, context);
  const replaces = (action: Action): boolean => {
    if (action.do === "copy") return isKept(action.destination);
    return (action.do === "write" || action.do === "remove") && !action.internal && isKept(action.path);
  };
  return readingOf(call)?.actions.some(replaces) ?? false;
}

/** Finds the first invocation of a kind in some ranges. A chain of n pipelines has n ranges, which overlap. */
export function firstWhere(
  holds: (call: Invocation, context: Context<unknown>) => boolean,
): (ranges: readonly InvocationRange[], context: Context<unknown>) => Invocation | undefined {
  const upcoming = perCheck((context) => {
    const found: (Invocation | undefined)[] = [];
    let next: Invocation | undefined;
    for (const call of context.analysis.invocations.toReversed()) {
      // A trap runs whichever way a test goes, so what it holds does not count.
      if (!isInTrap(call) && holds(call, context)) next = call;
      found.push(next);
    }
    return found.reverse();
  });
  return (ranges, context) => {
    for (const { from, to } of ranges) {
      const found = from < to ? upcoming(context)[from] : undefined;
      if (found && found.index < to) return found;
    }
    return undefined;
  };
}

export const firstMutation = firstWhere((call, { config }) => mutationOf(call, config) !== undefined);
const firstReplacement = firstWhere(replacesFiles);

/** The change to name in a message: a mutation if there is one. */
export function firstChange(ranges: readonly InvocationRange[], context: Context<unknown>): Invocation | undefined {
  return firstMutation(ranges, context) ?? firstReplacement(ranges, context);
}

export function after(call: Invocation, { analysis }: Context<unknown>): InvocationRange[] {
  return [{ from: call.index + 1, to: analysis.invocations.length }];
}
