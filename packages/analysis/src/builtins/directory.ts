import { acted, type Call, type Outcome } from "../execution/frame.js";
import { print, runOpaque } from "../effects/opaque.js";
import { fork, type Shell } from "../state/shell.js";
import { scalar } from "../state/variables.js";
import type { Value } from "../types.js";
import { resolvePath } from "../values/path.js";
import { computed, concat, EMPTY, known, textOf } from "../values/value.js";

export function moveTo(shell: Shell, directory: Value): void {
  const before = shell.variables.get("PWD").elements[0] ?? shell.cwd;
  shell.cwd = resolvePath(shell.cwd, directory).value;
  shell.variables = shell.variables.set("OLDPWD", scalar(before, undefined)).set("PWD", scalar(shell.cwd, true));
}

function enter({ shell, frame, invocation }: Call, target: Value): void {
  const from = shell.cwd;
  moveTo(shell, target);
  frame.run.precautions.moves.set(shell.cwd, { by: invocation, target, from });
}

/** Makes a change that does not happen if the command fails. */
export function attempt({ shell, frame }: Call, change: () => void): Outcome {
  const before = frame.asking ? fork(shell) : undefined;
  change();
  return { ok: shell, fail: before };
}

/** `-P` or `--`, but not `-` or `-2`. */
const OPTION = /^-\D/;
/** The options that leave a path as it is written. Any other, such as `-P`, makes the directory unknown. */
const LOGICAL_OPTIONS = ["-L", "--"];
/** An entry of the directory stack: `+1`, `-2`. */
const STACK_ENTRY = /^[-+]\d+$/;
/** A path that CDPATH does not apply to: `/a`, `./a`, `..`. */
const ANCHORED_PATH = /^\.{0,2}(\/|$)/;
const LONGEST_STACK = 256;

/** `plain` is false when an option, or zsh's `cd old new`, may lead somewhere else than the operand says. */
function split(words: readonly Value[]): { plain: boolean; operand: Value | undefined } {
  let index = 0;
  let plain = true;
  for (let text; (text = textOf(words[index])) !== undefined && OPTION.test(text);) {
    index++;
    plain &&= LOGICAL_OPTIONS.includes(text);
    if (text === "--") break;
  }
  return { plain: plain && words.length <= index + 1, operand: words[index] };
}

export function cd(call: Call): Outcome {
  const { shell, frame } = call;
  const { plain, operand } = split(call.words);
  const variable = (name: string): Value => shell.variables.get(name).elements[0] ?? shell.cwd;
  const back = textOf(operand) === "-";
  const target = back ? variable("OLDPWD") : (operand ?? variable("HOME"));
  // A CDPATH from outside is taken to be unset; one that the command sets may send `cd name` anywhere.
  const cdpath = shell.variables.get("CDPATH");
  const hasCdpath = cdpath.sure && textOf(cdpath.elements[0] ?? EMPTY) !== "";
  const searched = hasCdpath && !(target.known && ANCHORED_PATH.test(target.text));
  const fromStack = frame.process.dialect.cdReadsStack && STACK_ENTRY.test(textOf(target) ?? "");
  return attempt(call, () => {
    if (searched) moveTo(shell, computed("CDPATH", target));
    else enter(call, plain && !fromStack ? target : computed("an option of cd", target));
    if ((back || searched) && frame.process.dialect.cdPrints) print(call, concat(shell.cwd, known("\n")));
  });
}

function changeStack(call: Call, plain: boolean, change: () => void): Outcome {
  const { shell } = call;
  return attempt(call, () => {
    if (plain) change();
    else {
      moveTo(shell, computed(call.name));
      shell.directories = undefined;
    }
    runOpaque(call, { ignoresInput: true });
  });
}

export function pushd(call: Call): Outcome {
  const { shell } = call;
  const { plain, operand } = split(call.words);
  const target = operand ?? shell.directories?.[0];
  const fromStack = textOf(operand) === "-" || STACK_ENTRY.test(textOf(operand) ?? "");
  return changeStack(call, plain && target !== undefined && !fromStack, () => {
    const rest = shell.directories?.slice(operand ? 0 : 1);
    shell.directories = rest && rest.length < LONGEST_STACK ? [shell.cwd, ...rest] : undefined;
    enter(call, target ?? EMPTY);
  });
}

export function popd(call: Call): Outcome {
  const { shell } = call;
  const { directories } = shell;
  if (directories?.length === 0) return { ok: undefined, fail: shell };
  return changeStack(call, call.words.length === 0 && directories !== undefined, () => {
    moveTo(shell, directories?.[0] ?? EMPTY);
    shell.directories = directories?.slice(1);
  });
}

export function pwd(call: Call): Outcome {
  const { plain, operand } = split(call.words);
  if (!plain || operand) return runOpaque(call, { ignoresInput: true });
  print(call, concat(call.shell.cwd, known("\n")));
  return acted(call.shell, call.frame);
}
