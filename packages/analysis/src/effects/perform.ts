// Applies what a program's description says to the shell's state. The steps go in this order: what it does to files,
// the commands that it starts, its own output, and last whatever is not known of it.
import { dialectNamed } from "../dialect.js";
import { acted, type Call, type Outcome } from "../execution/frame.js";
import { eachState } from "../execution/outcome.js";
import { absolutePath } from "../paths/alternatives.js";
import type { Action, Launch, Touch } from "../programs/actions.js";
import type { Manner } from "../programs/description.js";
import { descriptorAt } from "../state/descriptors.js";
import { fork } from "../state/shell.js";
import { readAll } from "../state/streams.js";
import type { Value } from "../types.js";
import { known, textOf } from "../values/value.js";
import { copyFiles } from "./copy.js";
import { inCheckout, link, make, makeTemporary, touch } from "./files.js";
import { launchAll } from "./launch.js";
import { forgetEveryFile, print, runOpaque } from "./opaque.js";
import { affordsPath, leaveOutPaths, causeOf, recordBare } from "./record.js";
import { runShell } from "./scripts.js";
import { concatenate, tee } from "./text.js";

/** What the actions so far have settled. */
interface Progress {
  /** Where relative paths start, if not in the shell's directory. */
  directory: Value | undefined;
  /** Its output has been worked out. */
  printed: boolean;
  writesAnything: boolean;
  readonly launches: Launch[];
}

function placed(path: Value, directory: Value | undefined, { shell }: Call): Value {
  return directory ? absolutePath(absolutePath(shell.cwd, directory), path) : path;
}

function applyTouch(action: Touch, directory: Value | undefined, call: Call): void {
  if (action.fromCheckout) return touch(action, call, inCheckout(action.path, directory, call));
  const isInput = action.do === "read" && textOf(action.path) === "-";
  touch(action, call, isInput ? action.path : placed(action.path, directory, call));
}

function apply(action: Action, progress: Progress, call: Call): void {
  const { directory } = progress;
  const place = (path: Value): Value => placed(path, directory, call);
  switch (action.do) {
    case "read":
    case "write":
    case "remove":
    case "attributes":
      return applyTouch(action, directory, call);
    case "copy":
      return copyFiles({ ...action, sources: action.sources.map(place), destination: place(action.destination) }, call);
    case "make":
      return make({ ...action, path: place(action.path) }, call);
    case "link":
      return link({ ...action, path: place(action.path) }, call);
    case "enter":
      progress.directory = place(action.path);
      return;
    case "temporary":
    case "print":
    case "concatenate":
    case "tee":
      progress.printed = true;
      if (action.do === "temporary") makeTemporary(action, call);
      else if (action.do === "print") print(call, action.text);
      else if (action.do === "tee") tee(action.files, action.append, call);
      else concatenate(action.files, call);
      return;
    case "drain":
      return void readAll(call.shell, descriptorAt(call.shell.descriptors, 0));
    case "start": {
      const moved = directory && !action.remote;
      return void progress.launches.push(
        moved ? { ...action, directory: place(action.directory ?? known(".")) } : action,
      );
    }
    case "gap":
      progress.writesAnything = true;
      return call.frame.run.gap("unknown-program", `${call.name} runs ${action.cause}`, call.invocation.span);
    case "unknown":
      progress.writesAnything ||= !action.assumedHarmless;
      return recordBare("unknown", causeOf(call));
    case "network":
      return recordBare("network", causeOf(call));
    case "interpret":
      return;
  }
}

/** When `cp` or `rm` fails, the files are taken to be as they were. */
function isExact(action: Action): boolean {
  return (action.do === "copy" && !action.inexact) || (action.do === "remove" && action.surely === true);
}

export function perform(actions: readonly Action[], manner: Manner, call: Call): Outcome {
  const { shell, frame } = call;
  const untouched = frame.asking && actions.some(isExact) ? fork(shell) : undefined;
  const progress: Progress = { directory: undefined, printed: false, writesAnything: false, launches: [] };
  let paths = 0;
  let isWhole = true;
  for (const action of actions) {
    if (action.do === "interpret") return runShell(call, dialectNamed(action.dialect), call.words);
    if (action.do !== "enter" && "path" in action && !affordsPath(action.path, paths++, call)) isWhole = false;
    else apply(action, progress, call);
  }
  if (!isWhole) leaveOutPaths(call);
  const { printed, writesAnything, launches } = progress;
  if (launches.length > 0) {
    const outcome = launchAll(launches, call);
    return writesAnything ? eachState(outcome, (state) => forgetEveryFile({ ...call, shell: state })) : outcome;
  }
  if (writesAnything) return runOpaque(call, { ...manner, silent: false, writesAnything });
  const outcome = printed ? acted(shell, frame) : runOpaque(call, manner);
  return untouched ? { ok: shell, fail: untouched } : outcome;
}
