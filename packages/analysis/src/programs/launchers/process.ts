// Launchers that change how a process runs: its environment, priority, time limit, session or buffers.
import type { Value } from "../../types.js";
import { computed, known, textOf } from "../../values/value.js";
import { UNKNOWN, write, type Action } from "../actions.js";
import type { CommandLine, Program } from "../description.js";
import { TIMEOUT } from "../porting/processes.js";
import { assigning, gnuLauncher, joined, launcher, orShell } from "./launcher.js";

const REPLACES = { replaces: true };
/** Quotes, escapes, variables, comments and options, which `env -S` reads by rules of its own. */
const NEEDS_SPLITTING_RULES = /["'\\$#]|^\s*-/;
const DIGITS = /^\d+$/;

function splitString(text: Value): Value[] {
  if (!text.known || NEEDS_SPLITTING_RULES.test(text.text)) return [computed("env -S", text)];
  return text.text.split(/\s+/).filter(Boolean).map(known);
}

export function env(): Program {
  return gnuLauncher({
    flags: "-i --ignore-environment, -0 --null, -v --debug, --list-signal-handling",
    values: "-u --unset, -C --chdir, -S --split-string, -a --argv0",
    optionalValues: "--block-signal, --default-signal, --ignore-signal",
    bsd: { flags: "-0, -i, -v", values: "-C, -P, -S, -u", optionalValues: "" },
    how: ({ options }, operands) => {
      const dash = textOf(operands[0]) === "-";
      return {
        ...assigning([...options.all("-S").flatMap(splitString), ...operands.slice(dash ? 1 : 0)]),
        environment: dash || options.has("-i") ? "empty" : undefined,
        unset: options.all("-u"),
        directory: options.last("-C"),
        replaces: true,
      };
    },
  });
}

export function timeout(): Program {
  return gnuLauncher({
    flags: "-f --foreground, -p --preserve-status, -v --verbose",
    values: "-k --kill-after, -s --signal",
    porting: TIMEOUT,
    ownOperands: 1,
  });
}

export function time(): Program {
  return gnuLauncher({
    flags: "-a --append, -p --portability, -q --quiet, -v --verbose, -V, -h, -l",
    values: "-f --format",
    writes: "-o --output",
    inert: ["-V"],
    how: { prints: true },
  });
}

export function nice(): Program {
  return gnuLauncher({ values: "-n --adjustment", numbers: true, how: REPLACES });
}

export function ionice(): Program {
  return gnuLauncher({
    flags: "-t --ignore, -h, -V",
    values: "-c --class, -n --classdata, -p --pid, -P --pgid, -u --uid",
    inert: ["-p", "-P", "-u", "-h", "-V"],
    how: REPLACES,
  });
}

export function taskset(): Program {
  return gnuLauncher({
    flags: "-a --all-tasks, -p --pid, -c --cpu-list, -h, -V",
    ownOperands: 1,
    inert: ["-p", "-h", "-V"],
    how: REPLACES,
  });
}

export function chrt(): Program {
  return gnuLauncher({
    flags: `-b --batch, -d --deadline, -e --ext, -f --fifo, -i --idle, -o --other, -r --rr, -R --reset-on-fork
      -a --all-tasks, -m --max, -p --pid, -v --verbose, -h, -V`,
    values: "-T --sched-runtime, -P --sched-period, -D --sched-deadline",
    inert: ["-p", "-m", "-h", "-V"],
    // Some policies need no priority.
    how: (_, words) => {
      const priority = textOf(words[0]);
      return { command: priority === undefined || DIGITS.test(priority) ? words.slice(1) : words, replaces: true };
    },
  });
}

export function prlimit(): Program {
  return gnuLauncher({
    flags: "--noheadings, --raw, --verbose, -h, -V",
    values: "-p --pid, -o --output",
    optionalValues: `-c --core, -d --data, -e --nice, -f --fsize, -i --sigpending, -l --memlock, -m --rss, -n --nofile
      -q --msgqueue, -r --rtprio, -s --stack, -t --cpu, -u --nproc, -v --as, -x --locks, -y --rttime`,
    inert: ["-p", "-h", "-V"],
    how: REPLACES,
  });
}

export function caffeinate(): Program {
  return launcher({ flags: "-d, -i, -m, -s, -u", values: "-t, -w" });
}

export function nohup(): Program {
  // It makes its log only when the output is a terminal.
  return gnuLauncher({ how: REPLACES, also: [write(known("nohup.out"), { internal: true })] });
}

export function setsid(): Program {
  return gnuLauncher({
    flags: "-c --ctty, -f --fork, -w --wait, -h, -V",
    inert: ["-h", "-V"],
    how: ({ options }) => ({ detached: options.has("-f") && !options.has("-w"), replaces: !options.has("-w") }),
  });
}

export function stdbuf(): Program {
  return gnuLauncher({ values: "-i --input, -o --output, -e --error", how: REPLACES });
}

/** Alone, the operand is a descriptor: `flock 9`. */
function lockFile({ operands: [file, command] }: CommandLine): Action[] {
  return file && command ? [write(file, { internal: true })] : [];
}

export function flock(): Program {
  return gnuLauncher({
    flags: `-s --shared, -e -x --exclusive, -u --unlock, -n --nb --nonblocking --nonblock, -o --close, -F --no-fork
      --fcntl, --verbose, -h, -V`,
    values: "-w --wait --timeout, -E --conflict-exit-code, --start, --length",
    ownOperands: 1,
    how: ({ options }, words) => {
      const [first, code] = words;
      const takesCode = textOf(first) === "-c" || textOf(first) === "--command";
      return { command: takesCode && code ? code : words, replaces: options.has("-F") };
    },
    also: lockFile,
  });
}

export function watch(): Program {
  return gnuLauncher({
    flags: `-b --beep, -c --color, -C --no-color, -e --errexit, -f --follow, -g --chgexit, -p --precise, -r --no-rerun
      -t --no-title, -w --no-wrap, -x --exec, -h, -v`,
    values: "-n --interval, -q --equexit, -s --shotsdir",
    optionalValues: "-d --differences",
    unknownWith: "-s",
    inert: ["-h", "-v"],
    how: ({ options }, words) => ({ command: options.has("-x") ? words : joined(words), repeats: true, prints: true }),
    step: ({ options }) => (options.has("-g", "-q", "-e", "-h", "-v") ? undefined : "server"),
  });
}

/** On Linux it only prints the machine's kind. */
export function arch(): Program {
  const onMac = launcher({
    oneDash: true,
    flags: "-32, -64, -c, -h, -arm64, -arm64e, -x86_64, -x86_64h, -i386",
    values: "-arch, -d, -e",
    inert: ["-h"],
    how: ({ options }) => ({
      environment: options.has("-c") ? "empty" : undefined,
      unset: options.all("-d"),
      assignments: options.all("-e"),
      replaces: true,
    }),
  });
  return { manner: ({ operands }) => ({ ignoresInput: operands.length === 0 }), bsd: onMac };
}

/** Its first word names one of the programs that it holds. */
export function busybox(): Program {
  return launcher({
    flags: "--list, --list-full, --install, -s",
    unknownWith: "--install",
    inert: ["--list", "--list-full", "--install"],
    how: REPLACES,
  });
}

export function unbuffer(): Program {
  return launcher({ flags: "-p", how: ({ options }) => ({ noInput: !options.has("-p"), prints: true }) });
}

/** Shows the command's output only if it fails. */
export function chronic(): Program {
  return launcher({ flags: "-e, -v", how: { prints: true } });
}

export function xvfbRun(): Program {
  return gnuLauncher({
    flags: "-a --auto-servernum, -d --auto-display, -l --listen-tcp, -h",
    values: "-n --server-num, -p --xauth-protocol, -s --server-args, -w --wait",
    writes: "-e --error-file, -f --auth-file",
    inert: ["-h"],
    also: [UNKNOWN],
  });
}

export function xcrun(): Program {
  return launcher({
    oneDash: true,
    flags: `-v -verbose, -l -log, -f -find, -r -run, -n -no-cache, -k -kill-cache, -h, -show-sdk-path, -show-sdk-version
      -show-sdk-build-version, -show-sdk-platform-path, -show-sdk-platform-version, -show-toolchain-path`,
    values: "-sdk, -toolchain",
    inert: ["-f", "-h"],
    how: REPLACES,
  });
}

export function fakeroot(): Program {
  return launcher({
    flags: "-u --unknown-is-real, -h, -v",
    values: "-b --fd-base",
    reads: "-i",
    writes: "-s",
    inert: ["-h", "-v"],
    how: (_, command) => ({ command: orShell(command) }),
  });
}
