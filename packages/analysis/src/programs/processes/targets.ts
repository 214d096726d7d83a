// Which processes a program picks by name, among those that were running before the command started.
import { NUMBER } from "../../options.js";
import type { Value } from "../../types.js";
import { onlyHole } from "../../values/parts.js";
import { textOf } from "../../values/value.js";
import type { CommandLine } from "../description.js";
import type { Pattern } from "../pattern.js";
import type { Reading } from "../reading.js";
import { isOwnAccount } from "./accounts.js";
import { processSearchOf } from "./pgrep.js";
import { isHarmless } from "./signals.js";

export interface Targets {
  /** It picks a process that matches any of these. Undefined when it picks every process. */
  readonly patterns: readonly Pattern[] | undefined;
  /** The kernel's name for a process, the file name in its first argument, or its whole command line. */
  readonly by: "name" | "file" | "line";
  readonly inverted?: boolean;
  /** It sends a signal that stops them, or prints their PIDs: alone, or each with its name or command line. */
  readonly action: "stop" | "pids" | "names" | "lines";
}

const EVERY_PROCESS: Targets = { patterns: undefined, by: "name", action: "stop" };
const USER_OPTIONS = ["-u", "-U"];
/** With one of these, what is picked depends on more than a name, or no PID comes of it. */
const PGREP_NARROWING = "-n -o -O -P -p -g -G -s -t -r -F -L -H -I --cgroup --ns --env --quiet --help --version";
const KILLALL_NARROWING = "-i -l -y -o -n -Z -V";
const BSD_KILLALL_NARROWING = "-I -l -t -d -s";
const PIDOF_NARROWING = "-s -o -q -h -V";
const REGEX_SPECIAL = /[\\^$.+?()[\]{}|]/g;
const EXE_SUFFIX = /\.exe$/i;

function hasAny({ options }: CommandLine, names: string): boolean {
  return options.has(...names.split(" "));
}

function textsOf(words: readonly Value[]): string[] {
  return words.flatMap((word) => textOf(word) ?? []);
}

export function exactly(text: string, ignoreCase = false): Pattern {
  return { text, syntax: "fixed", whole: "line", ignoreCase };
}

function usersOf({ options }: CommandLine): Value[] {
  return USER_OPTIONS.flatMap((name) => options.all(name));
}

function pgrepTargets(reading: Reading, user: Value): Targets | undefined {
  const { line } = reading;
  const { options, operands, bsd, program } = line;
  const search = processSearchOf(reading);
  if (!search || search.skipsAncestors || hasAny(line, PGREP_NARROWING)) return undefined;
  const users = usersOf(line);
  if (!users.every((account) => isOwnAccount(account, user))) return undefined;
  const inverted = options.has("-v", "--inverse");
  // `-v` turns the choice of user round as well.
  if (inverted && (users.length > 0 || search.patterns.length < operands.length)) return undefined;
  if (operands.length === 0 && users.length === 0) return undefined;

  const patterns = operands.length > 0 ? search.patterns : undefined;
  const picked = { patterns, inverted, by: search.full ? "line" : "name" } as const;
  if (program === "pkill") return isHarmless(options.last("--signal")) ? undefined : { ...picked, action: "stop" };
  if (options.has("-c", "-q")) return undefined;
  const showsLines = bsd ? options.has("-l") && search.full : options.has("-a");
  if (showsLines) return { ...picked, action: "lines" };
  return { ...picked, action: options.has("-l") ? "names" : "pids" };
}

function killallTargets(line: CommandLine, user: Value): Targets | undefined {
  const { options, operands, bsd } = line;
  if (hasAny(line, bsd ? BSD_KILLALL_NARROWING : KILLALL_NARROWING)) return undefined;
  if (isHarmless(options.last("--signal"))) return undefined;
  const users = usersOf(line);
  if (!users.every((account) => isOwnAccount(account, user))) return undefined;
  const names = operands.length > 0 ? operands : options.all("-c");
  if (names.length === 0) return users.length > 0 ? EVERY_PROCESS : undefined;

  const ignoreCase = options.has("--ignore-case");
  const areExpressions = options.has(bsd ? "-m" : "--regexp");
  const patternOf = (text: string): Pattern =>
    areExpressions ? { text, syntax: "extended", ignoreCase } : exactly(text, ignoreCase);
  return { patterns: textsOf(names).map(patternOf), by: bsd ? "file" : "name", action: "stop" };
}

function pidofTargets(line: CommandLine): Targets | undefined {
  if (hasAny(line, PIDOF_NARROWING)) return undefined;
  return { patterns: textsOf(line.operands).map((text) => exactly(text)), by: "file", action: "pids" };
}

function killall5Targets({ options, operands }: CommandLine): Targets | undefined {
  const signal = options.last("--signal");
  return signal && !isHarmless(signal) && !options.has("-o") && operands.length === 0 ? EVERY_PROCESS : undefined;
}

function taskkillTargets({ options }: CommandLine): Targets | undefined {
  if (options.has("--fi", "--s")) return undefined;
  const patterns = textsOf(options.all("--im")).map((image): Pattern => {
    const text = image.replace(EXE_SUFFIX, "").replace(REGEX_SPECIAL, "\\$&").replaceAll("*", ".*");
    return { text, syntax: "extended", whole: "line", ignoreCase: true };
  });
  return { patterns, by: "file", action: "stop" };
}

/** `user` is the account that runs the command. Undefined when something other than a name narrows the choice. */
export function targetsOf(reading: Reading | undefined, user: Value): Targets | undefined {
  if (!reading?.understood || reading.foreign || reading.onlyExplains) return undefined;
  const { line } = reading;
  switch (line.program) {
    case "pgrep":
    case "pkill":
      return pgrepTargets(reading, user);
    case "killall":
      return killallTargets(line, user);
    case "pidof":
      return pidofTargets(line);
    case "killall5":
      return killall5Targets(line);
    case "taskkill":
    case "taskkill.exe":
      return taskkillTargets(line);
    default:
      return undefined;
  }
}

export interface Kill {
  readonly pids: readonly Value[];
  /** One of them is -1. */
  readonly everyProcess: boolean;
  /** One of them is `$PPID`. */
  readonly parent: boolean;
}

function isParentProcessId(value: Value): boolean {
  const hole = onlyHole(value);
  return hole?.kind === "variable" && hole.name === "PPID";
}

/** Undefined unless this is `kill`, with a signal that stops a process. */
export function killOf(reading: Reading | undefined): Kill | undefined {
  if (reading?.line.program !== "kill") return undefined;
  const { options, operands } = reading.line;
  if (options.has("--list", "--table", "--help", "--version") || isHarmless(options.last("--signal"))) return undefined;
  const everyProcess = textsOf(options.all(NUMBER)).includes("1") || textsOf(operands).includes("-1");
  return { pids: operands, everyProcess, parent: operands.some(isParentProcessId) };
}

/** A launcher whose command cannot signal the caller's processes: it runs as another user, or in a PID namespace. */
export function shieldsCaller(reading: Reading | undefined): boolean {
  if (!reading) return false;
  const { program, options, operands } = reading.line;
  const isOther = (account: Value | undefined): boolean => account !== undefined && textOf(account) !== "root";
  if (program === "unshare") return options.has("-p", "--pid");
  if (["sudo", "doas", "runuser"].includes(program) && options.has("-u")) return isOther(options.last("-u"));
  if (!["su", "runuser", "gosu", "su-exec"].includes(program)) return false;
  return isOther(operands.find((operand) => textOf(operand) !== "-"));
}
