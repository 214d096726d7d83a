// Programs that tell about files and change none. Listing a folder or looking at a file's size is no effect.
import { splits, textOf } from "../../values/value.js";
import { read, readsOperands, UNKNOWN, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Manner, Program } from "../description.js";
import { DU, LS, STAT } from "../porting/files.js";
import { gnu } from "./common.js";

const LOOKS: Manner = { ignoresInput: true };

/** It reads its input only as the file "-". */
function readsInputAsFile({ options, operands }: CommandLine): Manner {
  const files = [...operands, ...options.options.flatMap(({ value }) => value ?? [])];
  return { ignoresInput: !files.some((file) => textOf(file) === "-") };
}

const ls = (): Program => ({
  flags: `-a --all, -A --almost-all, --author, -b --escape, -B --ignore-backups, -c, -C, -d --directory, -D --dired, -f
    -F, --file-type, --full-time, -g, --group-directories-first, -G --no-group, -h --human-readable, --si
    -H --dereference-command-line, --dereference-command-line-symlink-to-dir, -i --inode, -k --kibibytes, -l
    -L --dereference, -m, -n --numeric-uid-gid, -N --literal, -o, -p, -q --hide-control-chars, --show-control-chars
    -Q --quote-name, -r --reverse, -R --recursive, -s --size, -S, -t, -u, -U, -v, -x, -X, -Z --context, --zero, -1`,
  values: `--block-size, --format, --hide, --indicator-style, -I --ignore, --quoting-style, --sort, --time
    --time-style, -T --tabsize, -w --width`,
  optionalValues: "--color, --classify, --hyperlink",
  porting: LS,
  abbreviations: true,
  bsd: {
    flags: `-@, -A, -B, -C, -F, -G, -H, -I, -L, -O, -P, -R, -S, -T, -U, -W, -X, -a, -b, -c, -d, -e, -f, -g, -h, -i, -k
      -l, -m, -n, -o, -p, -q, -r, -s, -t, -u, -v, -w, -x, -y, -1, -%`,
    values: "-D",
    optionalValues: "--color",
  },
  manner: LOOKS,
});

const stat = (): Program => ({
  flags: "-L --dereference, -f --file-system, -t --terse",
  values: "--cached, -c --format, --printf",
  abbreviations: true,
  bsd: { flags: "-F, -L, -l, -n, -q, -r, -s, -x", values: "-f, -t" },
  porting: STAT,
  manner: LOOKS,
});

const du = (): Program => ({
  flags: `-0 --null, -a --all, -A --apparent-size, -b --bytes, -c --total, -D -H --dereference-args, -h --human-readable
    --inodes, -k, -L --dereference, -l --count-links, -m, -P --no-dereference, -S --separate-dirs, --si
    -s --summarize, -x --one-file-system`,
  values: "-B --block-size, -d --max-depth, -t --threshold, --time-style, --exclude",
  optionalValues: "--time",
  reads: "--files0-from, -X --exclude-from",
  porting: DU,
  abbreviations: true,
  bsd: {
    flags: "-A, -a, -C, -c, -g, -H, -h, -k, -L, -l, -m, -n, -P, -r, -s, -x, --si",
    values: "-B, -d, -I, -t",
    optionalValues: "",
    reads: "",
  },
  manner: readsInputAsFile,
});

/** `file -m a:b` takes a list, and each may be a folder of files. */
function readsMagic({ options }: CommandLine): Action[] {
  const isList = (text: string | undefined): boolean => text === undefined || text.includes(":");
  return options
    .all("-m")
    .map((path) => (isList(textOf(path)) || splits(path) ? UNKNOWN : read(path, { inside: true })));
}

const FILE_FLAGS = `-v, -z --uncompress, -Z --uncompress-noreport, -b --brief, -c --checking-printout, -i --mime, --apple
  --extension, --mime-type, --mime-encoding, -k --keep-going, -l --list, -L --dereference, -h --no-dereference, -E
  -n --no-buffer, -N --no-pad, -0 --print0, -p --preserve-date, -r --raw, -s --special-files, -S --no-sandbox
  -C --compile, -d --debug`;

export const INSPECTING: Catalogue = {
  ls,
  gls: () => gnu(ls()),
  dir: () => gnu(ls()),
  vdir: () => gnu(ls()),
  stat,
  gstat: () => gnu(stat()),
  du,
  gdu: () => gnu(du()),
  df: () => ({
    flags: `-a --all, -h --human-readable, -H --si, -i --inodes, -k, -m, -l --local, --no-sync, -P --portability, --sync
      --total, -T --print-type, -v`,
    values: "-B --block-size, -t --type, -x --exclude-type",
    optionalValues: "--output",
    abbreviations: true,
    bsd: { flags: "-a, -b, -c, -g, -H, -h, -I, -i, -k, -l, -m, -n, -P, -t, -Y", values: "-T", optionalValues: "" },
    manner: LOOKS,
  }),
  file: () => ({
    flags: FILE_FLAGS,
    values: "-e --exclude, --exclude-quiet, -F --separator, -P --parameter",
    reads: "-m --magic-file, -f --files-from",
    // -p sets the times again, to the second.
    unknownWith: "-C, -f, -p",
    abbreviations: true,
    bsd: { flags: `${FILE_FLAGS}, -I, -D` },
    does: (line) => [...readsMagic(line), ...readsOperands(line)],
    manner: readsInputAsFile,
  }),
  tree: () => ({
    flags: `-a, -d, -l, -f, -x, -R, --gitignore, --ignore-case, --matchdirs, --metafirst, --prune, --info, --noreport
      --condense, -q, -N, -Q, -p, -u, -g, -s, -h, --si, --du, -D, -F, --inodes, --device, --acl, --selinux, -v, -t, -c
      -U, -r, --dirsfirst, --filesfirst, -i, -A, -S, -n, -C, -X, -J, --nolinks, --hyperlink, --fromfile, --fromtabfile
      --fflinks, --opt-toggle`,
    values: "-L, -P, -I, --charset, --filelimit, --timefmt, --sort, --compress, -H, -T, --scheme, --authority",
    reads: "--gitfile, --infofile, --hintro, --houtro",
    writes: "-o",
    // It leaves a 00Tree.html in each folder.
    unknownWith: "-R",
    does: (line) => (line.options.has("--fromfile", "--fromtabfile") ? readsOperands(line) : []),
    manner: ({ options }) => ({ ignoresInput: !options.has("--fromfile", "--fromtabfile") }),
  }),
  sync: () => ({ flags: "-d --data, -f --file-system", manner: { ignoresInput: true, silent: true } }),
  lsattr: () => ({ flags: "-R, -V, -a, -d, -l, -p, -v", manner: LOOKS }),
  getfacl: () => ({
    flags: `-a --access, -d --default, -c --omit-header, -e --all-effective, -E --no-effective, -s --skip-base
      -R --recursive, -L --logical, -P --physical, -t --tabular, -n --numeric, -p --absolute-names, --one-file-system`,
    manner: readsInputAsFile,
  }),
  getfattr: () => ({
    flags: `-d --dump, -h --no-dereference, --absolute-names, --only-values, -R --recursive, -L --logical
      -P --physical, --one-file-system`,
    values: "-n --name, -e --encoding, -m --match",
    manner: LOOKS,
  }),
  namei: () => ({
    flags: "-x --mountpoints, -m --modes, -o --owners, -l --long, -n --nosymlinks, -v --vertical",
    manner: LOOKS,
  }),
};
