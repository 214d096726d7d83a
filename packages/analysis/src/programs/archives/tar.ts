// GNU tar, and the bsdtar that macOS calls tar.
import type { Value } from "../../types.js";
import { known, textOf } from "../../values/value.js";
import type { Catalogue, Program } from "../description.js";
import { gnu } from "../files/common.js";
import { tarActions, tarDelivery } from "./tar-actions.js";

/** The "xzf" of `tar xzf a.tgz`. */
const BUNDLE = /^[A-Za-z]+$/;

/** In the old style, the letters come first, and the values of those that take one follow in the same order. */
function withDashes(words: readonly Value[], lettersWithValues: string): readonly Value[] {
  const [first, ...rest] = words;
  const bundle = textOf(first) ?? "";
  if (!BUNDLE.test(bundle)) return words;
  const options = [...bundle].flatMap((letter) => [
    known(`-${letter}`),
    ...rest.splice(0, lettersWithValues.includes(letter) ? 1 : 0),
  ]);
  return [...options, ...rest];
}

const SHARED_FLAGS = `-c --create, -r --append, -t --list, -u --update, -x --get --extract, -a --auto-compress
  -B --read-full-records, -h --dereference, -j --bzip2, -J --xz, --lzip, --lzma, --lzop, --zstd, -Z --uncompress --compress
  -z --gunzip --ungzip --gzip, -k --keep-old-files, --keep-newer-files, -l --check-links, -m --touch, -O --to-stdout, -o
  -P --absolute-names, -p --same-permissions --preserve-permissions, -S --sparse, -U --unlink-first, -v --verbose
  -w --confirmation --interactive, --acls, --no-acls, --xattrs, --no-xattrs, --exclude-vcs, --null, --no-recursion
  --no-same-owner, --no-same-permissions, --numeric-owner, --same-owner, --one-file-system, --posix`;
const SHARED_VALUES = `-f --file, -C --directory, -b --blocking-factor, --exclude, --strip-components, --owner, --group
  --newer-mtime, --mtime`;

const bsdtar = (): Program => ({
  flags: `${SHARED_FLAGS}, -H, -L, -n, -q --fast-read, -y, --lz4, --ignore-zeros, --totals, --fflags, --no-fflags, --nodump
    --mac-metadata, --no-mac-metadata, --disable-copyfile, --safe-writes, --no-safe-writes, --clear-nochange-fflags`,
  values: `${SHARED_VALUES}, -s --transform, --format, --include, --uid, --gid, --uname, --gname, --options, --newer
    --newer-than, --older, --passphrase, --use-compress-program`,
  optionalValues: "",
  reads: "-I -T --files-from, -X --exclude-from",
  writes: "",
  unknownWith: "",
  unknownWithVariables: ["TAPE"],
  abbreviations: true,
  respell: (words) => withDashes(words, "bCfIsTX"),
  does: tarActions,
  delivers: tarDelivery,
});

const tar = (): Program => ({
  flags: `${SHARED_FLAGS}, -A --catenate --concatenate, --delete, -d --diff --compare, --test-label, --check-device
    -G --incremental, --ignore-failed-read, --no-check-device, --no-seek, -n --seek, --exclude-backups, --exclude-caches
    --exclude-caches-all, --exclude-caches-under, --exclude-vcs-ignores, --no-null, --no-unquote, --unquote, --recursion
    --no-verbatim-files-from, --verbatim-files-from, --anchored, --no-anchored, --ignore-case, --no-ignore-case
    --wildcards, --no-wildcards, --wildcards-match-slash, --no-wildcards-match-slash, --keep-directory-symlink
    --no-overwrite-dir, --overwrite, --overwrite-dir, --recursive-unlink, --remove-files, --skip-old-files, -W --verify
    --ignore-command-error, --no-ignore-command-error, --clamp-mtime, --delay-directory-restore, --selinux, --no-selinux
    --no-delay-directory-restore, -s --same-order --preserve-order, --force-local, -M --multi-volume, -i --ignore-zeros
    --old-archive --portability, --no-auto-compress, --hard-dereference, --full-time, -R --block-number, --utc
    --show-omitted-dirs, --show-stored-names --show-transformed-names, --restrict`,
  values: `${SHARED_VALUES}, --hole-detection, --level, --sparse-version, --add-file, --exclude-ignore, --exclude-tag
    --exclude-ignore-recursive, --exclude-tag-all, --exclude-tag-under, --to-command, --mode, --sort, --xattrs-exclude
    --xattrs-include, -F --new-volume-script --info-script, -L --tape-length, --rmt-command, --rsh-command
    --record-size, -H --format, --pax-option, -V --label, -I --use-compress-program, -K --starting-file
    -N --after-date --newer, --suffix, --xform --transform, --checkpoint-action, --no-quote-chars, --quote-chars
    --quoting-style, --warning, --volno-file`,
  optionalValues: "--occurrence, --one-top-level, --atime-preserve, --backup, --checkpoint, --totals",
  reads: "-T --files-from, -X --exclude-from, --group-map, --owner-map",
  writes: "-g --listed-incremental, --index-file",
  unknownWith: "-F, -L, -M, --volno-file, --rmt-command, --rsh-command, --checkpoint-action, --atime-preserve",
  unknownWithVariables: ["TAR_OPTIONS", "TAPE"],
  abbreviations: true,
  respell: (words) => withDashes(words, "bCfFgHIKLNTVX"),
  bsd: bsdtar(),
  does: tarActions,
  delivers: tarDelivery,
});

export const TAR: Catalogue = { tar, gtar: () => gnu(tar()), bsdtar };
