// A loop whose rounds cannot be counted. One round is followed; if it changed anything, what was listed is taken back,
// whatever changed is made unknown, and the round is followed again, until the state at the top holds for every round.
import { current } from "../current.js";
import { descriptorAt, mergeDescriptors, tableOf } from "../state/descriptors.js";
import { now } from "../state/files.js";
import { fork, merge, shellWith, type Shell } from "../state/shell.js";
import type { Value } from "../types.js";
import { sameValue, splitting, unknown } from "../values/value.js";
import type { Frame } from "./frame.js";
import { unanalysed } from "./unanalysed.js";

const MOST_PASSES = 8;

function varying(...inputs: Value[]): Value {
  return unknown({ kind: "loop", inputs });
}

function sameList(left: readonly Value[] | undefined, right: readonly Value[] | undefined): boolean {
  return (
    left === right ||
    (left?.length === right?.length && left?.every((item, at) => sameValue(item, right?.[at] as Value)) === true)
  );
}

class Widening {
  private readonly start = now();
  private readonly lastHole = current().holes;
  private readonly variables = new Set<string>();
  private readonly parts = new Set<string>();

  constructor(private readonly frame: Frame) {}

  /** Changes `top` so that it also covers `next`, and says whether it had to. */
  cover(top: Shell, next: Shell): boolean {
    const before = fork(top);
    const first = (part: string, differs: boolean): boolean =>
      differs && !this.parts.has(part) && Boolean(this.parts.add(part));
    const merged = merge(this.frame.run.graph, fork(top), shellWith(next, { unlikely: top.unlikely })) as Shell;
    top.variables = top.variables.widen(next.variables, this.variables);
    top.files = top.files.widen(next.files, this.start, this.lastHole);
    top.streams = top.streams.merge(next.streams, (mine, theirs, key) => {
      return theirs && (mine || key.startsWith("@")) && first(key, !mine || !sameValue(mine, theirs))
        ? varying(theirs)
        : mine;
    });
    if (first("cwd", !sameValue(top.cwd, next.cwd))) top.cwd = varying();
    if (first("arguments", !sameList(top.positional, next.positional))) top.positional = [splitting(varying())];
    if (!sameList(top.directories, next.directories)) top.directories = undefined;
    const reopened = [...tableOf(next.descriptors)].some(
      ([number, descriptor]) => descriptor !== descriptorAt(top.descriptors, number),
    );
    if (first("descriptors", reopened)) top.descriptors = mergeDescriptors(top.descriptors, next.descriptors);
    const redefined = top.functions.differences(merged.functions).some((name) => first(`function ${name}`, true));
    if (redefined) top.functions = merged.functions;
    top.options = merged.options;
    top.possibleOptions = merged.possibleOptions;
    const grew = (Object.keys(top) as (keyof Shell)[]).some((field) => top[field] !== before[field]);
    Object.assign(top, { hidden: merged.hidden, exitTraps: merged.exitTraps, jobs: merged.jobs, last: merged.last });
    return grew;
  }
}

/**
 * `round` follows one round from the state it is given, and answers the state that goes back to the top, if any. It
 * may be called several times; only its last call counts. Answers a state that holds at the top of every round.
 */
export function repeat(shell: Shell, frame: Frame, round: (top: Shell) => Shell | undefined): Shell {
  const { run, process, returns } = frame;
  const checkpoint = run.checkpoint();
  const lists: unknown[][] = [process.exits, process.failures, returns ?? []];
  if (process.dialect.abortsOnError) lists.push((process.aborts ??= []));
  for (let loop = frame.loop; loop; loop = loop.outer) lists.push(loop.breaks, loop.continues);
  const lengths = lists.map((list) => list.length);
  const widening = new Widening(frame);
  for (let pass = 1; ; pass++) {
    const givenUp = pass === MOST_PASSES || run.budget.overdrawn;
    if (givenUp) {
      unanalysed("a loop", shell, undefined);
      shell.positional = [splitting(varying())];
    }
    const next = round(fork(shell));
    if (!next || givenUp) return shell;
    if (next.unlikely && !shell.unlikely) shell.variables = shell.variables.assumedOver(next.variables);
    if ((next.unlikely && !shell.unlikely) || !widening.cover(shell, next)) return shell;
    run.rollBack(checkpoint);
    lists.forEach((list, index) => (list.length = lengths[index] ?? 0));
  }
}
