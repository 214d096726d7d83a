// The builtins that zsh has and bash has not, lacks, or reads in its own way. The others are bash's.
import { command, exec, passStatus, trap } from "../../builtins/code.js";
import { exit, leaveLoop } from "../../builtins/control.js";
import { cd } from "../../builtins/directory.js";
import { set, shift } from "../../builtins/set.js";
import { fail, builtinNamed, harmless, question, type Builtins } from "../../builtins/table.js";
import { tooManyWrappers } from "../../effects/launch.js";
import { abort } from "../../execution/aborts.js";
import { assignArray } from "../../execution/assignment.js";
import { runCommand, runExternal } from "../../execution/dispatch.js";
import { acted, ENDED, through, type Behaviour, type Call, type Outcome } from "../../execution/frame.js";
import { unanalysed } from "../../execution/unanalysed.js";
import { leaveGap, unmodelledOption } from "../../execution/unmodelled.js";
import { Expander } from "../../expansion/words.js";
import { NO_TRAP } from "../../state/shell.js";
import { has, isArray } from "../../state/variables.js";
import type { Value } from "../../types.js";
import { knownPrefix, splits, textOf } from "../../values/value.js";
import { spliceArray } from "../assignment.js";
import { readVariable } from "../variables.js";
import { declare, unset } from "./declare.js";
import { echo, printf, printWords } from "./printing.js";
import { read } from "./read.js";

const COUNT = /^\d+$/;

/** It may set variables or run code. */
function unmodelled(call: Call): Outcome {
  unmodelledOption("", call);
  return unanalysed(call.name, call.shell, call.invocation);
}

function runWords(call: Call, run: typeof runCommand): Outcome {
  const { words, invocation, shell, frame } = call;
  if (words.length === 0) return acted(shell, frame);
  if (tooManyWrappers(call)) return unanalysed("code past a limit", shell, invocation);
  return passStatus(run(words, invocation.span, shell, through(frame, { kind: "wrapper", invocation })), call);
}

/** `command` passes over builtins as well as functions: `command cd` is not found. */
function runProgram(call: Call): Outcome {
  const first = textOf(call.words[0]);
  if (first === "-p" || first === "--") return runWords({ ...call, words: call.words.slice(1) }, runExternal);
  return first?.startsWith("-") ? command(call) : runWords(call, runExternal);
}

/** `exec` runs a function or a builtin too, and then exits. */
function execute(call: Call): Outcome {
  const { words, shell, frame } = call;
  const name = textOf(words[0]) ?? "";
  if (!shell.functions.get(name) && !builtinNamed(name, frame.process.dialect)) return exec(call);
  frame.process.exits.push(runWords(call, runCommand));
  return ENDED;
}

function setArray(name: string, values: readonly Value[], { shell, frame, invocation }: Call): Outcome {
  assignArray(
    name,
    values.map((value) => ({ value })),
    false,
    new Expander(shell, frame),
    invocation.span,
  );
  return acted(shell, frame);
}

/** `set -A name a b` */
function setOptionsOrArray(call: Call): Outcome {
  const [option, name, ...values] = call.words;
  const isPlain =
    textOf(option) === "-A" && name?.known && !values.slice(0, 1).some((value) => /^[-+]/.test(knownPrefix(value)));
  return isPlain ? setArray(name.text, values, call) : set(call);
}

/** `shift name` and `shift 2 name` shift an array. */
function shiftAny(call: Call): Outcome {
  const { words, shell, frame, invocation } = call;
  const name = textOf(words.at(-1)) ?? "";
  const variable = readVariable(name, shell);
  if (name === "" || COUNT.test(name) || !(isArray(variable) || has(variable, "unknown")))
    return words.length > 1 ? unmodelled(call) : shift(call);
  const count = words.length === 1 ? "1" : (textOf(words[0]) ?? "");
  if (words.length > 2 || !COUNT.test(count)) return unmodelled(call);
  const items = variable.elements.filter((item) => item !== undefined);
  if (has(variable, "indexed") && !items.some(splits))
    return Number(count) > items.length ? fail(call) : setArray(name, items.slice(Number(count)), call);
  spliceArray(name, new Expander(shell, frame), invocation.span);
  return acted(shell, frame);
}

function leaveAnyLoop(call: Call): Outcome {
  const { name, invocation, shell, frame } = call;
  if (frame.loop) return leaveLoop(call);
  if (frame.callers.length === 0) return abort(shell, frame);
  // It leaves a loop of the function's caller.
  leaveGap(`${name} in a function`, invocation.span, frame);
  return unanalysed(name, shell, invocation);
}

/** A function's EXIT trap comes on top of the shell's, and only one is followed. */
function setTrap(call: Call): Outcome {
  const atExit = call.words.slice(1).some((word) => !word.known || word.text === "EXIT" || word.text === "0");
  const isSecond = atExit && call.frame.callers.length > 0 && call.shell.exitTraps !== NO_TRAP;
  if (isSecond) leaveGap("a second EXIT trap", call.invocation.span, call.frame);
  return trap(call);
}

/** `hash name=path` gives a name to another program. */
function hash(call: Call): Outcome {
  return call.words.some((word) => textOf(word)?.includes("=") !== false) ? unmodelled(call) : question(call);
}

function runRest(call: Call): Outcome {
  return runWords(call, runCommand);
}

const BUILTINS: Builtins = {
  echo: () => echo,
  printf: () => printf,
  print: () => printWords,
  read: () => read,
  declare: () => declare,
  typeset: () => declare,
  local: () => declare,
  export: () => declare,
  readonly: () => declare,
  integer: () => declare,
  unset: () => unset,
  unfunction: () => unset,
  set: () => setOptionsOrArray,
  shift: () => shiftAny,
  chdir: () => cd,
  bye: () => exit,
  logout: () => exit,
  break: () => leaveAnyLoop,
  continue: () => leaveAnyLoop,
  trap: () => setTrap,
  command: () => runProgram,
  exec: () => execute,
  noglob: () => runRest,
  nocorrect: () => runRest,
  "-": () => runRest,
  hash: () => hash,
  whence: () => question,
  where: () => question,
  rehash: () => harmless,
  unhash: () => harmless,
  limit: () => harmless,
  unlimit: () => harmless,
  bindkey: () => harmless,
  ttyctl: () => harmless,
  // These are bash's alone, and are not found.
  mapfile: () => fail,
  readarray: () => fail,
  shopt: () => fail,
  help: () => fail,
  caller: () => fail,
  compgen: () => fail,
  complete: () => fail,
  emulate: () => unmodelled,
  float: () => unmodelled,
  private: () => unmodelled,
  functions: () => unmodelled,
  zparseopts: () => unmodelled,
  zformat: () => unmodelled,
  zregexparse: () => unmodelled,
  zstyle: () => unmodelled,
  zcompile: () => unmodelled,
  vared: () => unmodelled,
  getln: () => unmodelled,
  pushln: () => unmodelled,
  sched: () => unmodelled,
  r: () => unmodelled,
};

let names: ReadonlySet<string> | undefined;

function builtinNames(): string[] {
  "use precomputed";
  return Object.keys(BUILTINS);
}

export function zshBuiltinNamed(name: string): Behaviour | undefined {
  return (names ??= new Set(builtinNames())).has(name) ? BUILTINS[name]?.() : undefined;
}
