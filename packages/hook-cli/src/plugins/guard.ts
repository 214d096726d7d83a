import { inspect } from "node:util";
import { runInThisContext } from "node:vm";
import type { Detector } from "@foreshell/detectors";
import { isBuiltIn } from "@foreshell/detectors/internal";
import { ownTurn } from "./own-turn.js";
import { PATIENCE_MILLISECONDS, watched } from "./watchdog.js";

/** A little longer than the deadline of the lookups that it may be waiting for. */
const ANSWER_MILLISECONDS = 5500;

/** Only a script can be given a timeout. A context of its own is slow to make, so it finds its work on the global. */
const WORK = "foreshell.work";

function runBriefly<T>(work: () => T, milliseconds: number): T {
  Reflect.set(globalThis, Symbol.for(WORK), work);
  try {
    const timeout = Math.max(1, Math.ceil(milliseconds));
    return runInThisContext(`globalThis[Symbol.for("${WORK}")]()`, { timeout, displayErrors: false }) as T;
  } finally {
    Reflect.set(globalThis, Symbol.for(WORK), undefined);
  }
}

/** An async function that never awaited needs no watchdog, whose thread is slow to start. Only `inspect` can tell. */
function isSettled(answer: unknown): boolean {
  return answer instanceof Promise && !inspect(answer, { depth: 0 }).includes("<pending>");
}

function tooSlow(): Error {
  return new Error(`it did not finish within ${PATIENCE_MILLISECONDS / 1000} seconds`);
}

/** The detector, made to throw where it would hang. All its work on one command shares one allowance. */
export function guarded(detector: Detector): Detector {
  if (isBuiltIn(detector)) return detector;
  const spent = new WeakMap<object, number>();
  const guard = (subject: object, work: () => void | Promise<void>): void | Promise<void> => {
    const start = Date.now();
    const left = PATIENCE_MILLISECONDS - (spent.get(subject) ?? 0);
    if (left <= 0) throw tooSlow();
    try {
      const answer = runBriefly(work, left);
      if (typeof answer?.then !== "function") return undefined;
      return isSettled(answer) ? answer : watched(answer, ANSWER_MILLISECONDS);
    } catch (error) {
      throw (error as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? tooSlow() : error;
    } finally {
      spent.set(subject, (spent.get(subject) ?? 0) + Date.now() - start);
    }
  };
  // Breaking off a hang drops every promise callback that is due, so it starts when none is.
  const alone = (subject: object, work: () => void | Promise<void>): Promise<void> =>
    ownTurn().then(() => guard(subject, work));
  return {
    ...detector,
    ...("check" in detector && {
      check: (call, context) => alone(context.analysis, () => detector.check(call, context)),
    }),
    checkCommand:
      detector.checkCommand && ((context) => alone(context.analysis, () => detector.checkCommand?.(context))),
    checkTurn: detector.checkTurn && ((calls, context) => alone(calls, () => detector.checkTurn?.(calls, context))),
  };
}
