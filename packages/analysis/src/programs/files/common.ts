// What the programs that work on files share: names that they derive from other names, and their manner.
import type { Value } from "../../types.js";
import { baseName } from "../../values/path.js";
import { concat, fromPieces, known, piecesOf, unknown } from "../../values/value.js";
import type { CommandLine, Manner, Program } from "../description.js";

export const HERE = known(".");
const TRAILING_SLASHES = /(?<=[^/])\/+$/;

/** The GNU program, under the name that Homebrew gives it: `gcp`. */
export function gnu(program: Program): Program {
  return { ...program, bsd: undefined };
}

/** It prints only with -v, and reads its input only to ask about each file. */
export function quietUnlessVerbose({ options }: CommandLine): Manner {
  return { ignoresInput: !options.has("-i", "-I", "--interactive"), silent: !options.has("-v", "--debug") };
}

/** A name that starts with this text and goes on as the pattern says. */
export function followedBy(start: Value, pattern: string): Value {
  return concat(start, unknown({ kind: "glob", pattern, dotFiles: true }));
}

/** Changes the known text at the end of a value. Undefined when it ends in a hole. */
export function withEnd(value: Value, change: (end: string) => string): Value | undefined {
  const pieces = piecesOf(value);
  const end = pieces.at(-1) ?? "";
  return typeof end === "string" ? fromPieces([...pieces.slice(0, -1), change(end)]) : undefined;
}

export function withoutTrailingSlash(path: Value): Value {
  return withEnd(path, (end) => end.replace(TRAILING_SLASHES, "")) ?? path;
}

export function joinPath(folder: Value, name: Value): Value {
  return concat(concat(folder, known("/")), name);
}

/** Where a file lands when it is put into the folder under its own last name. */
export function landingIn(folder: Value, file: Value): Value {
  const name = baseName(withoutTrailingSlash(file));
  return name === undefined ? followedBy(concat(folder, known("/")), "*") : joinPath(folder, known(name));
}

/** Any name in the folder that this file is in. */
export function besideFile(file: Value): Value {
  return followedBy(concat(file, known("/../")), "*");
}

/** Only a folder can be written so: `a/`, `.`, `../..`. */
export function namesFolder(path: Value): boolean {
  const name = baseName(path);
  return name === "" || name === "." || name === "..";
}
