import type { Value } from "../../types.js";
import type { Reading } from "../reading.js";

/** A run of jq that prints the strings which its filter gives as they are. */
export interface RawQuery {
  readonly filter: Value;
  /** Undefined when it reads its input. */
  readonly file: Value | undefined;
  /** What is printed after each string. */
  readonly ending: "" | "\n";
}

/** The options that change neither what the filter gets nor how a string is printed. */
const PLAIN_OPTIONS = ["--raw-output", "--join-output", "--compact-output", "--exit-status", "--monochrome-output"];

export function rawQueryOf(reading: Reading | undefined): RawQuery | undefined {
  if (reading?.line.program !== "jq") return undefined;
  const { options, operands } = reading.line;
  const [filter, file, ...moreFiles] = operands;
  const isPlain = options.options.every(({ name }) => PLAIN_OPTIONS.includes(name));
  if (!filter || moreFiles.length > 0 || !isPlain || !options.has("--raw-output", "--join-output")) return undefined;
  return { filter, file, ending: options.has("--join-output") ? "" : "\n" };
}
