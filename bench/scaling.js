// `check` on large input, below the limits and past them.
import { fileURLToPath } from "node:url";
import { against, againstMemoryBound, row, runNode } from "./measure.js";
import { DENSE, PAST_LIMITS, SHAPES } from "./shapes.js";

const CHILD = fileURLToPath(new URL("large-input.js", import.meta.url));

function* measureEach(shapes, places, { flags = [], size = "" } = {}) {
  for (const name of Object.keys(shapes)) {
    const { status, signal, stdout } = runNode([...flags, CHILD, name, size], places, { timeout: 60_000 });
    if (status === 0) yield [name, JSON.parse(stdout)];
    else row(name, "", against("an answer", false), `ended with ${signal ?? status}`);
  }
}

export function scaling(places) {
  console.log("Time of check on 1 MB against 100 kB");
  for (const [name, { ratio, small, large, mebibytes, limit }] of measureEach(SHAPES, places)) {
    const times = `${large.toFixed(0)} ms against ${small.toFixed(1)} ms`;
    const detail = `${times}; ${mebibytes.toFixed(0)} MiB${limit ? `; ${limit}` : ""}`;
    row(name, `${ratio.toFixed(1)}×`, against("under 15×, whole", ratio < 15 && !limit), detail);
  }
}

export function peak(places) {
  for (const megabytes of [1, 4]) {
    console.log(`Peak memory of a process that calls check on ${megabytes} MB`);
    const measured = measureEach({ ...SHAPES, ...DENSE }, places, { size: String(megabytes * 1e6) });
    for (const [name, { mebibytes, limit }] of measured) {
      const target = againstMemoryBound(mebibytes);
      row(name, `${mebibytes.toFixed(0)} MiB`, target, limit ?? "whole");
    }
  }
}

export function limits(places) {
  console.log("Time of check past the limits, in a 512 MB heap");
  for (const [name, { milliseconds, limit }] of measureEach(PAST_LIMITS, places, {
    flags: ["--max-old-space-size=512"],
  })) {
    const target = against("1 s, limit named", milliseconds < 1000 && limit !== undefined);
    row(name, `${milliseconds.toFixed(0)} ms`, target, limit ?? "no limit named");
  }
}
