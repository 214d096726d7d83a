// The variables that are set for one command only: `a=1 cmd`.
import type { Assignment } from "@foreshell/lexer";
import { expandText, type Expander } from "../expansion/words.js";
import { MOST_INPUTS } from "../limits.js";
import type { Shell } from "../state/shell.js";
import { ATTRIBUTES, has, mayConvert, scalar, unsure, type Variable } from "../state/variables.js";
import type { Value } from "../types.js";
import { computed, concat, EMPTY } from "../values/value.js";
import { notePlainAssignment } from "../zsh/surprises.js";
import { expandArray } from "./assignment.js";
import { leaveGap, noteAssignment } from "./unmodelled.js";

export type Saved = [name: string, variable: Variable][];

export function swap(shell: Shell, saved: Saved): Saved {
  const replaced = saved.map(([name]): Saved[number] => [name, shell.variables.get(name)]);
  for (const [name, variable] of saved) shell.variables = shell.variables.set(name, variable);
  return replaced;
}

function prefixValue({ value, append }: Assignment, variable: Variable, expander: Expander): Value {
  if (value.kind === "array") {
    const items = expandArray(value, expander).map((item) => item.value);
    return computed("an array", ...items.slice(0, MOST_INPUTS));
  }
  const text = expandText(value, expander);
  const appendsToDeclared = append && variable.attributes !== ATTRIBUTES.none;
  if (appendsToDeclared || mayConvert(variable) || has(variable, "reference")) return computed("declare", text);
  return concat(append ? (variable.elements[0] ?? EMPTY) : EMPTY, text);
}

/** Works out the variables that `a=1 b=$a cmd` gives to cmd alone. */
export function prefixVariables(assignments: readonly Assignment[], expander: Expander): Saved {
  const { shell, frame } = expander;
  const before = new Map<string, Variable>();
  for (const assignment of assignments) {
    const { name } = assignment;
    const variable = shell.variables.get(name);
    const value = prefixValue(assignment, variable, expander);
    noteAssignment(name, assignment, frame);
    if (frame.process.dialect.own?.variables.isSpecial(name)) leaveGap(name, frame.code.locate(assignment), frame);
    notePlainAssignment(name, assignment, frame);
    if (!before.has(name)) before.set(name, shell.variables.get(name));
    if (has(variable, "readOnly")) continue;
    shell.variables = shell.variables.set(name, { ...scalar(value, true), prefixed: true });
  }
  return swap(shell, [...before]);
}

/** A prefix that the command itself exports or changes may stay: `a=1 export a`. */
export function takeBack(prefixed: Saved, saved: Saved, state: Shell): void {
  const touched = prefixed.filter(([name, given]) => state.variables.get(name) !== given);
  swap(state, saved);
  for (const [name] of touched)
    state.variables = state.variables.set(name, unsure(computed("a prefix assignment that the command changes")));
}
