// pgrep, pkill and pidwait, as procps and macOS read their arguments.
import { parseOptions, type Invocation, type OptionSpec, type ParsedOption, type Value } from "@foreshell/analysis";
import { unglobbed } from "@foreshell/analysis/internal";
import type { Pattern } from "../shared/regex/syntax.js";
import { isServiceAccount } from "./accounts.js";
import { isNullSignal, isSignal } from "./signals.js";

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

const FLAGS = [
  ...["-c --count", "-f --full", "-i --ignore-case", "-n --newest", "-o --oldest", "-x --exact", "-L --logpidfile"],
  ...["-A --ignore-ancestors", "-H --require-handler", "-h --help", "-V --version"],
];
const VALUES = [
  ...["-g --pgroup", "-G --group", "-O --older", "-P --parent", "-s --session", "-t --terminal", "-u --euid"],
  ...["-U --uid", "-F --pidfile", "-r --runstates", "--cgroup", "--ns", "--nslist", "--signal", "--env"],
];

// The three share their long options, but not the short ones: `pkill -v` is an error and `pkill --inverse` is not.
const PROCPS: Readonly<Record<string, OptionSpec>> = {
  pgrep: {
    flags: [...FLAGS, "-l --list-name", "-a --list-full", "-v --inverse", "-w --lightweight", "--echo"],
    values: [...VALUES, "-d --delimiter", "--queue"],
    abbreviations: true,
  },
  pkill: {
    flags: [...FLAGS, "--list-name", "--list-full", "--inverse", "--lightweight", "-e --echo"],
    values: [...VALUES, "--delimiter", "-q --queue"],
    abbreviations: true,
  },
  pidwait: {
    flags: [...FLAGS, "--list-name", "--list-full", "--inverse", "--lightweight", "-e --echo"],
    values: [...VALUES, "--delimiter", "--queue"],
    abbreviations: true,
  },
};

const BSD_FLAGS = ["-a", "-f", "-i", "-l", "-L", "-n", "-o", "-v", "-x"];
const BSD_VALUES = ["-F", "-g", "-G", "-P", "-s", "-t", "-u", "-U"];
const BSD: Readonly<Record<string, OptionSpec>> = {
  pgrep: { flags: [...BSD_FLAGS, "-q"], values: [...BSD_VALUES, "-d"], stopAtOperand: true },
  pkill: { flags: [...BSD_FLAGS, "-I"], values: BSD_VALUES, stopAtOperand: true },
};

/** Each of these stops the search, turns it round, or confines it to processes that the shell is not among. */
const EXCLUDING = ["-h", "-V", "--inverse", "-v", "-P", "-F", "-L", "-t", "-H", "--cgroup", "--env"];

/** Whether the program is the one from macOS. What runs behind ssh or in a container is taken to be on Linux. */
export function isBsd(call: Invocation, platform: string): boolean {
  return !call.remote && (platform === "darwin" || platform === "freebsd");
}

function isSignalWord(word: Value): boolean {
  return word.known ? word.text.startsWith("-") && isSignal(word.text.slice(1)) : word.pieces[0] === "-";
}

function isOwnProcessId(value: Value): boolean {
  const [hole] = value.known || value.pieces.length > 1 ? [] : value.pieces;
  return typeof hole === "object" && hole.kind === "variable" && hole.name === "$";
}

function letsShellThrough({ name, value }: ParsedOption): boolean {
  if (!value) return true;
  const items = value.known ? value.text.split(",") : undefined;
  // Group and session 0 mean pgrep's own.
  if (["-g", "--pgroup", "-s", "--session"].includes(name)) return items?.includes("0") ?? isOwnProcessId(value);
  if (name === "--ns") return items?.includes("1") ?? isOwnProcessId(value);
  if (name === "--runstates") return value.known && value.text.includes("S");
  if (["-u", "--euid", "-U", "--uid", "-G", "--group"].includes(name)) return !items?.every(isServiceAccount);
  return true;
}

/** Undefined when this is no such program, or it would only complain about its arguments. */
export function readPgrep(call: Invocation, platform: string): ProcessSearch | undefined {
  const bsd = isBsd(call, platform);
  const specs = bsd ? BSD : PROCPS;
  const program = call.program ?? "";
  if (!Object.hasOwn(specs, program)) return undefined;

  // pkill takes the signal out before it reads options: procps from any place, macOS from the first.
  const words = call.argv.slice(1).map(unglobbed);
  const signalAt = program === "pkill" ? (bsd ? words.slice(0, 1) : words).findIndex(isSignalWord) : -1;
  const [signalWord] = signalAt < 0 ? [] : words.splice(signalAt, 1);
  const spec = specs[program] as OptionSpec;
  const parsed = parseOptions(words, spec);
  const lacksValue = ({ name, value }: ParsedOption): boolean =>
    !value && spec.values?.some((row) => row.split(" ").includes(name)) === true;
  if (parsed.options.some((option) => !option.recognized || lacksValue(option))) return undefined;
  if ((!bsd && parsed.operands.length > 1) || (parsed.has("-n") && parsed.has("-o"))) return undefined;

  const signal = parsed.last("--signal") ?? signalWord;
  const signals = program === "pkill" && !(signal?.known && isNullSignal(signal.text.replace(/^-/, "")));
  const age = parsed.last("--older");
  const selected = !parsed.has(...EXCLUDING) && parsed.options.every(letsShellThrough);
  const manner = {
    syntax: "extended",
    ignoreCase: parsed.has("-i"),
    whole: parsed.has("-x") ? "line" : undefined,
  } as const;
  return {
    patterns: parsed.operands.flatMap((operand) => (operand.known ? { ...manner, text: operand.text } : [])),
    full: parsed.has("-f"),
    action: signals ? "signal" : program === "pidwait" ? "wait" : "list",
    skipsAncestors: bsd ? !parsed.has("-a") : parsed.has("-A"),
    selectsShell: !selected ? "no" : age && !(age.known && Number(age.text) === 0) ? "when-older" : "yes",
  };
}
