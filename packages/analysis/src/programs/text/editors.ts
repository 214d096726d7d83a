// Editors for people, and programs that start one. Only the options of a plain start are listed: with any other, an
// editor may be following a script.
import { UNKNOWN } from "../actions.js";
import type { Catalogue, CommandLine, Editing, Program } from "../description.js";
import { variableSet } from "../environment.js";
import { knownPrefix } from "../../values/value.js";

function editor(): Program {
  // `+wq` is a command, and so is what comes on its input.
  const isScripted = ({ operands, call }: CommandLine): boolean =>
    call.stdin !== undefined || operands.some((word) => /^\+\D/.test(knownPrefix(word)));
  return { does: [UNKNOWN], edits: (line) => (isScripted(line) ? undefined : { subject: "the file" }) };
}

/** For `edits`, of a program that starts `$EDITOR` or the editor in a variable of its own. */
export function opensEditor(subject: string, variable: string): (line: CommandLine) => Editing | undefined {
  return ({ call }) =>
    [variable, "EDITOR"].some((name) => variableSet(call, name) !== undefined) ? undefined : { subject, variable };
}

export const EDITORS: Catalogue = {
  vi: editor,
  vim: editor,
  nvim: editor,
  nano: editor,
  pico: editor,
  emacs: editor,
  crontab: () => ({
    flags: "-e, -l, -r, -i",
    values: "-u",
    does: [UNKNOWN],
    edits: (line) => (line.options.has("-e") ? opensEditor("the table", "VISUAL")(line) : undefined),
  }),
};
