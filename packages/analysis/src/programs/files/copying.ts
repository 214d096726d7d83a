// Programs that give files a second place: cp, mv, ln, install.
import type { Value } from "../../types.js";
import { splits, textOf } from "../../values/value.js";
import { read, remove, UNKNOWN, write, type Action, type Copy } from "../actions.js";
import { mayHoldOptions } from "../command-line.js";
import type { Catalogue, CommandLine, Delivery, Program } from "../description.js";
import { followedBy, gnu, HERE, joinPath, landingIn, namesFolder, quietUnlessVerbose } from "./common.js";

type Transfer = Pick<Copy, "sources" | "destination" | "into">;

const TARGET_AND_SUFFIX = "-t --target-directory, -S --suffix";

function transferOf({ options, operands }: CommandLine): Transfer | undefined {
  const folder = options.last("--target-directory");
  if (folder) return operands.length > 0 ? { sources: operands, destination: folder, into: true } : undefined;
  const destination = operands.at(-1);
  if (!destination || operands.length < 2) return undefined;
  const into = options.has("--no-target-directory") ? false : undefined;
  return { sources: operands.slice(0, -1), destination, into };
}

/** Without two operands it fails, unless one word turns out to be several: `cp $BOTH`. */
function withoutTransfer({ operands }: CommandLine): Action[] {
  return operands.some(splits) ? [UNKNOWN] : [];
}

/** Each path at which a source may arrive. */
function arrivals({ sources, destination, into }: Transfer): Value[] {
  if (into === false) return [destination];
  const inside = sources.map((source) => landingIn(destination, source));
  const isFolder = into === true || sources.length > 1 || namesFolder(destination);
  return isFolder ? inside : [destination, ...inside];
}

/** What was in the way gets a longer name: `b~`, `b.~1~`. */
function backups({ options }: CommandLine, transfer: Transfer, recursive: boolean): Action[] {
  if (!options.has("-b", "--backup", "--suffix")) return [];
  return arrivals(transfer).map((path) => write(followedBy(path, "*"), { recursive }));
}

function links(transfer: Transfer): Action[] {
  return arrivals(transfer).map((path) => ({ do: "link", path }));
}

/** In `mv a *`, all matches but the last are sources too. */
function hiddenSources({ destination, into }: Transfer): Value[] {
  return into === undefined && splits(destination) ? [destination] : [];
}

/** `cp $FLAGS a b` looks like two sources and a folder, but may write b itself. */
function writesDestination({ sources, destination, into }: Transfer): Action[] {
  const mayBeOneSource = sources.length > 1 && sources.filter((source) => !mayHoldOptions(source)).length <= 1;
  return into === undefined && mayBeOneSource ? [write(destination, { recursive: true })] : [];
}

function mayKeepOld({ options }: CommandLine): boolean {
  return options.has("-n", "-i", "-u", "--update");
}

function copies(line: CommandLine): Action[] {
  const { options } = line;
  const transfer = transferOf(line);
  if (!transfer) return withoutTransfer(line);
  const { sources, destination } = transfer;
  const recursive = options.has("-r", "-a");
  const onlyLinks = options.has("-l", "-s");
  const reads = (paths: readonly Value[]): Action[] => paths.map((path) => read(path, { recursive }));
  // The copy of `cp --parents a/b c` is c/a/b, and macOS copies what is in a folder that is written `a/`.
  const copiesContents = line.bsd && recursive && sources.some(namesFolder);
  if (options.has("--parents") || copiesContents || (onlyLinks && recursive)) {
    const linked: Action[] = onlyLinks ? [{ do: "link", path: destination, inside: true }] : [];
    // That of `cp --parents ../a c` lies outside c, and so does its backup.
    const mayLeave = (source: Value): boolean => textOf(source)?.includes("..") ?? true;
    const leaving = options.has("--parents") ? sources.filter(mayLeave) : [];
    const places = [destination, ...leaving.map((source) => followedBy(joinPath(destination, source), "*"))];
    return [...reads(sources), ...places.map((path) => write(path, { recursive: true })), ...linked];
  }
  const kept = [...backups(line, transfer, recursive), ...writesDestination(transfer)];
  if (onlyLinks) return [...kept, ...links(transfer)];
  const inexact = mayKeepOld(line) || options.has("--attributes-only");
  return [...reads(hiddenSources(transfer)), ...kept, { do: "copy", ...transfer, recursive, inexact }];
}

function moves(line: CommandLine): Action[] {
  const transfer = transferOf(line);
  if (!transfer) return withoutTransfer(line);
  if (line.options.has("--exchange")) {
    const swapped = [...transfer.sources, ...arrivals(transfer)];
    return swapped.flatMap((path) => [write(path, { recursive: true }), remove(path, { inside: true })]);
  }
  const kept = backups(line, transfer, true);
  // A folder that becomes a backup takes its files along.
  const displaced = kept.length > 0 ? arrivals({ ...transfer, into: transfer.into ?? true }) : [];
  return [
    ...hiddenSources(transfer).map((path) => remove(path, { recursive: true })),
    ...kept,
    ...writesDestination(transfer),
    ...displaced.map((path) => remove(path, { inside: true })),
    { do: "copy", ...transfer, recursive: true, moves: true, inexact: mayKeepOld(line) },
  ];
}

function makesLinks(line: CommandLine): Action[] {
  const transfer = transferOf(line);
  if (transfer) return [...backups(line, transfer, false), ...writesDestination(transfer), ...links(transfer)];
  // `ln -s ../a` makes ./a.
  const here = { sources: line.operands, destination: HERE, into: true };
  return [...withoutTransfer(line), ...backups(line, here, false), ...links(here)];
}

function installs(line: CommandLine): Action[] {
  const { options, operands } = line;
  if (options.has("-d")) return operands.map((path) => ({ do: "make", path, kind: "directory" }));
  const transfer = transferOf(line);
  if (!transfer) return withoutTransfer(line);
  return [
    ...backups(line, transfer, false),
    ...writesDestination(transfer),
    { do: "copy", ...transfer, inexact: options.has("-s") },
  ];
}

function delivery(line: CommandLine): Delivery | undefined {
  const destination = transferOf(line)?.destination;
  return destination && { destination: textOf(destination) === "-" ? undefined : destination };
}

const cp = (): Program => ({
  flags: `-a --archive, --attributes-only, -b, --copy-contents, -d, --debug, -f --force, -i --interactive, -H
    -L --dereference, -P --no-dereference, --keep-directory-symlink, -l --link, -n --no-clobber, -p, --parents
    -R -r --recursive, --remove-destination, --strip-trailing-slashes, -s --symbolic-link, -T --no-target-directory
    -u, -v --verbose, -x --one-file-system, -Z`,
  values: `${TARGET_AND_SUFFIX}, --no-preserve, --sparse`,
  optionalValues: "--backup, --preserve, --reflink, --update, --context",
  abbreviations: true,
  bsd: {
    flags: "-a, -c, -f, -H, -i, -L, -l, -N, -n, -P, -p, -R -r, -S, -s, -v, -X, -x",
    values: "",
    optionalValues: "",
  },
  does: copies,
  delivers: delivery,
  manner: quietUnlessVerbose,
});

const mv = (): Program => ({
  flags: `-b, --debug, --exchange, -f --force, -i --interactive, -n --no-clobber, --no-copy, --strip-trailing-slashes
    -T --no-target-directory, -u, -v --verbose, -Z --context`,
  values: TARGET_AND_SUFFIX,
  optionalValues: "--backup, --update",
  abbreviations: true,
  bsd: { flags: "-f, -h, -i, -n, -v", values: "", optionalValues: "" },
  does: moves,
  manner: quietUnlessVerbose,
});

const ln = (): Program => ({
  flags: `-b, -d -F --directory, -f --force, -i --interactive, -L --logical, -n --no-dereference, -P --physical
    -r --relative, -s --symbolic, -T --no-target-directory, -v --verbose`,
  values: TARGET_AND_SUFFIX,
  optionalValues: "--backup",
  abbreviations: true,
  bsd: { flags: "-F, -f, -h -n, -i, -L, -P, -s, -v, -w", values: "", optionalValues: "" },
  does: makesLinks,
  manner: quietUnlessVerbose,
});

const install = (): Program => ({
  flags: `-b, -c, -C --compare, -d --directory, -D, --debug, -p --preserve-timestamps, -s --strip
    -T --no-target-directory, -v --verbose, --preserve-context, -Z`,
  values: `${TARGET_AND_SUFFIX}, -g --group, -m --mode, -o --owner, --strip-program`,
  optionalValues: "--backup, --context",
  unknownWith: "--strip-program",
  abbreviations: true,
  bsd: { flags: "-b, -C, -c, -d, -p, -S, -s, -U, -v", values: "-B, -f, -g, -m, -o", optionalValues: "" },
  does: installs,
  manner: quietUnlessVerbose,
});

/** `ditto a b` merges the contents of a into b. With -c, b is an archive, and with -x, a is one. */
function dittoes(line: CommandLine): Action[] {
  const transfer = transferOf(line);
  if (!transfer) return withoutTransfer(line);
  const reads = transfer.sources.map((path) => read(path, { recursive: true }));
  if (textOf(transfer.destination) === "-") return reads;
  return [...reads, write(transfer.destination, { recursive: !line.options.has("-c") })];
}

export const COPYING: Catalogue = {
  cp,
  gcp: () => gnu(cp()),
  mv,
  gmv: () => gnu(mv()),
  ln,
  gln: () => gnu(ln()),
  install,
  ginstall: () => gnu(install()),
  link: () => ({
    does: ({ operands }) => operands.slice(-1).map((path) => ({ do: "link", path })),
    manner: quietUnlessVerbose,
  }),
  ditto: () => ({
    flags: `-v, -V, -X, -c, -x, -z, -j, -k, --keepParent, --rsrc, --norsrc, --extattr, --noextattr, --qtn, --noqtn
      --acl, --noacl, --nocache, --hfsCompression, --nohfsCompression, --preserveHFSCompression, --sequesterRsrc
      --nopreserveHFSCompression, --clone, --noclone`,
    values: "--arch, --zlibCompressionLevel",
    reads: "--bom",
    does: dittoes,
    delivers: (line) => (line.options.has("-x") ? undefined : delivery(line)),
  }),
};
