// The names that zsh keeps for itself.
import type { Span } from "@foreshell/lexer";
import { abort } from "../execution/aborts.js";
import { leaveGap } from "../execution/unmodelled.js";
import type { Expander } from "../expansion/words.js";
import type { Shell } from "../state/shell.js";
import { ATTRIBUTES, has, scalar, UNSET, unsure, type Variable } from "../state/variables.js";
import type { Value } from "../types.js";
import { computed, EMPTY, join, known, splits, splitting, unknown } from "../values/value.js";

/** Each is an array of the folders in the variable that has its name in capitals. */
const TIED = /^(path|cdpath|fpath|manpath|mailpath|module_path|fignore|psvar)$/;
const READ_ONLY =
  /^(status|ARGC|PPID|LINENO|HISTCMD|TTYIDLE|ZSH_SUBSHELL|ZSH_EVAL_CONTEXT|zsh_eval_context|builtins|history|historywords|modules|parameters|reswords|keymaps|widgets|termcap|terminfo|userdirs|usergroups|job(dirs|states|texts)|func(stack|trace|filetrace|sourcetrace))$/;
/** Setting one changes what later commands mean. */
const STEERING =
  /^((dis_)?(functions|[gs]?aliases)|commands|options|nameddirs|dirstack|(READ)?NULLCMD|ARGV0|STTY|TRY_BLOCK_ERROR|(chpwd|zshexit)_functions)$/;
/** These need not hold what they were given. */
const CONVERTING = /^(E?[UG]ID|USERNAME|COLUMNS|LINES|HISTSIZE|SAVEHIST|FUNCNEST)$/;

export function arrayOf(elements: readonly Value[]): Variable {
  return { ...UNSET, elements, attributes: ATTRIBUTES.indexed };
}

export function isSpecial(name: string): boolean {
  return name === "argv" || TIED.test(name) || READ_ONLY.test(name) || STEERING.test(name);
}

export function isReadOnly(name: string, shell: Shell): boolean {
  return READ_ONLY.test(name) || has(shell.variables.get(name), "readOnly");
}

/** The name under which a variable is kept: `PATH` for `path`. */
export function storedName(name: string): string {
  return TIED.test(name) ? name.toUpperCase() : name;
}

function foldersOf({ elements, sure }: Variable): Variable {
  const [text] = elements;
  if (sure && !text) return arrayOf([]);
  if (sure && text?.known && text.text !== "") return arrayOf(text.text.split(":").map(known));
  return arrayOf([splitting(computed("a list of folders", text ?? EMPTY))]);
}

export function readVariable(name: string, shell: Shell): Variable {
  if (name === "argv") return arrayOf(shell.positional);
  if (TIED.test(name)) return foldersOf(shell.variables.get(storedName(name)));
  if (CONVERTING.test(name)) return scalar(unknown({ kind: "variable", name }), undefined);
  if (!isSpecial(name)) return shell.variables.get(name);
  const hole = unknown({ kind: "variable", name });
  return name === name.toUpperCase() ? unsure(hole) : { ...arrayOf([splitting(hole)]), sure: false };
}

/** Makes an assignment that does more than set its variable, or else answers false. */
export function writeSpecial(name: string, variable: Variable, { shell, frame }: Expander, span: Span): boolean {
  const items = (): Value[] => variable.elements.map((item) => item ?? EMPTY);
  if (isReadOnly(name, shell)) abort(shell, frame);
  else if (STEERING.test(name)) leaveGap(name, frame.code.locate(span), frame);
  else if (name === "argv") shell.positional = items();
  else if (TIED.test(name)) {
    const text = items().some(splits)
      ? computed("a list of folders", ...items().slice(0, 1))
      : join(items(), known(":"));
    const stored = storedName(name);
    shell.variables = shell.variables.set(stored, scalar(text, shell.variables.get(stored).exported));
  } else return false;
  return true;
}

/** `[[ a =~ b ]]` sets these if it matches. */
export function forgetMatches(shell: Shell): void {
  for (const name of ["MATCH", "MBEGIN", "MEND"]) shell.variables = shell.variables.set(name, unsure(computed("=~")));
  for (const name of ["match", "mbegin", "mend"])
    shell.variables = shell.variables.set(name, { ...arrayOf([splitting(computed("=~"))]), sure: false });
}
