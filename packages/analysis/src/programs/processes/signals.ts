// Signals, and the programs that send them to processes given by number, name or open file.
import type { Value } from "../../types.js";
import { dropPrefix, known } from "../../values/value.js";
import type { Program } from "../description.js";
import { SIGNALLING } from "../porting/processes.js";
import { SEARCHES } from "./manners.js";

const NAMES =
  "ABRT ALRM BUS CHLD CLD CONT EMT EXIT FPE HUP ILL INFO INT IO IOT KILL NULL PIPE POLL PROF PWR QUIT RTMIN SEGV " +
  "STKFLT STOP SYS TERM TRAP TSTP TTIN TTOU URG USR1 USR2 VTALRM WINCH XCPU XFSZ";
/** These leave an agent running. Node.js takes USR1 as a call for its debugger. */
const HARMLESS = ["CONT", "CHLD", "CLD", "URG", "WINCH", "INFO", "USR1"];
const HIGHEST_NUMBER = 93;
const DIGITS = /^\d+$/;
/** `RTMIN+1` */
const REAL_TIME = /^RTMIN\+\d+$/;

function nameOf(text: string): string {
  const name = text.toUpperCase();
  return name.startsWith("SIG") ? name.slice("SIG".length) : name;
}

/** `-9`, `-term`, `-SIGUSR1`, `-$SIGNAL` */
function isSignalWord(word: Value): boolean {
  if (!word.known) return word.pieces[0] === "-";
  if (!word.text.startsWith("-")) return false;
  const name = nameOf(word.text.slice(1));
  if (DIGITS.test(name)) return Number(name) <= HIGHEST_NUMBER;
  return REAL_TIME.test(name) || NAMES.split(" ").includes(name);
}

/** Signal 0 only asks whether the process exists. */
export function isNullSignal(signal: Value | undefined): boolean {
  return signal?.known === true && ["0", "NULL", "EXIT"].includes(nameOf(signal.text));
}

/** It neither ends nor halts an agent. Without a signal, the programs send TERM. */
export function isHarmless(signal: Value | undefined): boolean {
  return isNullSignal(signal) || (signal?.known === true && HARMLESS.includes(nameOf(signal.text)));
}

/** Respells the first signal among the words: `-f job -9` as `--signal 9 -f job`. */
export function signalAnywhere(words: readonly Value[]): readonly Value[] {
  const at = words.findIndex(isSignalWord);
  const signal = words[at];
  return signal ? [known("--signal"), dropPrefix(signal, 1), ...words.toSpliced(at, 1)] : words;
}

/** The same, for a program that looks for a signal in its first word only. */
export function signalFirst(words: readonly Value[]): readonly Value[] {
  return [...signalAnywhere(words.slice(0, 1)), ...words.slice(1)];
}

/** The builtins of bash and zsh, and the programs of procps and macOS. A negative number is a process group. */
export function kill(): Program {
  return {
    flags: "-L --table, -h --help, -V --version",
    values: "-n -s --signal, -q --queue",
    optionalValues: "-l --list",
    numbers: true,
    respell: signalFirst,
    manner: ({ options }) => ({ ...SEARCHES, silent: !options.has("--list", "--table") }),
  };
}

export function killall(): Program {
  return {
    flags: `-e --exact, -I --ignore-case, -g --process-group, -i --interactive, -l --list, -q --quiet, -r --regexp
      -v --verbose, -w --wait, -V --version`,
    values: "-y --younger-than, -o --older-than, -s --signal, -u --user, -n --ns, -Z --context",
    abbreviations: true,
    respell: signalAnywhere,
    porting: SIGNALLING,
    manner: ({ options }) => ({ asks: true, ignoresInput: !options.has("--interactive", "-I") }),
    bsd: { flags: "-d, -e, -I, -l, -m, -q, -s, -v, -z", values: "-c, -t, -u, --signal", stopAtOperand: true },
  };
}

export function killall5(): Program {
  return { values: "-o, --signal", respell: signalFirst, manner: SEARCHES };
}

/** `/IM`, `-im`, and `//IM` as Git Bash needs it. */
const WINDOWS_SWITCH = /^(?:\/\/?|-)([a-z]+)$/i;

function dashed(word: Value): Value {
  const name = word.known ? WINDOWS_SWITCH.exec(word.text)?.[1] : undefined;
  return name === undefined ? word : known(`--${name.toLowerCase()}`);
}

export function taskkill(): Program {
  return {
    flags: "--f, --t",
    values: "--im, --pid, --fi, --s, --u, --p",
    unknownWith: "--s",
    respell: (words) => words.map(dashed),
    manner: SEARCHES,
  };
}

export function fuser(): Program {
  return {
    flags: `-a --all, -c -m --mount, -f, -i --interactive, -I --inode, -k --kill, -l --list-signals, -M --ismountpoint
      -s --silent, -u --user, -v --verbose, -w --writeonly, -4 --ipv4, -6 --ipv6, -V --version`,
    values: "-n --namespace, --signal",
    respell: signalAnywhere,
    manner: ({ options }) => ({ asks: true, ignoresInput: !options.has("--interactive") }),
    bsd: { flags: "-c, -f, -u", values: "" },
  };
}
