// cpio and 7-Zip.
import type { Value } from "../../types.js";
import { computed, dropPrefix, knownPrefix, textOf } from "../../values/value.js";
import { read, remove, UNKNOWN, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Delivery, Program } from "../description.js";
import { followedBy, HERE } from "../files/common.js";

/** The switches of 7z that are described: `-y`, `-mx=9`, `-tzip`, `-oout`, `-x!*.log`. */
const SEVEN_ZIP_SWITCH = /^-(y$|r-?$|ao[astu]$|b[abdst]|m|o|p|t|sdel$|slt$|sn[hl]$|so$|x(r[-0]?)?!)/;
/** A file of names, or a pattern that 7z expands itself. */
const STANDS_FOR_NAMES = /^@|[*?]/;
/** "host:path", which GNU cpio opens through a remote shell. */
const REMOTE_ARCHIVE = /^[^/]+:/;

/** The names come from its input or from the archive, and may lead anywhere. */
function cpioActions({ options }: CommandLine): Action[] {
  const archives = options.all("-F");
  if (archives.some((archive) => REMOTE_ARCHIVE.test(knownPrefix(archive)))) return [UNKNOWN];
  const reads = archives.map((path) => read(path));
  if (options.has("-o")) return [...reads, read(computed("a list of files")), ...archives.map((path) => write(path))];
  if (options.has("-t", "--to-stdout", "--only-verify-crc") && !options.has("-p")) return reads;
  if (!options.has("-i") || !options.has("--no-absolute-filenames")) return [...reads, UNKNOWN];
  return [...reads, write(options.last("-D") ?? HERE, { recursive: true })];
}

function sevenZipActions({ operands: words }: CommandLine): Action[] {
  const switches = words.filter((word) => knownPrefix(word).startsWith("-"));
  const [command, archive, ...names] = words.filter((word) => !switches.includes(word));
  const switchNamed = (name: string): Value | undefined =>
    switches.findLast((word) => knownPrefix(word).startsWith(name));
  if (!command) return [];
  const isPlain = (name: Value): boolean => !STANDS_FOR_NAMES.test(textOf(name) ?? knownPrefix(name));
  const described = switches.every((word) => SEVEN_ZIP_SWITCH.test(knownPrefix(word)));
  if (!archive || !described || ![archive, ...names].every(isPlain)) return [UNKNOWN];
  // It adds the format's ending to a name without one, and goes on from a.7z.001 to a.7z.002.
  const hasEnding = /\.[a-z0-9]*[a-z][a-z0-9]*$/i.test(textOf(archive) ?? "");
  const path = hasEnding ? archive : followedBy(archive, "*");

  switch (textOf(command)) {
    case "l":
    case "t":
      return [read(path)];
    case "d":
    case "rn":
      return [read(path), write(path)];
    case "e":
    case "x": {
      const stated = switchNamed("-o");
      const folder = stated ? dropPrefix(stated, "-o".length) : HERE;
      if (!isPlain(folder)) return [UNKNOWN];
      return switchNamed("-so") ? [read(path)] : [read(path), write(folder, { inside: true })];
    }
    case "a":
    case "u": {
      // With -r it looks for each name in every folder below the one that the name is in.
      if (switchNamed("-r")) return [UNKNOWN];
      const inputs = names.length > 0 ? names : [HERE];
      const removals = switchNamed("-sdel") ? inputs.map((name) => remove(name, { recursive: true })) : [];
      return [read(path), ...inputs.map((name) => read(name, { recursive: true })), write(path), ...removals];
    }
    default:
      return [UNKNOWN];
  }
}

function sevenZipDelivery({ operands: words }: CommandLine): Delivery | undefined {
  const [command, destination] = words.filter((word) => !knownPrefix(word).startsWith("-"));
  const stores = textOf(command) === "a" || textOf(command) === "u";
  return stores ? { destination, partial: words.some((word) => knownPrefix(word).startsWith("-x")) } : undefined;
}

const sevenZip = (): Program => ({ ownSyntax: true, does: sevenZipActions, delivers: sevenZipDelivery });

export const OTHER_ARCHIVERS: Catalogue = {
  cpio: () => ({
    flags: `-i --extract, -o --create, -p --pass-through, -t --list, -B, -c, --quiet, -v --verbose, -V --dot, -b --swap
      -f --nonmatching, -n --numeric-uid-gid, -s --swap-bytes, -S --swap-halfwords, --to-stdout, --only-verify-crc
      -A --append, --device-independent --reproducible, --ignore-devno, --renumber-inodes, -l --link, -0 --null
      --no-absolute-filenames, -L --dereference, -d --make-directories, -m --preserve-modification-time
      --no-preserve-owner, --sparse, -u --unconditional`,
    values: "--block-size, -C --io-size, -D --directory, -H --format, -R --owner, -W --warning, -I -O -F --file",
    reads: "-E --pattern-file",
    abbreviations: true,
    does: cpioActions,
  }),
  "7z": sevenZip,
  "7za": sevenZip,
  "7zz": sevenZip,
};
