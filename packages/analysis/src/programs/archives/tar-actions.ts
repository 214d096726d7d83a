// What a tar command does. It is taken to keep what it extracts inside its directory, as it does without -P.
import type { Value } from "../../types.js";
import { computed, dropPrefix, knownPrefix, textOf } from "../../values/value.js";
import { attributes, NETWORK, read, remove, start, UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Delivery } from "../description.js";
import { followedBy, HERE } from "../files/common.js";

/** A program for -I that only filters: "zstd -19 -T0". */
const PLAIN_COMPRESSOR = /^(gzip|pigz|p?bzip2|lbzip2|xz|pixz|p?zstd|zstdmt|unzstd|lz4|brotli)( -[-\w=]+)*$/;
/** "host:path", which GNU tar opens through a remote shell. */
const REMOTE_ARCHIVE = /^[^/]+:/;
const INSIDE = { inside: true };

function isBsdtar({ program, bsd }: CommandLine): boolean {
  return program === "bsdtar" || (program === "tar" && bsd);
}

/** A name to store or extract, or the folder of a -C. */
interface Item {
  readonly path: Value;
  readonly enters: boolean;
  readonly index: number;
}

/** Each -C holds for the names after it, so their order matters. */
function itemsInOrder({ words, options, operands }: CommandLine): Item[] {
  const items: Item[] = [];
  for (const { name, value, index } of options.options) {
    if (!value) continue;
    if (name === "--directory") items.push({ path: value, enters: true, index });
    if (name === "--add-file") items.push({ path: value, enters: false, index });
    if (name === "--files-from") items.push({ path: computed("a list of files", value), enters: false, index });
  }
  let index = -1;
  for (const path of operands) {
    index = words.indexOf(path, index + 1);
    items.push({ path, enters: false, index });
  }
  return items.sort((one, other) => one.index - other.index);
}

/** The actions, once in each directory that has names after it, and in the last. */
function inEachDirectory(line: CommandLine, here: readonly Action[]): Action[] {
  const actions: Action[] = [];
  let hasNames = false;
  for (const { path, enters } of itemsInOrder(line)) {
    if (enters) actions.push(...(hasNames ? here : []), { do: "enter", path });
    hasNames = !enters;
  }
  return [...actions, ...here];
}

function archiveActions(line: CommandLine): Action[] {
  const { options } = line;
  const allAreLocal = isBsdtar(line) || options.has("--force-local");
  const changes = options.has("--append", "--update", "--delete", "--concatenate");
  return options.all("--file").flatMap((archive) => {
    if (textOf(archive) === "-") return [];
    if (!allAreLocal && REMOTE_ARCHIVE.test(knownPrefix(archive))) return [NETWORK, UNKNOWN];
    if (!options.has("--create")) return changes ? [read(archive), write(archive)] : [read(archive)];
    return [write(options.has("--backup", "--suffix") ? followedBy(archive, "*") : archive)];
  });
}

function startedCommands({ options }: CommandLine): Action[] {
  const filters = options.all("--use-compress-program").filter((text) => !PLAIN_COMPRESSOR.test(textOf(text) ?? ""));
  return [...filters, ...options.all("--to-command")].flatMap((command) => [
    ...start({ command, noInput: true, repeats: true, prints: true }),
    UNKNOWN,
  ]);
}

function stores(line: CommandLine): Action[] {
  const { options } = line;
  const reach = { recursive: true };
  return itemsInOrder(line).flatMap(({ path: name, enters }): Action[] => {
    if (enters) return [{ do: "enter", path: name }];
    // To bsdtar, `@other.tar` is the contents of that archive.
    if (isBsdtar(line) && knownPrefix(name).startsWith("@")) return [read(dropPrefix(name, 1))];
    return options.has("--remove-files") ? [read(name, reach), remove(name, reach)] : [read(name, reach)];
  });
}

function extracts(line: CommandLine): Action[] {
  const { options } = line;
  if (options.has("--to-stdout")) return [];
  // A list of files may hold a -C of its own.
  if (options.has("--absolute-names", "--transform", "--files-from")) return [UNKNOWN];
  const removes = options.has("--recursive-unlink", "--unlink-first", "--incremental", "--listed-incremental");
  const here = [
    write(HERE, INSIDE),
    // The member "./" sets the folder's own mode and time.
    attributes(HERE),
    ...(removes || options.has("--backup", "--suffix") ? [remove(HERE, INSIDE)] : []),
    ...options.all("--one-top-level").map((folder) => write(folder, { recursive: true })),
  ];
  return inEachDirectory(line, here);
}

function memberActions(line: CommandLine): Action[] {
  const { options } = line;
  if (options.has("--create", "--append", "--update", "--concatenate")) return stores(line);
  if (options.has("--extract")) return extracts(line);
  if (options.has("--compare")) return options.has("-P") ? [UNKNOWN] : inEachDirectory(line, [read(HERE, INSIDE)]);
  return options.has("--list", "--delete", "--test-label") ? [] : [UNKNOWN];
}

export function tarActions(line: CommandLine): Action[] {
  const snapshots = line.options.all("--listed-incremental").map((path) => read(path));
  return [...archiveActions(line), ...snapshots, ...startedCommands(line), ...memberActions(line)];
}

export function tarDelivery({ options }: CommandLine): Delivery | undefined {
  if (!options.has("--create", "--append", "--update")) return undefined;
  const archive = options.last("--file");
  const isLocal = archive !== undefined && textOf(archive) !== "-" && !REMOTE_ARCHIVE.test(knownPrefix(archive));
  const partial = options.options.some(({ name }) => name.startsWith("--exclude"));
  return { destination: isLocal ? archive : undefined, partial };
}
