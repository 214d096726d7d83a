// What gzip and its kin do to a file: they write one with a longer or shorter name beside it, and may remove the first.
import type { Value } from "../../types.js";
import { concat, fromPieces, known, newHole, piecesOf, textOf } from "../../values/value.js";
import { read, remove, write, type Action } from "../actions.js";
import { mayHoldOptions } from "../command-line.js";
import type { CommandLine } from "../description.js";
import { besideFile, followedBy } from "../files/common.js";

export interface Format {
  /** What it adds to a name. */
  readonly suffix: string;
  /** The short form of ".tar" and that suffix. */
  readonly tarSuffix?: string;
  /** It keeps its input unless it is given --rm. */
  readonly keeps?: boolean;
  /** `gunzip a` finds a.gz. */
  readonly triesSuffixes?: boolean;
}

/** What the name that it is called by makes it do: gzip, gunzip, zcat. */
export type Mode = "pack" | "unpack" | "print";

/** The path with another ending, if it is known to have this one. A pattern will do: `*.gz`. */
function withEnding(path: Value, ending: string, replacement: string): Value | undefined {
  const pieces = piecesOf(path);
  const last = pieces.at(-1) ?? "";
  const text = typeof last === "string" ? last : last.kind === "glob" ? last.pattern : "";
  if (ending === "" || !text.endsWith(ending)) return undefined;
  const changed = text.slice(0, -ending.length) + replacement;
  const piece = typeof last === "string" ? changed : newHole({ kind: "glob", pattern: changed, dotFiles: true });
  return fromPieces([...pieces.slice(0, -1), piece]);
}

function unpackedName(path: Value, { suffix, tarSuffix = "" }: Format, { options }: CommandLine): Value | undefined {
  const stated = options.last("--suffix");
  const ending = stated ? (textOf(stated) ?? "") : suffix;
  return withEnding(path, ending, "") ?? (stated ? undefined : withEnding(path, tarSuffix, ".tar"));
}

function packedName(path: Value, format: Format, { options }: CommandLine): Value {
  const stated = options.last("--suffix");
  if (stated) return concat(path, stated);
  const isOtherFormat = options.has("--format", "--zip", "--zlib");
  return isOtherFormat ? followedBy(path, ".*") : concat(path, known(format.suffix));
}

function actionsOnFile(path: Value, format: Format, mode: Mode, line: CommandLine): Action[] {
  const { options } = line;
  const onlyLooks = options.has("--test", "--list");
  const unpacks = mode !== "pack" || options.has("--decompress") || onlyLooks;
  const unpacked = unpackedName(path, format, line);
  const input = unpacks && format.triesSuffixes && !unpacked ? followedBy(path, "*") : path;
  const recursive = options.has("-r");
  const prints = mode === "print" || options.has("--stdout");
  const removesInput = format.keeps ? options.has("--rm") : !options.has("--keep") && !prints && !onlyLooks;

  // `gzip $FLAGS a.gz` may unpack.
  const outputs: Action[] = mayHoldOptions(path) ? [write(path)] : [];
  if (!prints && !onlyLooks && !options.has("-o")) {
    // With -N, the name is the one that is stored in the file.
    if (unpacks) outputs.push(write(unpacked && !options.has("--name") ? unpacked : besideFile(path)));
    if (!unpacks || options.has("--compress")) outputs.push(write(packedName(path, format, line)));
    if (recursive) outputs.push(write(path, { inside: true }));
  }
  return [read(input, { recursive }), ...outputs, ...(removesInput ? [remove(input, { recursive })] : [])];
}

/** For `does`. */
export function compresses(format: Format, mode: Mode): (line: CommandLine) => Action[] {
  return (line) =>
    line.operands.filter((path) => textOf(path) !== "-").flatMap((path) => actionsOnFile(path, format, mode, line));
}
