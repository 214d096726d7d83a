// Options that turn something on, and that a value or a later option can turn off again.
import type { ParsedOptions } from "../options.js";
import { textOf } from "../values/value.js";
import type { CommandLine, Step } from "./description.js";

const OFF = ["false", "none", "0"];

/** The last mention decides: `--dry-run=none` and `--dry-run --no-dry-run` are no dry runs. */
export function isOn(options: ParsedOptions, name: string): boolean {
  if (!options.has(name) || OFF.includes(textOf(options.last(name))?.toLowerCase() ?? "")) return false;
  const lastAt = (wanted: string): number => options.options.findLastIndex((option) => option.name === wanted);
  return lastAt(`--no-${name.slice("--".length)}`) <= lastAt(name);
}

/** For `step`: it is this kind of step, unless one of the options is on. */
export function unlessOn(step: Step, ...names: string[]): (line: CommandLine) => Step | undefined {
  return ({ options }) => (names.some((name) => isOn(options, name)) ? undefined : step);
}

/** For `step`: it is this kind of step only if one of the options is on. */
export function whenOn(step: Step, ...names: string[]): (line: CommandLine) => Step | undefined {
  return ({ options }) => (names.some((name) => isOn(options, name)) ? step : undefined);
}
