// Settings that change how the shell works in ways that the analysis does not follow. Each leaves a gap.
import type { Span } from "@foreshell/lexer";
import type { Shell } from "../state/shell.js";
import type { Call, Frame } from "./frame.js";

/** Variables that change what globs match, what a shell runs unasked, or which rules it follows. */
const STEERING_VARIABLES: ReadonlySet<string> = new Set([
  ...["GLOBIGNORE", "GLOBSORT", "EXECIGNORE", "BASH_ENV", "ZDOTDIR", "PS4", "BASH_XTRACEFD", "BASH_ALIASES"],
  ...["BASH_CMDS", "SHELLOPTS", "BASHOPTS", "POSIXLY_CORRECT", "BASH_COMPAT"],
]);

/** Functions that the shell calls by itself. */
const HOOK_FUNCTION = /^(command_not_found_handler?|chpwd|zshexit|TRAP[A-Z]+)$/;

export function leaveGap(setting: string, span: Span, { run }: Frame): void {
  run.gap("unknown-code", `the analysis does not follow what ${setting} changes`, span);
}

/** `option` is as a person would write it after the builtin's name: "-C", "dotglob". */
export function unmodelledOption(option: string, { name, invocation, frame }: Call): void {
  leaveGap(`${name} ${option}`.trim(), invocation.span, frame);
}

export function noteAssignment(name: string, node: Span, frame: Frame): void {
  if (STEERING_VARIABLES.has(name)) leaveGap(name, frame.code.locate(node), frame);
}

export function noteFunction(name: string, node: Span, frame: Frame): void {
  if (HOOK_FUNCTION.test(name)) leaveGap(`the function ${name}`, frame.code.locate(node), frame);
}

/** For a shell that starts with such a variable: `env BASH_ENV=rc bash`. */
export function noteEnvironment(child: Shell, { invocation, frame }: Call): void {
  for (const name of STEERING_VARIABLES) {
    const { sure, elements } = child.variables.get(name);
    if (sure && elements.length > 0) leaveGap(name, invocation.span, frame);
  }
}
