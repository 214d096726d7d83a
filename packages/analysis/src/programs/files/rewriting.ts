// Programs that fill, cut up or edit files as a whole.
import type { Value } from "../../types.js";
import { dropPrefix, known, knownPrefix, splits, textOf } from "../../values/value.js";
import { read, remove, start, UNKNOWN, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program } from "../description.js";
import { followedBy, gnu, HERE, joinPath } from "./common.js";

/** The operands of dd that name no file: `bs=1M`. */
const DD_SETTING = /^([ioc]?bs|conv|count|[io]flag|[io]?seek|skip|status|fillchar|speed)=/;

/** To dd, "-" is a file like any other. */
function ddPath(operand: Value): Value {
  const path = dropPrefix(operand, "if=".length);
  return textOf(path) === "-" ? joinPath(HERE, path) : path;
}

function ddOperand(operand: Value): Action[] {
  const text = knownPrefix(operand);
  if (text.startsWith("if=")) return [read(ddPath(operand))];
  if (text.startsWith("of=")) return [write(ddPath(operand))];
  return DD_SETTING.test(text) || text === "--help" || text === "--version" ? [] : [UNKNOWN];
}

function writesOperands({ operands }: CommandLine): Action[] {
  return operands.map((path) => write(path));
}

function splitsFile({ options, operands }: CommandLine): Action[] {
  const [input, prefix = known("x")] = operands;
  const reads = input ? [read(input)] : [];
  const filter = options.last("--filter");
  if (filter) return [...reads, ...start({ command: filter, repeats: true, noInput: true, environment: "unknown" })];
  // In `split $ARGS`, the prefix may be among the words.
  const hidesPrefix = input !== undefined && splits(input) && operands.length === 1;
  return [...reads, write(followedBy(prefix, "*")), ...(hidesPrefix ? [write(followedBy(input, "*"))] : [])];
}

function splitsByContext({ options, operands }: CommandLine): Action[] {
  const suffix = options.last("-b");
  const staysInName = suffix === undefined || textOf(suffix)?.includes("/") === false;
  const pieces = followedBy(options.last("-f") ?? known("xx"), "*");
  // After an error it removes its pieces, and so whatever had their names.
  return [
    ...operands.slice(0, 1).map((path) => read(path)),
    ...(staysInName ? [write(pieces), remove(pieces)] : [UNKNOWN]),
  ];
}

/** GNU patch refuses a name that leads out of the directory. That of macOS follows it. */
function patches({ options, operands, bsd }: CommandLine): Action[] {
  const [target, patchFile] = operands;
  const reach = { inside: target === undefined };
  const path = target ?? HERE;
  const reads = [...(patchFile ? [read(patchFile)] : []), read(path, reach)];
  if (options.has("--dry-run")) return reads;
  if (bsd && !target) return [...reads, UNKNOWN];
  const output = options.last("-o");
  // The backup and the rejected hunks lie beside what it writes: a.orig, a.rej.
  const beside = [target, output].flatMap((file) => (file ? [write(followedBy(file, "?*"))] : []));
  if (output && target) return [...reads, ...beside];
  return [...reads, write(path, reach), remove(path, reach), ...beside];
}

/** Its options hold from where they stand, so only a line that has them all in front is understood. */
function convertsLineEnds({ words, options, operands }: CommandLine): Action[] {
  const firstOperand = words.findIndex((word) => operands.includes(word));
  const comesLate = firstOperand >= 0 && options.options.some(({ index }) => index > firstOperand);
  if (comesLate) return [UNKNOWN];
  const reads = operands.map((path) => read(path));
  if (!options.has("-n")) return options.has("-i") ? reads : [...reads, ...operands.map((path) => write(path))];
  // The operands after -n come in pairs of old and new.
  return operands.some(splits) ? [UNKNOWN] : operands.map((path, at) => (at % 2 === 0 ? read(path) : write(path)));
}

const split = (): Program => ({
  flags: "-d, -x, -e --elide-empty-files, -u --unbuffered, --verbose",
  values: `-a --suffix-length, --additional-suffix, -b --bytes, -C --line-bytes, --filter, -l --lines, -n --number
    -t --separator`,
  optionalValues: "--numeric-suffixes, --hex-suffixes",
  numbers: true,
  abbreviations: true,
  bsd: { flags: "-c, -d", values: "-a, -b, -l, -n, -p", optionalValues: "" },
  does: splitsFile,
});

const dos2unix = (): Program => ({
  flags: `-allow-chown, -no-allow-chown, -ascii, -iso, -1252, -437, -850, -860, -863, -865, -7, -b -keep-bom, -f -force
    -k -keepdate, -l -newline, -m -add-bom, -n -newfile, -o -oldfile, -q -quiet, -r -remove-bom, -s -safe
    -u -keep-utf16, -ul -assume-utf16le, -ub -assume-utf16be, -v -verbose, -F -follow-symlink, -R -replace-symlink
    -S -skip-symlink, -i -info`,
  values: "-c -convmode",
  // It takes back -n.
  unknownWith: "-o",
  oneDash: true,
  does: convertsLineEnds,
});

export const REWRITING: Catalogue = {
  dd: () => ({ ownSyntax: true, does: ({ operands }) => operands.flatMap(ddOperand) }),
  truncate: () => ({
    flags: "-c --no-create, -o --io-blocks",
    values: "-r --reference, -s --size",
    abbreviations: true,
    does: writesOperands,
    manner: { ignoresInput: true, silent: true },
  }),
  fallocate: () => ({
    flags: `-c --collapse-range, -d --dig-holes, -i --insert-range, -n --keep-size, -p --punch-hole, -z --zero-range
      -x --posix, -v --verbose`,
    values: "-l --length, -o --offset",
    does: writesOperands,
    manner: { ignoresInput: true },
  }),
  split,
  gsplit: () => gnu(split()),
  csplit: () => ({
    flags: "-k --keep-files, --suppress-matched, -s -q --quiet --silent, -z --elide-empty-files",
    values: "-b --suffix-format, -f --prefix, -n --digits",
    abbreviations: true,
    does: splitsByContext,
  }),
  patch: () => ({
    flags: `-l --ignore-whitespace, -c --context, -e --ed, -n --normal, -u --unified, -N --forward, -R --reverse
      -E --remove-empty-files, -Z --set-utc, -T --set-time, -b --backup, --backup-if-mismatch, --no-backup-if-mismatch
      -t --batch, -f --force, -s --quiet --silent, --verbose, --dry-run, --posix, --binary`,
    values: `-p --strip, -F --fuzz, -D --ifdef, --quoting-style, -V --version-control, -B --prefix, -Y --basename-prefix
      -z --suffix, -g --get, -d --directory, --reject-format, --read-only`,
    optionalValues: "--merge",
    reads: "-i --input",
    writes: "-o --output, -r --reject-file",
    unknownWith: "-e, -B, -Y, -g",
    unknownWithVariables: ["PATCH_GET"],
    abbreviations: true,
    first: ({ options }) => options.all("-d").map((path) => ({ do: "enter", path })),
    does: patches,
  }),
  sponge: () => ({
    flags: "-a",
    does: (line) => [
      ...(line.options.has("-a") ? line.operands.map((path) => read(path)) : []),
      ...writesOperands(line),
    ],
  }),
  dos2unix,
  unix2dos: dos2unix,
  // One program of this name runs Perl code, and the other edits names in ways that may move a file anywhere.
  rename: () => ({ ownSyntax: true, does: [UNKNOWN] }),
};
