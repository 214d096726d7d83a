// Programs that take files away.
import type { Value } from "../../types.js";
import { textOf } from "../../values/value.js";
import { remove, UNKNOWN, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Program } from "../description.js";
import { gnu, quietUnlessVerbose, withEnd, withoutTrailingSlash } from "./common.js";

/** The "/c" of "a/b/c". */
const LAST_COMPONENT = /\/+[^/]*$/;
const MOST_PARENTS = 32;

function removes({ options, operands }: CommandLine): Action[] {
  const mayAsk = options.has("-i", "-I", "--interactive");
  return operands.map((path) => remove(path, { recursive: options.has("-r"), surely: !mayAsk, deletes: "all" }));
}

/** `rmdir -p a/b/c` goes on to a/b and a. */
function removesParents(folder: Value): Action[] {
  const text = textOf(withoutTrailingSlash(folder));
  if (text === undefined || text.split("/").length > MOST_PARENTS) return [UNKNOWN];
  const parent = withEnd(withoutTrailingSlash(folder), (end) => end.replace(LAST_COMPONENT, ""));
  if (!parent || !text.includes("/") || textOf(parent) === "") return [];
  return [remove(parent), ...removesParents(parent)];
}

function shreds({ options, operands }: CommandLine): Action[] {
  const files = operands.filter((path) => textOf(path) !== "-");
  const removals = options.has("-u", "--remove")
    ? files.map((path) => remove(path, { surely: true, deletes: "all" }))
    : [];
  return [...files.map((path) => write(path)), ...removals];
}

const rm = (): Program => ({
  flags: "-f --force, -i, -I, --one-file-system, --no-preserve-root, -R -r --recursive, -d --dir, -v --verbose",
  optionalValues: "--interactive, --preserve-root",
  abbreviations: true,
  bsd: { flags: "-d, -f, -I, -i, -P, -R -r, -v, -W, -x", optionalValues: "", unknownWith: "-W" },
  does: removes,
  manner: quietUnlessVerbose,
});

/** The wastebasket that the files go to is the program's own record. */
const trash = (): Program => ({
  flags: "-d --directory, -f --force, -i --interactive, -R -r --recursive, -v --verbose, -s --stopOnError, -F",
  does: ({ operands }) => operands.map((path) => remove(path, { recursive: true })),
  manner: quietUnlessVerbose,
});

export const REMOVING: Catalogue = {
  rm,
  grm: () => gnu(rm()),
  unlink: () => ({ does: removes, manner: quietUnlessVerbose }),
  rmdir: () => ({
    flags: "--ignore-fail-on-non-empty, -p --parents, -v --verbose",
    abbreviations: true,
    does: ({ options, operands }) =>
      operands.flatMap((path) => [remove(path), ...(options.has("-p") ? removesParents(path) : [])]),
    manner: quietUnlessVerbose,
  }),
  shred: () => ({
    flags: "-f --force, -u, -v --verbose, -x --exact, -z --zero",
    values: "-n --iterations, -s --size",
    optionalValues: "--remove",
    reads: "--random-source",
    abbreviations: true,
    does: shreds,
    manner: { ignoresInput: true },
  }),
  trash,
  "trash-put": trash,
};
