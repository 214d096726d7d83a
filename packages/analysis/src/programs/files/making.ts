// Programs that make empty files and folders.
import type { Value } from "../../types.js";
import { computed, known, textOf } from "../../values/value.js";
import { attributes, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program } from "../description.js";
import { variableSet } from "../environment.js";
import { followedBy, gnu, joinPath, quietUnlessVerbose, withEnd } from "./common.js";

/** The "XXXX.md" of "notes.XXXX.md". */
const RANDOM_PART = /X{3,}[^/]*$/;
const DEFAULT_TEMPLATE = known("tmp.XXXXXXXXXX");

function touches({ options, operands }: CommandLine): Action[] {
  const files = operands.filter((path) => textOf(path) !== "-");
  if (options.has("-c", "-h")) return files.map((path) => attributes(path));
  return files.map((path) => ({ do: "make", path, kind: "file" }));
}

function namesFrom(template: Value): Value {
  const start = withEnd(template, (end) => end.replace(RANDOM_PART, ""));
  return start ? followedBy(start, "*") : computed("mktemp", template);
}

/** The names that it may choose, when the command says where they are. */
function temporaryNames({ options, operands, call }: CommandLine): Value[] {
  const inTemporaryFolder = operands.length === 0 || options.has("-t", "-p", "--tmpdir");
  if (!inTemporaryFolder) return operands.map(namesFrom);
  const folders = [options.last("-p"), options.last("--tmpdir"), variableSet(call, "TMPDIR")];
  const template = operands[0] ?? options.last("-t") ?? DEFAULT_TEMPLATE;
  return folders.flatMap((folder) => (folder && textOf(folder) !== "" ? [namesFrom(joinPath(folder, template))] : []));
}

function makesTemporary(line: CommandLine): Action[] {
  const { options } = line;
  if (options.has("-u")) return [{ do: "temporary", kind: "absent" }];
  // The name is new, so no file that the command knows is changed.
  const places = temporaryNames(line).map((path) => write(path, { internal: true }));
  return [...places, { do: "temporary", kind: options.has("-d") ? "directory" : "file" }];
}

const touch = (): Program => ({
  flags: "-a, -c --no-create, -f, -h --no-dereference, -m",
  values: "-d --date, -r --reference, -t, --time",
  abbreviations: true,
  bsd: { flags: "-a, -c, -f, -h, -m", values: "-A, -d, -r, -t" },
  does: touches,
  manner: quietUnlessVerbose,
});

const mktemp = (): Program => ({
  flags: "-d --directory, -u --dry-run, -q --quiet, -t",
  values: "-p, --suffix",
  optionalValues: "--tmpdir",
  abbreviations: true,
  bsd: { flags: "-d --directory, -u --dry-run, -q --quiet", values: "-p, -t" },
  does: makesTemporary,
  manner: { ignoresInput: true },
});

const specialFile = (does: Program["does"]): Program => ({
  flags: "-Z",
  values: "-m --mode",
  optionalValues: "--context",
  abbreviations: true,
  does,
  manner: quietUnlessVerbose,
});

export const MAKING: Catalogue = {
  mkdir: () => ({
    flags: "-p --parents, -v --verbose, -Z",
    values: "-m --mode",
    optionalValues: "--context",
    abbreviations: true,
    bsd: { flags: "-p, -v", values: "-m", optionalValues: "" },
    does: ({ operands }) => operands.map((path) => ({ do: "make", path, kind: "directory" })),
    manner: quietUnlessVerbose,
  }),
  touch,
  gtouch: () => gnu(touch()),
  mktemp,
  gmktemp: () => gnu(mktemp()),
  mkfifo: () => specialFile(({ operands }) => operands.map((path) => write(path))),
  mknod: () => specialFile(({ operands }) => operands.slice(0, 1).map((path) => write(path))),
};
