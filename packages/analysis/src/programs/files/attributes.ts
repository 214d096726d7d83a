// Programs that change who owns a file, who may use it, and what else is noted about it.
import type { Value } from "../../types.js";
import { known, splits, textOf } from "../../values/value.js";
import { attributes, UNKNOWN, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Manner, Program } from "../description.js";

const OWNER_AND_MODE_FLAGS = `-c --changes, -f --silent --quiet, -v --verbose, --dereference, -h --no-dereference
  --no-preserve-root, --preserve-root, -R --recursive, -H, -L, -P`;
/** A mode that looks like an option: the "-x" of `chmod -x a`. */
const MODE_WITH_DASH = /^-[rwxXstugoa0-7][rwxXstugoa0-7,+=-]*$/;
/** The "+i" of `chattr +i a`. */
const FILE_FLAGS = /^[-+=][aAcCdDeFijmPsStTux]+$/;

function changes(files: readonly Value[], recursive: boolean): Action[] {
  return files.map((path) => attributes(path, { recursive }));
}

/** The first operand is the new mode or owner. One that splits may hold files as well. */
function changesAfterSetting({ options, operands }: CommandLine): Action[] {
  const [setting] = operands;
  const allMayBeFiles = options.has("--reference") || (setting !== undefined && splits(setting));
  return changes(allMayBeFiles ? operands : operands.slice(1), options.has("-R"));
}

/** GNU chmod takes such a mode anywhere among its words, and then all operands are files. */
function modeFirst(words: readonly Value[]): readonly Value[] {
  const end = words.findIndex((word) => textOf(word) === "--");
  const isMode = (word: Value, at: number): boolean => (end < 0 || at < end) && MODE_WITH_DASH.test(textOf(word) ?? "");
  const mode = textOf(words.find(isMode));
  return mode === undefined ? words : [known(`a${mode}`), ...words.filter((word, at) => !isMode(word, at))];
}

function manner({ options }: CommandLine): Manner {
  return { ignoresInput: true, silent: !options.has("-v", "-c") };
}

const chown = (): Program => ({
  flags: OWNER_AND_MODE_FLAGS,
  values: "--from, --reference",
  // It follows links out of the folder.
  unknownWith: "-L",
  abbreviations: true,
  bsd: { flags: "-f, -h, -n, -v, -x, -R, -H, -L, -P", values: "" },
  does: changesAfterSetting,
  manner,
});

function changesExtended({ options, operands }: CommandLine): Action[] {
  if (!options.has("-w", "-d", "-c")) return [];
  if (operands.some(splits)) return changes(operands, options.has("-r"));
  const wordsBeforeFiles = options.has("-w") ? 2 : options.has("-d") ? 1 : 0;
  return changes(operands.slice(wordsBeforeFiles), options.has("-r"));
}

function changesAccessLists({ options, operands }: CommandLine): Action[] {
  if (options.has("--test")) return [];
  const namesFromInput = operands.some((path) => textOf(path) === "-");
  return namesFromInput ? [UNKNOWN] : changes(operands, options.has("-R"));
}

export const ATTRIBUTES: Catalogue = {
  chmod: () => ({
    flags: OWNER_AND_MODE_FLAGS,
    values: "--reference",
    unknownWith: "-L",
    abbreviations: true,
    respell: modeFirst,
    bsd: {
      flags: "-f, -h, -v, -R, -H, -L, -P, -C, -E, -N",
      values: "",
      // These act on access lists, and no mode stands before the files.
      unknownWith: "-L, -C, -E, -N",
    },
    does: changesAfterSetting,
    manner,
  }),
  chown,
  chgrp: chown,
  chflags: () => ({ flags: "-f, -h, -v, -x, -R, -H, -L, -P", unknownWith: "-L", does: changesAfterSetting, manner }),
  chattr: () => ({
    flags: "-R, -V, -f",
    values: "-v, -p",
    respell: (words) => words.filter((word) => !FILE_FLAGS.test(textOf(word) ?? "")),
    does: ({ options, operands }) => changes(operands, options.has("-R")),
    manner: { ignoresInput: true },
  }),
  xattr: () => ({ flags: "-c, -d, -l, -p, -r, -s, -v, -w, -x", does: changesExtended, manner: { ignoresInput: true } }),
  setfattr: () => ({
    flags: "-h --no-dereference, --raw",
    values: "-n --name, -v --value, -x --remove",
    does: ({ operands }) => changes(operands, false),
    manner: { ignoresInput: true },
  }),
  setfacl: () => ({
    flags: `-b --remove-all, -k --remove-default, -n --no-mask, --mask, -d --default, -R --recursive, -L --logical
      -P --physical, --test`,
    values: "-m --modify, -x --remove, --set",
    reads: "-M --modify-file, -X --remove-file, --set-file, --restore",
    unknownWith: "--restore, -L",
    abbreviations: true,
    does: changesAccessLists,
  }),
};
