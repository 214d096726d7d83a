import { textOf } from "../../values/value.js";
import type { Program } from "../description.js";
import type { Reading } from "../reading.js";

const SECONDS_IN_UNIT: Readonly<Record<string, number>> = { "": 1, s: 1, m: 60, h: 3600, d: 86_400 };
/** `30`, `.5`, `1e3`, `2m` */
const DURATION = /^\+?((?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)([smhd]?)$/;
const FOR_EVER = /^inf(inity)?$/i;

export function sleep(): Program {
  return { abbreviations: true, manner: { ignoresInput: true, silent: true, neverFails: true } };
}

/** A duration as `sleep` and `timeout` take it. */
export function secondsIn(text: string): number | undefined {
  if (FOR_EVER.test(text)) return Infinity;
  const [, number, unit = ""] = DURATION.exec(text) ?? [];
  return number === undefined ? undefined : Number(number) * (SECONDS_IN_UNIT[unit] ?? 1);
}

/** The least that a `sleep` takes: its known operands added up. With a bad operand, or `--help`, it ends at once. */
export function secondsSlept(reading: Reading | undefined): number {
  if (reading?.line.program !== "sleep" || reading.line.options.options.length > 0) return 0;
  let total = 0;
  for (const operand of reading.line.operands) {
    const seconds = secondsIn(textOf(operand) ?? "0");
    if (seconds === undefined) return 0;
    total += seconds;
  }
  return total;
}
