// The steps that move, copy or archive files, and whether their failure keeps a later step from running.
import type { Invocation, Value } from "@foreshell/analysis";
import { mayFollow, readingOf, type Launch } from "@foreshell/analysis/internal";
import type { Node, Span } from "@foreshell/lexer";
import { commandOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";
import { effectsOf, placeKey, placesOf } from "./places.js";
import { holds, outwardsFrom } from "./syntax.js";

type Dependence = "regardless" | "waits" | "apart";

export interface Transfer {
  readonly call: Invocation;
  readonly sources: readonly string[];
  /** Absolute. Undefined when it is on another machine or behind a pipe. */
  readonly destination: Value | undefined;
  /** It takes everything below its sources. */
  readonly whole: boolean;
}

export interface Repeater {
  readonly call: Invocation;
  readonly launch: Launch;
}

export function transferOf(call: Invocation, context: Context<unknown>): Transfer | undefined {
  const delivery = call.remote ? undefined : readingOf(call)?.delivery;
  if (!delivery) return undefined;
  const output = call.stdout.kind === "file" ? call.stdout.path : undefined;
  const destination = delivery.destination ? call.resolve(delivery.destination) : output;
  const reads = effectsOf(call, context).filter(({ op }) => op === "read");
  // zip reads the archive that it adds to.
  const sources = reads
    .flatMap(({ path }) => (path ? placesOf(path, call) : []))
    .filter((place) => !destination || place !== placeKey(destination));
  return { call, sources, destination, whole: !delivery.partial && reads.some(({ recursive }) => recursive) };
}

/** The `find` or `xargs` that runs it once for each file. */
export function repeaterOf({ via }: Invocation): Repeater | undefined {
  for (const step of via) {
    if (step.kind !== "wrapper") continue;
    for (const action of readingOf(step.invocation)?.actions ?? [])
      if (action.do === "start" && action.repeats) return { call: step.invocation, launch: action };
  }
  return undefined;
}

/** How far past a step the end of its pipeline or job is looked for. */
const MOST_STEPS_ON = 256;

/** The pipeline whose earlier stage the step is in, or the job that it is part of. Its status goes no further. */
function deadEndOf(step: Invocation, context: Context<unknown>): Span | undefined {
  if (step.status.kind === "hidden") return step.status.span;
  if (step.status.kind !== "nobody" && step.stdout.kind !== "pipe") return undefined;
  const isDeadEnd = (node: Node): boolean =>
    node.kind === "background" || (node.kind === "pipeline" && !holds(node.commands.at(-1) ?? node, step.span));
  return outwardsFrom(commandOf(step, context), context).find(isDeadEnd);
}

/** Whether `later` can run after the pipeline or the job, however the step in it has ended. */
function followsDeadEnd(later: Invocation, step: Invocation, context: Context<unknown>): boolean {
  const span = deadEndOf(step, context);
  if (!span) return false;
  const next = context.analysis.invocations.slice(step.index, Math.min(later.index + 1, step.index + MOST_STEPS_ON));
  const end = next.findIndex((call) => !holds(span, call.span));
  const last = next[end - 1];
  if (!last) return false;
  const isJob = step.via.some(({ kind }) => kind === "background");
  const standIn = isJob ? (next[end] ?? last) : last;
  return standIn === later || mayFollow(standIn, "success", later);
}

/** Whether `later` runs in either case, only if the step succeeds, or not after a success at all. */
export function dependenceOf(later: Invocation, step: Invocation, context: Context<unknown>): Dependence {
  const repeater = repeaterOf(step);
  const isOutside = repeater !== undefined && repeaterOf(later)?.call !== repeater.call;
  const deciding = isOutside ? repeater.call : step;
  if (!mayFollow(deciding, "success", later)) return followsDeadEnd(later, deciding, context) ? "regardless" : "apart";
  if (isOutside && (repeater.launch.ignoresFailure || step.status.kind === "hidden")) return "regardless";
  return mayFollow(deciding, "failure", later) ? "regardless" : "waits";
}
