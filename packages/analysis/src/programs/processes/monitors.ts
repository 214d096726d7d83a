// Programs that report on processes, memory and sockets.
import { concat, known, textOf } from "../../values/value.js";
import { NETWORK, read, UNKNOWN, write, type Action } from "../actions.js";
import type { Catalogue, CommandLine, Step } from "../description.js";
import { variableSet } from "../environment.js";
import { REPORTS, SEARCHES } from "./manners.js";

const PROCPS_HELP = "-h --help, -V --version";
const ADDRESS_FILTER = /\b(?:dst|src)\b/;

function serverIf(endless: boolean): Step | undefined {
  return endless ? "server" : undefined;
}

/** `vmstat 1` goes on for ever, and `vmstat 1 5` does not. */
function delayWithoutCount({ operands }: CommandLine): Step | undefined {
  return serverIf(operands.length === 1);
}

/** It makes the folder for its settings. Outside batch mode it takes commands from its input, which may do anything. */
function topWrites({ options, call }: CommandLine): Action[] {
  const config = variableSet(call, "XDG_CONFIG_HOME") ?? concat(call.env("HOME"), known("/.config"));
  const folder = write(concat(config, known("/procps")), { internal: true });
  return options.has("--batch-mode", "--list-fields") ? [folder] : [folder, UNKNOWN];
}

/** A filter may name a host, which ss then looks up: `dst example.com`. */
function socketLookups({ options, operands }: CommandLine): Action[] {
  const mayNameHost = operands.some((word) => !word.known || ADDRESS_FILTER.test(word.text));
  return mayNameHost || options.has("--filter", "--resolve", "--kill") ? [NETWORK] : [];
}

export const MONITORS: Catalogue = {
  pidof: () => ({
    flags: `-s --single-shot, -c --check-root, -q --quiet, -w --with-workers, -x, -t --lightweight, -n, -z
      ${PROCPS_HELP}`,
    values: "-o --omit-pid, -d -S --separator",
    manner: SEARCHES,
  }),
  pstree: () => ({
    flags: `-a --arguments, -A --ascii, -c --compact-not, -g --show-pgids, -G --vt100, -h --highlight-all, -l --long
      -n --numeric-sort, -p --show-pids, -s --show-parents, -S --ns-changes, -t --thread-names, -T --hide-threads
      -u --uid-changes, -U --unicode, -Z --security-context, -V --version`,
    values: "-C --color, -H --highlight-pid, -N --ns-sort",
    abbreviations: true,
    manner: REPORTS,
  }),
  pwdx: () => ({ flags: PROCPS_HELP, manner: REPORTS }),
  pmap: () => ({
    flags: `-x --extended, -X, -c --read-rc, -n --create-rc, -d --device, -q --quiet, -p --show-path
      -k --use-kernel-name, ${PROCPS_HELP}`,
    values: "-A --range",
    reads: "-C --read-rc-from",
    writes: "-N --create-rc-to",
    unknownWith: "--create-rc",
    // It first opens the file, to see whether it is there.
    does: ({ options }) => options.all("--create-rc-to").map((file) => read(file)),
    abbreviations: true,
    manner: REPORTS,
  }),
  top: () => ({
    flags: `-A --apply-defaults, -b --batch-mode, -c --cmdline-toggle, -H --threads-show, -i --idle-toggle
      -O --list-fields, -S --accum-time-toggle, -s --secure-mode, -1 --single-cpu-toggle, ${PROCPS_HELP}`,
    values: `-d --delay, -E --scale-summary-mem, -e --scale-task-mem, -n --iterations, -o --sort-override, -p --pid
      -U --filter-any-user, -u --filter-only-euser`,
    optionalValues: "-w --width",
    abbreviations: true,
    does: topWrites,
    manner: ({ options }) => ({ ignoresInput: options.has("--batch-mode") }),
    step: ({ options }) => serverIf(!options.has("--iterations", "--list-fields")),
    bsd: {
      flags: "-a, -d, -e, -F, -f, -h, -R, -r, -S, -u",
      values: "-c, -i, -l, -n, -ncols, -o, -O, -pid, -s, -stats, -U -user",
      optionalValues: "",
      oneDash: true,
      abbreviations: false,
      does: [],
      manner: ({ options }) => ({ ignoresInput: options.has("-l") }),
      step: ({ options }) => serverIf(!options.has("-l") || textOf(options.last("-l")) === "0"),
    },
  }),
  free: () => ({
    flags: `-b --bytes, --kilo, --mega, --giga, --tera, --peta, -k --kibi, -m --mebi, -g --gibi, --tebi, --pebi
      -h --human, --si, -l --lohi, -L --line, -t --total, -v --committed, -w --wide, -V --version`,
    values: "-s --seconds, -c --count",
    abbreviations: true,
    manner: REPORTS,
    step: ({ options }) => serverIf(options.has("--seconds") && !options.has("--count")),
  }),
  uptime: () => ({
    flags: `-c --container, -p --pretty, -r --raw, -s --since, ${PROCPS_HELP}`,
    abbreviations: true,
    // The uptime of coreutils takes a file of login records.
    does: ({ operands }) => (operands.length > 0 ? [UNKNOWN] : []),
    manner: REPORTS,
    bsd: { flags: "" },
  }),
  vmstat: () => ({
    flags: `-a --active, -f --forks, -m --slabs, -n --one-header, -s --stats, -d --disk, -D --disk-sum, -w --wide
      -t --timestamp, -y --no-first, ${PROCPS_HELP}`,
    values: "-p --partition, -S --unit",
    abbreviations: true,
    manner: REPORTS,
    step: delayWithoutCount,
  }),
  vm_stat: () => ({
    values: "-c",
    manner: REPORTS,
    step: (line) => (line.options.has("-c") ? undefined : delayWithoutCount(line)),
  }),
  lsof: () => ({
    flags: "-a, -b, -C, -E, -H, -l, -M, -n, -N, -O, -P, -Q, -R, -t, -U, -v, -V, -w, -X, -? -h --help",
    values: "-c, -d, -e, -p, -u",
    // A value in the next word, as in `-i :3000`, is read as an operand. So are the options that start with a plus.
    optionalValues: "-f, -F, -g, -i, -K, -L, -o, -r, -s, -S, -T, -x, -Z",
    // `+m` reads a table of mounts from a file.
    does: ({ operands }) => (operands.some((word) => textOf(word)?.startsWith("+m")) ? [UNKNOWN] : []),
    manner: SEARCHES,
    step: ({ options }) => serverIf(options.has("-r")),
  }),
  netstat: () => ({
    flags: `-r --route, -i --interfaces, -g --groups, -s --statistics, -M --masquerade, -v --verbose, -W --wide
      -n --numeric, --numeric-hosts, --numeric-ports, --numeric-users, -N --symbolic, -e --extend
      -p --program --programs, -o --timers, -c --continuous, -l --listening, -a --all, -F --fib, -C --cache
      -Z --context, -t --tcp, -u --udp, -U --udplite, -S --sctp, -w --raw, -x --unix, -4 --inet, -6 --inet6
      -h --help, -V --version`,
    values: "-A --protocol",
    abbreviations: true,
    manner: REPORTS,
    step: ({ options }) => serverIf(options.has("--continuous")),
    bsd: {
      flags: "-A, -a, -b, -d, -g, -i, -L, -l, -m, -n, -q, -R, -r, -S, -s, -t, -v, -W, -x",
      values: "-c, -f, -I, -p, -w",
      step: ({ options }) => serverIf(options.has("-w")),
    },
  }),
  ss: () => ({
    flags: `-n --numeric, -r --resolve, -a --all, -l --listening, -B --bound-inactive, -o --options, -e --extended
      -m --memory, -p --processes, -T --threads, -i --info, --tipcinfo, -s --summary, --tos, --cgroup, -b --bpf
      -E --events, -Z --context, -z --contexts, -4 --ipv4, -6 --ipv6, -0 --packet, -t --tcp, -M --mptcp, -S --sctp
      -u --udp, -d --dccp, -w --raw, -x --unix, --tipc, --vsock, --xdp, -K --kill, -H --no-header, -Q --no-queues
      -O --oneline, --inet-sockopt, -h --help, -v -V --version`,
    values: "-N --net, -f --family, -A --socket --query",
    reads: "-F --filter",
    writes: "-D --diag",
    abbreviations: true,
    does: socketLookups,
    manner: ({ options }) => ({ ignoresInput: textOf(options.last("--filter")) !== "-" }),
    step: ({ options }) => serverIf(options.has("--events")),
  }),
};
