import type { Extent } from "../../values/notes.js";
import type { Value } from "../../types.js";
import { baseName } from "../../values/path.js";
import { concat, known, splits, textOf } from "../../values/value.js";
import { attributes, read, remove, UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Delivery, Program, Step } from "../description.js";
import { Marked } from "../text/marked.js";
import { arrives, connects, isHarmlessSshSetting, isRemote, keptName, mayBecome } from "./ends.js";
import { inFolder } from "./urls.js";

const DELETES = `--del, --delete, --delete-before, --delete-during, --delete-delay, --delete-after, --delete-excluded,
  --delete-missing-args`;
/** `ssh -p 2222 -i key -o Name=value` */
const PLAIN_SSH = /^ssh( +(-[46ACqTx]+|-[pilJo] *[^ ]+))* *$/;
const SSH_SETTING = /(?<= -o *)[^ ]+/g;
const SSH_IDENTITY = / -i *([^ ]+)/dg;
/** A filter rule that only includes, excludes or protects. Others read rules from files. */
const PLAIN_RULE = /^([-+PRHS]|include|exclude|protect|risk|hide|show)[ _,]|^:- \.gitignore$/;

function deletes({ options }: CommandLine): boolean {
  return options.options.some(({ name }) => name.startsWith("--del") && name !== "--delay-updates");
}

function changesNothing({ options, operands }: CommandLine): boolean {
  return options.has("-n", "--list-only") || (operands.length < 2 && !operands.some(splits));
}

function remoteShell(command: Value): Action[] {
  const marked = new Marked(command);
  const settings = marked.text.match(SSH_SETTING) ?? [];
  if (!PLAIN_SSH.test(marked.text) || !settings.every(isHarmlessSshSetting)) return [UNKNOWN];
  return [...marked.text.matchAll(SSH_IDENTITY)].map(({ indices }) => {
    const [from = 0, to] = indices?.[1] ?? [];
    return marked.text[from] === "~" ? UNKNOWN : read(marked.slice(from, to));
  });
}

/** A source whose last name is not known may go into a folder of its own, and leave the rest of the destination alone. */
function extentOf(line: CommandLine, source: Value): Extent | undefined {
  const { options } = line;
  if (!deletes(line) || options.has("-R", "--files-from", "-b") || baseName(source) === undefined) return undefined;
  const isFiltered = options.has("--exclude", "--exclude-from", "-f", "-F", "-C");
  return isFiltered && !options.has("--delete-excluded") ? "most" : "all";
}

function receives(line: CommandLine, sources: readonly Value[], destination: Value, recursive: boolean): Action[] {
  // These keep more of a source's path than its last name, or put other files beside it.
  const anywhere = line.options.has("-R", "--files-from", "-b");
  const actions = arrives(anywhere ? [known(".")] : sources, destination, recursive);
  if (!mayBecome(sources, destination)) actions.push({ do: "make", path: destination, kind: "directory" });
  for (const source of sources) {
    const name = anywhere ? undefined : keptName(source);
    if (!name) actions.push(attributes(destination));
    if (deletes(line) || line.options.has("--force"))
      actions.push(
        remove(name ? inFolder(destination, name) : destination, { inside: true, deletes: extentOf(line, source) }),
      );
  }
  const suffix = line.options.last("--suffix") ?? known("~");
  if (line.options.has("-b") && mayBecome(sources, destination)) actions.push(write(concat(destination, suffix)));
  return actions;
}

function copies(line: CommandLine): Action[] {
  const { options, operands } = line;
  const actions = [...connects(operands), ...options.all("-e").flatMap(remoteShell)];
  if (!options.all("-f").every((rule) => PLAIN_RULE.test(textOf(rule) ?? ""))) actions.push(UNKNOWN);
  const destination = operands.at(-1);
  if (!destination) return actions;
  const sources = splits(destination) ? operands : operands.slice(0, -1);
  const recursive = options.has("-a", "-r", "-d", "--files-from");
  const reach = recursive ? { recursive } : undefined;
  const local = sources.filter((source) => !isRemote(source));
  if (!changesNothing(line) || options.has("-c")) actions.push(...local.map((source) => read(source, reach)));
  if (changesNothing(line)) return actions;
  if (!isRemote(destination)) actions.push(...receives(line, sources, destination, recursive));
  if (options.has("--remove-source-files")) actions.push(...local.map((source) => remove(source, reach)));
  return actions;
}

/** A folder from which everything that another lacks is deleted. */
export interface Mirror {
  readonly source: Value;
  readonly destination: Value;
  /** Patterns of the names and paths that are spared. */
  readonly excludes: readonly Value[];
}

/** With these, what is deleted depends on more than the two folders, or is kept somewhere. */
const LIMITS_DELETION = `--filter --include --exclude-from --include-from --files-from --cvs-exclude -F --relative
  --backup --backup-dir --max-delete --delete-missing-args`;

/** What `--delete` mirrors, where that is one folder of this machine. */
export function mirrorsOf(line: CommandLine): Mirror | undefined {
  const { program, options, operands } = line;
  const [source, target, another] = operands;
  if (program !== "rsync" || !source || !target || another || operands.some(isRemote) || operands.some(splits))
    return undefined;
  if (!deletes(line) || changesNothing(line) || !options.has("-a", "-r")) return undefined;
  if (options.has(...LIMITS_DELETION.split(/\s+/))) return undefined;
  const name = keptName(source);
  const excludes = options.has("--delete-excluded") ? [] : options.all("--exclude");
  return { source, destination: name ? inFolder(target, name) : target, excludes };
}

function stepOfCopy(line: CommandLine): Step | undefined {
  const destination = line.operands.at(-1);
  return destination && isRemote(destination) && !changesNothing(line) ? "mutation" : undefined;
}

function delivery(line: CommandLine): Delivery | undefined {
  const destination = line.operands.at(-1);
  if (!destination || changesNothing(line)) return undefined;
  const partial = line.options.has("--exclude", "--exclude-from", "--files-from", "-f", "-F", "-C");
  return { destination: isRemote(destination) ? undefined : destination, partial };
}

export function rsync(): Program {
  return {
    flags: `${DELETES}, -v --verbose, -q --quiet, --no-motd, -c --checksum, -a --archive, -r --recursive, -R --relative,
      --no-implied-dirs, -b --backup, -u --update, --inplace, --append, --append-verify, -d --dirs, --mkpath, -l --links,
      -L --copy-links, --copy-unsafe-links, --safe-links, --munge-links, -k --copy-dirlinks, -K --keep-dirlinks,
      -H --hard-links, -p --perms, -E --executability, -A --acls, -X --xattrs, -o --owner, -g --group, --devices,
      --copy-devices, --write-devices, --specials, -D, -t --times, -U --atimes, --open-noatime, -N --crtimes,
      -O --omit-dir-times, -J --omit-link-times, --super, --fake-super, -S --sparse, --preallocate, -n --dry-run,
      -W --whole-file, -x --one-file-system, --existing, --ignore-existing, --remove-source-files,
      --ignore-missing-args, --ignore-errors, --force, --partial, --delay-updates, -m --prune-empty-dirs, --numeric-ids,
      -I --ignore-times, --size-only, -y --fuzzy, -z --compress, -C --cvs-exclude, -F, -0 --from0, --old-args,
      -s --protect-args --secluded-args, --trust-sender, --blocking-io, --stats, -8 --8-bit-output, -h --human-readable,
      --progress, -P, -i --itemize-changes, --list-only, --fsync, -4 --ipv4, -6 --ipv6, -V --version, --no-p, --no-o,
      --no-g, --no-t, --no-i-r --no-inc-recursive`,
    values: `--info, --debug, --stderr, --backup-dir, --suffix, --chmod, --checksum-choice, -B --block-size, -e --rsh,
      --rsync-path, --max-delete, --max-size, --min-size, --max-alloc, --partial-dir, --usermap, --groupmap, --chown,
      --timeout, --contimeout, -@ --modify-window, -T --temp-dir, --compare-dest, --copy-dest, --link-dest,
      --compress-choice, --compress-level, --compress-threads, --skip-compress, -f --filter, --exclude, --include,
      --copy-as, --address, --port, --sockopts, --outbuf, -M --remote-option, --out-format, --log-file-format,
      --bwlimit, --stop-after, --stop-at, --write-batch, --only-write-batch, --protocol, --iconv, --checksum-seed`,
    reads: "--exclude-from, --include-from, --files-from, --password-file, --early-input, --read-batch",
    writes: "--log-file",
    unknownWith: `--backup-dir, --partial-dir, --temp-dir, --compare-dest, --copy-dest, --link-dest, --remote-option,
      --write-batch, --only-write-batch, --read-batch, --delete-missing-args`,
    unknownWithVariables: ["RSYNC_RSH", "RSYNC_CONNECT_PROG"],
    negations: true,
    does: copies,
    delivers: delivery,
    step: stepOfCopy,
  };
}
