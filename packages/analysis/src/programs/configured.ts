// The wrappers that a user's config names.
import { parseOptions } from "../options.js";
import type { Value, Wrapper } from "../types.js";
import { textOf } from "../values/value.js";
import { start, type Action } from "./actions.js";

function commandAfter(
  { command, values, operands = 0 }: Wrapper,
  program: string,
  words: readonly Value[],
): readonly Value[] {
  const [name, ...path] = command.trim().split(/\s+/);
  if (name !== program) return [];
  const afterDashes = path.at(-1) === "--";
  const spec = { values, stopAtOperand: true };
  let rest = words;
  for (const subcommand of afterDashes ? path.slice(0, -1) : path) {
    rest = parseOptions(rest, spec).operands;
    if (textOf(rest[0]) !== subcommand) return [];
    rest = rest.slice(1);
  }
  if (afterDashes) {
    const dashes = rest.findIndex((word) => textOf(word) === "--");
    return dashes < 0 ? [] : rest.slice(dashes + 1);
  }
  rest = parseOptions(rest, spec).operands.slice(operands);
  return textOf(rest[0]) === "--" ? rest.slice(1) : rest;
}

/** Nothing says what else such a wrapper does, so it may add output of its own, or touch anything. */
export function actionsOfWrapper(
  wrappers: readonly Wrapper[],
  program: string,
  words: readonly Value[],
): Action[] | undefined {
  for (const wrapper of wrappers) {
    const command = commandAfter(wrapper, program, words);
    if (command.length > 0)
      return [...start({ command, remote: wrapper.remote, prints: true }), { do: "unknown", assumedHarmless: true }];
  }
  return undefined;
}
