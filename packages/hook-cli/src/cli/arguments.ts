import { parseOptions, showValue, type OptionSpec } from "@foreshell/analysis";
import { UsageError } from "../system/errors.js";

export interface Arguments {
  readonly operands: readonly string[];
  has(name: string): boolean;
  value(name: string): string | undefined;
  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined;
}

/** Reads a command's own arguments. Throws a `UsageError` for those that it does not take. */
export function readArguments(words: readonly string[], spec: OptionSpec): Arguments {
  const parsed = parseOptions(
    words.map((text) => ({ known: true, text })),
    spec,
  );
  for (const { name, value, recognized } of parsed.options) {
    if (!recognized) throw new UsageError(`unknown option ${name}`);
    const takesValue = spec.values?.some((spellings) => spellings.split(" ").includes(name)) === true;
    if (takesValue !== (value !== undefined))
      throw new UsageError(`${name} ${takesValue ? "needs a" : "takes no"} value`);
  }
  const value = (name: string): string | undefined => parsed.all(name).map(showValue).at(-1);
  return {
    operands: parsed.operands.map(showValue),
    has: (name) => parsed.has(name),
    value,
    choice(name, choices) {
      const given = value(name);
      const chosen = choices.find((choice) => choice === given);
      if (given !== chosen) throw new UsageError(`${name} must be one of ${choices.join(", ")}, not "${given}"`);
      return chosen;
    },
  };
}
