// The commands that make, move or remove a whole checkout.
import type { Value } from "../../types.js";
import { computed, concat, known, textOf } from "../../values/value.js";
import { NETWORK, remove, start, UNKNOWN, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine } from "../description.js";
import { shellCommand } from "./aliases.js";
import { byVerb, command, commandFollows, nothing } from "./command.js";
import { reaches, TRANSPORT } from "./exchange.js";
import { changesCheckout, HERE, pathFrom, placesOf, records } from "./places.js";
import { isHarmless } from "./settings.js";

/** What a clone leaves off the end of its source: `/`, `/.git`, `.git`, `.bundle`. */
const SOURCE_ENDING = /(?:\/?\.git|\.bundle)?\/?$/;

/** Git starts such a program itself, with no shell. */
const PLAIN_NAME = /^[\w./-]+$/;

/** The folder that a clone gets when none is named: "app" for `host:team/app.git`. */
export function cloneName(source: Value | undefined, bare = false): Value | undefined {
  const names = textOf(source)?.split(/[:/]/).filter(Boolean);
  const name = names?.slice(-2).join("/").replace(SOURCE_ENDING, "").split("/").at(-1);
  return name === undefined ? undefined : known(bare ? `${name}.git` : name);
}

/** A clone whose folder is not known is still in the directory. */
export function writesClone(folder: Value | undefined): Action {
  return folder ? write(folder, { recursive: true }) : write(HERE, { inside: true });
}

function separateRecords({ options }: CommandLine): Action[] {
  return options.all("--separate-git-dir").map((folder) => write(folder, { recursive: true }));
}

function cloneFolder({ options, operands: [source, folder] }: CommandLine): Value | undefined {
  return folder ?? cloneName(source, options.has("--bare", "--mirror"));
}

function clones(line: CommandLine): Action[] {
  const actions = [reaches(line.operands[0]), writesClone(cloneFolder(line)), ...separateRecords(line)];
  return line.options.all("--config").every(isHarmless) ? actions : [...actions, UNKNOWN];
}

function initializes(line: CommandLine): Action[] {
  const [folder] = line.operands;
  if (placesOf(line).gitDirectory) return folder ? [UNKNOWN] : [...records(line), ...separateRecords(line)];
  if (line.options.has("--bare") || line.parent?.options.has("--bare"))
    return [write(folder ?? HERE, { recursive: true })];
  const made: Action[] = folder ? [{ do: "make", path: folder, kind: "directory" }] : [];
  const own = write(pathFrom(folder ?? HERE, known(".git")), { recursive: true, internal: true });
  return [...made, own, ...separateRecords(line)];
}

/** `git init` also succeeds in a checkout that exists, so an unknown folder may still be anybody's. */
function initFolder(line: CommandLine): Value | undefined {
  const { directory, gitDirectory } = placesOf(line);
  const folder = pathFrom(directory, line.operands[0] ?? HERE);
  return folder.known && !gitDirectory ? folder : undefined;
}

function fromDirectory(line: CommandLine, folder: Value | undefined): Value | undefined {
  return folder && pathFrom(placesOf(line).directory, folder);
}

/** A worktree may be named by its last name alone, wherever it is. */
function removesWorktree(line: CommandLine): Action[] {
  const [, name] = line.operands;
  if (!name) return [];
  const mayBeElsewhere = name.known && !name.text.includes("/") && name.text !== ".";
  const elsewhere = mayBeElsewhere ? [concat(computed("the folder of a worktree", name), known(`/${name.text}`))] : [];
  return [...records(line), ...[name, ...elsewhere].map((path) => remove(path, { recursive: true }))];
}

function writesTrees(folders: readonly Value[]): Action[] {
  return folders.map((folder) => write(folder, { recursive: true }));
}

function runsInEachSubmodule(line: CommandLine): Action[] {
  const [, script, ...rest] = line.operands;
  if (!script) return [];
  const isPlainName = script.known && PLAIN_NAME.test(script.text);
  return start({
    command: isPlainName ? [script, ...rest] : shellCommand(script, rest),
    directory: computed("the folder of a submodule", placesOf(line).directory),
    repeats: true,
    prints: true,
  });
}

export const CHECKOUTS: Catalogue = {
  clone: () =>
    command({
      flags: `-v --verbose, -q --quiet, --progress, --reject-shallow, -n --no-checkout, --checkout, --bare, --mirror
        -l --local, --hardlinks, -s --shared, --dissociate, --single-branch, --tags, --shallow-submodules
        --also-filter-submodules, --remote-submodules, --sparse, ${TRANSPORT}`,
      values: `-j --jobs, --template, --reference, --reference-if-able, -o --origin, -b --branch, --revision
        -u --upload-pack, --depth, --shallow-since, --shallow-exclude, --separate-git-dir, --ref-format, -c --config
        --server-option, --filter, --bundle-uri`,
      optionalValues: "--recursive --recurse-submodules",
      unknownWith: "--upload-pack, --template",
      does: clones,
      makesCheckout: (line) => fromDirectory(line, cloneFolder(line)),
    }),
  init: () =>
    command({
      flags: "--bare, -q --quiet",
      values: "--template, --separate-git-dir, -b --initial-branch, --object-format, --ref-format",
      optionalValues: "--shared",
      unknownWith: "--template",
      does: initializes,
      makesCheckout: initFolder,
    }),
  worktree: () =>
    command({
      flags: `-f --force, --orphan, -d --detach, --checkout, --lock, -q --quiet, --track, --guess-remote
        --relative-paths, --porcelain, -v --verbose, -z, -n --dry-run`,
      values: "-b, -B, --reason, --expire",
      does: byVerb({
        list: nothing,
        "prune lock unlock": records,
        add: (line) => [...records(line), ...writesTrees(line.operands.slice(1, 2))],
        move: (line) => [...removesWorktree(line), ...writesTrees(line.operands.slice(2))],
        remove: removesWorktree,
      }),
      makesCheckout: (line) => (textOf(line.operands[0]) === "add" ? fromDirectory(line, line.operands[1]) : undefined),
    }),
  submodule: () =>
    command({
      flags: `-q --quiet, --cached, --recursive, -f --force, --all, -i --init, --remote, -N --no-fetch, --checkout
        -m --merge, -r --rebase, --recommend-shallow, --single-branch, --dissociate, --progress, -d --default, --files`,
      values: "-b --branch, --name, --reference, --ref-format, --depth, --filter, -j --jobs, -n --summary-limit",
      respell: commandFollows("foreach"),
      does: byVerb({
        "": nothing,
        "status summary": nothing,
        "init sync": records,
        "add update": (line) => [NETWORK, ...changesCheckout(line)],
        "deinit set-branch set-url absorbgitdirs": changesCheckout,
        foreach: runsInEachSubmodule,
      }),
    }),
};
