// A dense command of a few kB keeps V8's optimizing compiler busier than the hook itself, and is answered before much of
// that pays. Where the compiler's threads have no core to themselves, they only hold the hook up.
import type * as os from "node:os";
import type * as v8 from "node:v8";

const FEW_CORES = 2;
/** Node 22 and 24 gain little, and 22 turns down a code cache even once the flag is put back. */
const NODE_THAT_GAINS = "v20.";

export interface Optimizer {
  readonly isStopped: () => boolean;
  /** Stops it, if that is known to help and Node was given no flags. */
  readonly stop: () => void;
  /** For work that has gone on for long enough to gain from it after all. It is not stopped again. */
  readonly resume: () => void;
  /** Runs `work` under the flags that Node started with. V8 turns down a code cache under any others. */
  readonly underUsualFlags: <Result>(work: () => Result) => Result;
}

export function optimizerOf(load: NodeJS.Require): Optimizer {
  let setFlags: ((flags: string) => void) | undefined;
  let isSettled = false;
  return {
    isStopped: () => setFlags !== undefined,
    stop: () => {
      if (setFlags || isSettled || process.env.NODE_OPTIONS || process.execArgv.length > 0) return;
      if (!process.version.startsWith(NODE_THAT_GAINS)) return;
      if ((load("node:os") as typeof os).availableParallelism() > FEW_CORES) return;
      setFlags = (load("node:v8") as typeof v8).setFlagsFromString;
      setFlags("--no-opt");
    },
    resume: () => {
      setFlags?.("--opt");
      setFlags = undefined;
      isSettled = true;
    },
    underUsualFlags: (work) => {
      setFlags?.("--opt");
      try {
        return work();
      } finally {
        setFlags?.("--no-opt");
      }
    },
  };
}
