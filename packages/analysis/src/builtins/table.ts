import type { Dialect } from "../dialect.js";
import { asked, type Behaviour, type Call, type Outcome } from "../execution/frame.js";
import { unmodelledOption } from "../execution/unmodelled.js";
import { runOpaque } from "../effects/opaque.js";
import { parseOptions, type OptionSpec } from "../options.js";
import { alias, command, evaluateCode, exec, source, trap } from "./code.js";
import { exit, leaveLoop, letArithmetic, returnFrom, test, wait } from "./control.js";
import { declare, unset } from "./declare.js";
import { cd, popd, pushd, pwd } from "./directory.js";
import { echo, printf } from "./printing.js";
import { getopts, mapfile, read } from "./read.js";
import { set, setopt, shift, shopt } from "./set.js";

const UP_TO_OPERAND: OptionSpec = { stopAtOperand: true };

const succeed: Behaviour = ({ shell }) => ({ ok: shell, fail: undefined, certain: true });
export const fail: Behaviour = ({ shell }) => ({ ok: undefined, fail: shell });
export const harmless: Behaviour = (call) => runOpaque(call, { ignoresInput: true });
export const question: Behaviour = (call) => (harmless(call), asked(call.shell));

/** The builtin as it is without an option that is not modelled. */
function unless(option: string, behaviour: Behaviour): Behaviour {
  return (call) => {
    if (!parseOptions(call.words, UP_TO_OPERAND).has(option)) return behaviour(call);
    call.frame.run.gap("unknown-code", `${call.name} ${option} is not modelled`, call.invocation.span);
    return runOpaque(call, { writesAnything: true });
  };
}

/** A builtin that changes what later commands mean, as `enable` does. */
function unmodelled(call: Call): Outcome {
  unmodelledOption("", call);
  return runOpaque(call, { writesAnything: true });
}

/** The builtins that exist as programs too, so that `env echo a` and `/bin/pwd` mean the same. */
const ALSO_PROGRAMS = ["true", "false", "test", "[", "echo", "printf", "pwd", "kill"];

/** Each row is a function, because the behaviours and the code that dispatches to them import each other. */
export type Builtins = Readonly<Record<string, () => Behaviour>>;

const BUILTINS: Builtins = {
  ":": () => succeed,
  true: () => succeed,
  false: () => fail,
  test: () => test,
  "[": () => test,
  let: () => letArithmetic,
  echo: () => echo,
  printf: () => printf,
  cd: () => cd,
  pushd: () => pushd,
  popd: () => popd,
  pwd: () => pwd,
  declare: () => declare,
  typeset: () => declare,
  local: () => declare,
  export: () => declare,
  readonly: () => declare,
  unset: () => unset,
  set: () => set,
  shopt: () => shopt,
  setopt: () => setopt,
  unsetopt: () => setopt,
  shift: () => shift,
  read: () => read,
  mapfile: () => mapfile,
  readarray: () => mapfile,
  getopts: () => getopts,
  eval: () => evaluateCode,
  source: () => source,
  ".": () => source,
  command: () => command,
  builtin: () => command,
  exec: () => exec,
  trap: () => trap,
  alias: () => alias,
  exit: () => exit,
  return: () => returnFrom,
  break: () => leaveLoop,
  continue: () => leaveLoop,
  wait: () => wait,
  type: () => question,
  kill: () => question,
  disown: () => harmless,
  dirs: () => harmless,
  umask: () => harmless,
  ulimit: () => harmless,
  unalias: () => harmless,
  times: () => harmless,
  help: () => harmless,
  caller: () => harmless,
  // `hash -p` gives a name to another program, and `jobs -x` runs its arguments.
  hash: () => unless("-p", question),
  jobs: () => unless("-x", harmless),
  enable: () => unmodelled,
  disable: () => unmodelled,
  emulate: () => unmodelled,
  autoload: () => unmodelled,
  zmodload: () => unmodelled,
  fc: () => unmodelled,
};

/** The keys of the table, so that a command without a builtin need not load it. */
let names: ReadonlySet<string> | undefined;

function builtinNames(): string[] {
  "use precomputed";
  return Object.keys(BUILTINS);
}

export function builtinNamed(name: string, dialect?: Dialect): Behaviour | undefined {
  const own = dialect?.own?.builtinNamed(name);
  if (own || !(names ??= new Set(builtinNames())).has(name)) return own;
  return BUILTINS[name]?.();
}

export function builtinAsProgram(name: string): Behaviour | undefined {
  return ALSO_PROGRAMS.includes(name) ? builtinNamed(name) : undefined;
}
