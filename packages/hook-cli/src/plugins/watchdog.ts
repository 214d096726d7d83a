// Ends other people's code that keeps the thread busy after an `await`, where no timer and no `vm` timeout can reach
// it. A second thread watches a heartbeat, and when that stops, has the inspector break off whatever is running.
import { Worker } from "node:worker_threads";

const BEAT = 0;
const WATCHED = 1;
export const PATIENCE_MILLISECONDS = 3000;

const WATCHER = `
const shared = require("node:worker_threads").workerData;
(function watch() {
  const stalled = Atomics.wait(shared, ${BEAT}, Atomics.load(shared, ${BEAT}), ${PATIENCE_MILLISECONDS}) === "timed-out";
  if (stalled && Atomics.load(shared, ${WATCHED}) > 0) {
    const session = new (require("node:inspector").Session)();
    session.connectToMainThread();
    session.post("Runtime.terminateExecution");
    setTimeout(() => (session.disconnect(), setImmediate(watch)), 50);
  } else setImmediate(watch);
})();`;

/** One watcher serves the whole process, as there is only one thread to watch. */
let shared: Int32Array | undefined;

function start(): Int32Array {
  const counters = new Int32Array(new SharedArrayBuffer(8));
  // Without a second thread or an inspector, such code is simply not watched.
  new Worker(WATCHER, { eval: true, workerData: counters, execArgv: [] }).on("error", () => undefined).unref();
  setInterval(() => beat(counters, 0), PATIENCE_MILLISECONDS / 10).unref();
  return counters;
}

function beat(counters: Int32Array, watched: number): void {
  Atomics.add(counters, WATCHED, watched);
  Atomics.add(counters, BEAT, 1);
  Atomics.notify(counters, BEAT);
}

/** Gives the outcome of the work, or rejects once it has had `milliseconds`. */
export function watched<T>(work: PromiseLike<T>, milliseconds: number): Promise<T> {
  const counters = (shared ??= start());
  beat(counters, 1);
  let timer: NodeJS.Timeout;
  return new Promise<T>((resolve, reject) => {
    timer = setTimeout(
      () => reject(new Error(`it did not finish within ${milliseconds / 1000} seconds`)),
      milliseconds,
    );
    work.then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    beat(counters, -1);
  });
}
