import { createContext, Script, type Context } from "node:vm";
import { builtinDetectors, type Detector } from "@foreshell/detectors";
import { PATIENCE_MILLISECONDS, watched } from "./watchdog.js";

/** A little longer than the deadline of the lookups that it may be waiting for. */
const ANSWER_MILLISECONDS = 5500;

/** Only a script can be given a timeout. Its context is slow to make, so the process has one. */
let runner: { script: Script; context: Context } | undefined;

function runBriefly<T>(work: () => T, milliseconds: number): T {
  runner ??= { script: new Script("work()"), context: createContext({}) };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: Math.max(1, Math.ceil(milliseconds)) }) as T;
  } finally {
    runner.context.work = undefined;
  }
}

/** The detector, made to throw where it would hang. All its work on one command shares one allowance. */
export function guarded(detector: Detector): Detector {
  if (builtinDetectors.includes(detector)) return detector;
  const spent = new WeakMap<object, number>();
  const guard = (subject: object, work: () => void | Promise<void>): void | Promise<void> => {
    const start = Date.now();
    const left = PATIENCE_MILLISECONDS - (spent.get(subject) ?? 0);
    const tooSlow = new Error(`it did not finish within ${PATIENCE_MILLISECONDS / 1000} seconds`);
    if (left <= 0) throw tooSlow;
    try {
      const answer = runBriefly(work, left);
      return typeof answer?.then === "function" ? watched(answer, ANSWER_MILLISECONDS) : undefined;
    } catch (error) {
      throw (error as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? tooSlow : error;
    } finally {
      spent.set(subject, (spent.get(subject) ?? 0) + Date.now() - start);
    }
  };
  // Breaking off a hang drops every promise callback that is due, so it gets a turn of the event loop to itself.
  const alone = (subject: object, work: () => void | Promise<void>): Promise<void> =>
    new Promise((resolve) => setImmediate(resolve)).then(() => guard(subject, work));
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
