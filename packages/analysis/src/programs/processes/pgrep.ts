// pgrep, pkill and pidwait, as procps and macOS have them.
import type { ParsedOption } from "../../options.js";
import type { Value } from "../../types.js";
import { onlyHole, unglobbed } from "../../values/parts.js";
import { textOf } from "../../values/value.js";
import type { CommandLine, Manner, Program } from "../description.js";
import type { Pattern } from "../pattern.js";
import type { Reading } from "../reading.js";
import { PGREP, SIGNALLING } from "../porting/processes.js";
import { isServiceAccount } from "./accounts.js";
import { isNullSignal, signalAnywhere, signalFirst } from "./signals.js";

const FLAGS = `-c --count, -f --full, -i --ignore-case, -n --newest, -o --oldest, -x --exact, -L --logpidfile
  -A --ignore-ancestors, -H --require-handler, -h --help, -V --version, --quiet`;
const VALUES = `-g --pgroup, -G --group, -O --older, -p --pid, -P --parent, -s --session, -t --terminal, -u --euid
  -U --uid, -r --runstates, --cgroup, --ns, --nslist, --signal, --env`;
// The three share their long options, but not the short ones: `pkill -v` is an error and `pkill --inverse` is not.
const LISTING_FLAGS = "--list-name, --list-full, --inverse, --lightweight";

const BSD_FLAGS = "-a, -f, -i, -l, -L, -n, -o, -v, -x";
const BSD_VALUES = "-g, -G, -P, -t, -u, -U";

function manner({ options }: CommandLine): Manner {
  return { asks: true, ignoresInput: textOf(options.last("-F")) !== "-" && !options.has("-I") };
}

function procps(flags: string, values: string): Program {
  return {
    flags: `${FLAGS}, ${flags}`,
    values: `${VALUES}, ${values}`,
    reads: "-F --pidfile",
    abbreviations: true,
    respell: (words) => words.map(unglobbed),
    manner,
  };
}

function bsd(flags: string, values: string): Program {
  return {
    flags: `${BSD_FLAGS}, ${flags}`,
    values: `${BSD_VALUES}, ${values}`,
    reads: "-F",
    abbreviations: false,
    stopAtOperand: true,
  };
}

export function pgrep(): Program {
  const flags = "-l --list-name, -a --list-full, -v --inverse, -w --lightweight, -Q --shell-quote, --echo, --mrelease";
  return { ...procps(flags, "-d --delimiter, --queue"), porting: PGREP, bsd: bsd("-q", "-d") };
}

export function pkill(): Program {
  return {
    ...procps(`${LISTING_FLAGS}, -e --echo, -m --mrelease, -Q --shell-quote`, "--delimiter, -q --queue"),
    respell: (words) => signalAnywhere(words.map(unglobbed)),
    porting: SIGNALLING,
    bsd: { ...bsd("-I", "--signal"), respell: (words) => signalFirst(words.map(unglobbed)) },
  };
}

export function pidwait(): Program {
  return procps(`${LISTING_FLAGS}, -e --echo, --mrelease, --shell-quote`, "--delimiter, --queue");
}

export interface ProcessSearch {
  /** The patterns that are known. procps takes one, macOS any number. */
  readonly patterns: readonly Pattern[];
  /** It tests whole command lines, not names. */
  readonly full: boolean;
  readonly action: "list" | "signal" | "wait";
  readonly skipsAncestors: boolean;
  /** Whether its other criteria let through a shell that has just started and is waiting for it. */
  readonly selectsShell: "yes" | "no" | "when-older";
}

/** Each of these stops the search, turns it round, or confines it to processes that the shell is not among. */
const EXCLUDING = ["--help", "--version", "--inverse", "-v", "-P", "-F", "-L", "-t", "-H", "--cgroup", "--env"];

/** `$$` */
function isOwnProcessId(value: Value): boolean {
  const hole = onlyHole(value);
  return hole?.kind === "variable" && hole.name === "$";
}

function letsShellThrough({ name, value }: ParsedOption): boolean {
  if (!value) return true;
  const items = value.known ? value.text.split(",") : undefined;
  // Group and session 0 mean pgrep's own.
  if (["-g", "--pgroup", "-s", "--session"].includes(name)) return items?.includes("0") ?? isOwnProcessId(value);
  if (name === "--pid") return isOwnProcessId(value);
  if (name === "--ns") return items?.includes("1") ?? isOwnProcessId(value);
  if (name === "--runstates") return value.known && value.text.includes("S");
  if (["-u", "--euid", "-U", "--uid", "-G", "--group"].includes(name)) return !items?.every(isServiceAccount);
  return true;
}

function selectsShell({ options }: CommandLine): ProcessSearch["selectsShell"] {
  if (options.has(...EXCLUDING) || !options.options.every(letsShellThrough)) return "no";
  const age = options.last("--older");
  return !age || (age.known && Number(age.text) === 0) ? "yes" : "when-older";
}

function actionOf({ program, options }: CommandLine): ProcessSearch["action"] {
  if (program === "pidwait") return "wait";
  return program === "pkill" && !isNullSignal(options.last("--signal")) ? "signal" : "list";
}

function onlyComplains({ line, understood, foreign }: Reading): boolean {
  const { options, operands, described } = line;
  const lacksValue = ({ name, value }: ParsedOption): boolean => !value && described.find(name)?.takes === "values";
  if (!understood || foreign || options.options.some(lacksValue)) return true;
  return (!line.bsd && operands.length > 1) || (options.has("-n") && options.has("-o"));
}

/** Undefined when this is no such program, or it would only complain about its arguments. */
export function processSearchOf(reading: Reading | undefined): ProcessSearch | undefined {
  if (!reading || !["pgrep", "pkill", "pidwait"].includes(reading.line.program)) return undefined;
  if (onlyComplains(reading)) return undefined;
  const { line } = reading;
  const { options } = line;
  const ignoreCase = options.has("-i");
  const whole = options.has("-x") ? "line" : undefined;
  const texts = line.operands.flatMap((operand) => textOf(operand) ?? []);
  return {
    patterns: texts.map((text) => ({ text, syntax: "extended", ignoreCase, whole })),
    full: options.has("-f"),
    action: actionOf(line),
    skipsAncestors: line.bsd ? !options.has("-a") : options.has("-A"),
    selectsShell: selectsShell(line),
  };
}
