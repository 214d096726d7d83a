// Programs that work on the names of files.
import { known, textOf } from "../../values/value.js";
import type { Action } from "../actions.js";
import type { Catalogue, CommandLine, Program } from "../description.js";
import { gnu } from "./common.js";

function withoutEndSlashes(path: string): string {
  let end = path.length;
  while (path[end - 1] === "/") end--;
  return path.slice(0, end);
}

function lastName(path: string, suffix: string): string {
  const trimmed = withoutEndSlashes(path);
  if (trimmed === "") return path.slice(0, 1);
  const name = trimmed.slice(trimmed.lastIndexOf("/") + 1);
  return name !== suffix && name.endsWith(suffix) ? name.slice(0, name.length - suffix.length) : name;
}

function folderName(path: string): string {
  const trimmed = withoutEndSlashes(path);
  const folder = withoutEndSlashes(trimmed.slice(0, trimmed.lastIndexOf("/") + 1));
  if (folder !== "") return folder;
  return path.startsWith("/") ? "/" : ".";
}

/** The operands, when every word is known and the output is lines. */
function knownPaths({ words, options, operands }: CommandLine): string[] {
  const plain = words.every((word) => word.known) && options.options.every(({ recognized }) => recognized);
  return plain && !options.has("-z") ? operands.map((path) => textOf(path) ?? "") : [];
}

function printsLines(lines: readonly string[]): Action[] {
  return lines.length > 0 ? [{ do: "print", text: known(`${lines.join("\n")}\n`) }] : [];
}

function printsLastNames(line: CommandLine): Action[] {
  const paths = knownPaths(line);
  const suffix = textOf(line.options.last("-s")) ?? "";
  if (line.options.has("-a", "-s")) return printsLines(paths.map((path) => lastName(path, suffix)));
  const [path, secondOperand = "", ...more] = paths;
  return path === undefined || more.length > 0 ? [] : printsLines([lastName(path, secondOperand)]);
}

const realpath = (): Program => ({
  printsValue: ({ words }) => words.length > 0,
  flags: `-E --canonicalize, -e --canonicalize-existing, -m --canonicalize-missing, -L --logical, -P --physical
    -q --quiet, -s --strip --no-symlinks, -z --zero`,
  values: "--relative-to, --relative-base",
  abbreviations: true,
  bsd: { flags: "-q", values: "" },
  manner: { ignoresInput: true },
});

const readlink = (): Program => ({
  printsValue: ({ words }) => words.length > 0,
  flags: `-f --canonicalize, -e --canonicalize-existing, -m --canonicalize-missing, -n --no-newline, -q --quiet
    -s --silent, -v --verbose, -z --zero`,
  abbreviations: true,
  bsd: { flags: "-f, -n" },
  manner: { ignoresInput: true },
});

export const PATH_NAMES: Catalogue = {
  basename: () => ({
    printsValue: ({ words }) => words.length > 0,
    flags: "-a --multiple, -z --zero",
    values: "-s --suffix",
    stopAtOperand: true,
    abbreviations: true,
    does: printsLastNames,
    manner: { ignoresInput: true },
  }),
  dirname: () => ({
    printsValue: ({ words }) => words.length > 0,
    flags: "-z --zero",
    does: (line) => printsLines(knownPaths(line).map(folderName)),
    manner: { ignoresInput: true },
  }),
  realpath,
  grealpath: () => gnu(realpath()),
  readlink,
  greadlink: () => gnu(readlink()),
  pathchk: () => ({ flags: "-p, -P, --portability", manner: { ignoresInput: true, silent: true, asks: true } }),
};
