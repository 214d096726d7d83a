// Programs that tell what the machine is and what it has.
import { UNKNOWN, type Action } from "../actions.js";
import type { Catalogue, CommandLine } from "../description.js";
import { REPORTS, SEARCHES } from "./manners.js";

/** `sysctl name=value` changes the kernel. */
function maySetParameter({ operands }: CommandLine): Action[] {
  return operands.some((operand) => !operand.known || operand.text.includes("=")) ? [UNKNOWN] : [];
}

export const SYSTEM: Catalogue = {
  uname: () => ({
    printsValue: true,
    flags: `-a --all, -s --kernel-name, -n --nodename, -r --kernel-release, -v --kernel-version, -m --machine
      -p --processor, -i --hardware-platform, -o --operating-system`,
    abbreviations: true,
    manner: REPORTS,
    bsd: { flags: "-a, -m, -n, -o, -p, -r, -s, -v" },
  }),
  nproc: () => ({ printsValue: true, flags: "--all", values: "--ignore", abbreviations: true, manner: REPORTS }),
  printenv: () => ({
    printsValue: ({ words }) => words.length > 0,
    flags: "-0 --null",
    stopAtOperand: true,
    manner: REPORTS,
    bsd: { flags: "" },
  }),
  getconf: () => ({ printsValue: ({ words }) => words.length > 0, flags: "-a", values: "-v", manner: REPORTS }),
  locale: () => ({
    flags: `-a --all-locales, -m --charmaps, -c --category-name, -k --keyword-name, -v --verbose, -? --help, --usage
      -V --version`,
    abbreviations: true,
    manner: REPORTS,
  }),
  sw_vers: () => ({
    printsValue: ({ words }) => words.length > 0,
    flags: "-productName, -productVersion, -productVersionExtra, -buildVersion",
    oneDash: true,
    manner: REPORTS,
  }),
  lsb_release: () => ({
    printsValue: ({ words }) => words.length > 0,
    flags: "-i --id, -d --description, -r --release, -c --codename, -a --all, -s --short, -h --help, -v --version",
    manner: REPORTS,
  }),
  lscpu: () => ({
    flags: `-a --all, -b --online, -B --bytes, -c --offline, -J --json, -x --hex, -y --physical, --output-all
      -h --help, -V --version`,
    optionalValues: "-C --caches, -e --extended, -p --parse",
    abbreviations: true,
    manner: REPORTS,
  }),
  lsblk: () => ({
    flags: `-A --noempty, -D --discard, -J --json, -M --merge, -O --output-all, -P --pairs, -S --scsi, -a --all
      -b --bytes, -d --nodeps, -f --fs, -i --ascii, -l --list, -m --perms, -n --noheadings, -p --paths, -r --raw
      -s --inverse, -t --topology, -y --shell, -z --zoned, -h --help, -V --version`,
    values: "-E --dedup, -I --include, -e --exclude, -o --output, -w --width, -x --sort",
    optionalValues: "-T --tree",
    abbreviations: true,
    manner: REPORTS,
  }),
  sysctl: () => ({
    flags: `-A -X -a --all, --deprecated, --dry-run, -b --binary, -e --ignore, -N --names, -n --values, --system
      -q --quiet, -w --write, -o, -x, -d -h --help, -V --version`,
    values: "-r --pattern",
    optionalValues: "-f -p --load",
    unknownWith: "--write, --load, --system",
    abbreviations: true,
    does: maySetParameter,
    manner: REPORTS,
    bsd: {
      flags: "-A, -a, -b, -d, -e, -h, -i, -N, -n, -o, -q, -w, -X, -x",
      values: "",
      optionalValues: "",
      unknownWith: "-w",
    },
  }),
  // The options of Debian's, GNU's and macOS's, and of zsh's builtin.
  which: () => ({
    printsValue: ({ operands }) => operands.length > 0,
    flags: "-a --all, -s, -p, --skip-alias, --skip-functions, --skip-dot, --skip-tilde, --show-dot, --show-tilde",
    manner: SEARCHES,
  }),
  whereis: () => ({
    flags: "-b, -m, -s, -f, -u, -l, -g, -h --help, -V --version",
    values: "-B, -M, -S",
    manner: SEARCHES,
    bsd: { flags: "-a, -b, -f, -m, -q, -u" },
  }),
  uuidgen: () => ({
    flags: "-r --random, -t --time, -6 --time-v6, -7 --time-v7, -m --md5, -s --sha1, -x --hex, -h --help, -V --version",
    values: "-n --namespace, -N --name, -C --count",
    // A UUID made from the time keeps its clock in a file of libuuid's.
    unknownWith: "--time, --time-v6",
    abbreviations: true,
    manner: REPORTS,
    bsd: { flags: "-hdr", values: "", oneDash: true },
  }),
};
