// The hook's bounds on the clock and on memory. A host runs a command unchecked when the hook outlasts its timeout, so
// it is better to answer with what has been found.
import { WATCH, type LimitReached, type Watched } from "@foreshell/analysis/internal";
import type { ServeOptions } from "./options.js";

/** Up to here, the analysis's own budget bounds the memory, and nearly always the time. */
export const LONGEST_BRIEF_COMMAND = 10_000;

const MILLISECONDS_UNOPTIMIZED = 250;
const SIZE_LIMIT = 200_000;
/** A process that starts larger, such as a host with the hook inside it, may grow by as much as one of this size. */
const USUAL_MEBIBYTES = 100;
/** Each phase leaves room for the next, and the last for lookups that are still out and for the answer. */
const LIMITS = {
  analysis: { seconds: 3, mebibytes: 150 },
  detectors: { seconds: 6, mebibytes: 200 },
};

function mebibytesInUse(): number {
  return process.memoryUsage.rss() / 2 ** 20;
}

export function watchFor(command: string, optimizer?: ServeOptions["optimizer"]): Watched {
  const started = Date.now();
  const timeReached: LimitReached = (phase) => {
    const { seconds } = LIMITS[phase];
    const elapsed = Date.now() - started;
    if (elapsed > MILLISECONDS_UNOPTIMIZED) optimizer?.resume();
    return elapsed > seconds * 1000 ? `${seconds} seconds` : undefined;
  };
  if (command.length <= LONGEST_BRIEF_COMMAND)
    return { [WATCH]: { limitReached: timeReached, onLongWork: optimizer?.stop } };
  const notOurs = Math.max(0, mebibytesInUse() - USUAL_MEBIBYTES);
  const limitReached: LimitReached = (phase) => {
    const { mebibytes } = LIMITS[phase];
    return timeReached(phase) ?? (mebibytesInUse() - notOurs > mebibytes ? `${mebibytes} MiB of memory` : undefined);
  };
  return { [WATCH]: { sizeLimit: SIZE_LIMIT, limitReached } };
}
