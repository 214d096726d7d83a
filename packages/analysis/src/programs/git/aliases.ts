// The aliases that a command line defines for itself. Those in the user's config are not known.
import { parseOptions, type ParsedOptions } from "../../options.js";
import type { Value } from "../../types.js";
import { concat, dropPrefix, known, knownPrefix, textOf } from "../../values/value.js";
import { start, type Action } from "../actions.js";
import { entryOf, spellingsIn } from "../described.js";
import type { Catalogue, CommandLine, OptionList } from "../description.js";
import { topOfCheckout } from "./places.js";

/** `!make test` is for a shell, and in `commit -m "a b"` spaces alone do not divide the words. */
const MORE_THAN_WORDS = /^!|["'\\]/;

/** What the first operand is an alias for. */
function definitionIn(options: ParsedOptions): Value | undefined {
  const key = `alias.${textOf(options.operands[0]) ?? ""}=`;
  const setting = options.all("-c").findLast((each) => knownPrefix(each).startsWith(key));
  return setting && dropPrefix(setting, key.length);
}

/** `git -c alias.p='push -f' p` is a push. An alias cannot replace one of git's own commands. */
export function expandAlias(words: readonly Value[], values: OptionList, commands: Catalogue): readonly Value[] {
  if (!words.some((word) => knownPrefix(word).startsWith("alias."))) return words;
  const options = parseOptions(words, { values: spellingsIn(values), stopAtOperand: true });
  const definition = textOf(definitionIn(options));
  if (definition === undefined || MORE_THAN_WORDS.test(definition)) return words;
  if (entryOf(commands, textOf(options.operands[0]) ?? "")) return words;
  return words.toSpliced(words.length - options.operands.length, 1, ...definition.trim().split(/\s+/).map(known));
}

/** How git runs a string with arguments: it appends `"$@"`, and hands both to a shell. */
export function shellCommand(script: Value, words: readonly Value[]): Value | Value[] {
  return words.length === 0 ? script : [known("sh"), known("-c"), concat(script, known(' "$@"')), script, ...words];
}

/** `git -c alias.t='!make test' t`. */
export function startsAlias(line: CommandLine): Action[] {
  const definition = definitionIn(line.options);
  if (!definition || !knownPrefix(definition).startsWith("!")) return [];
  const command = shellCommand(dropPrefix(definition, 1), line.operands.slice(1));
  return start({ command, directory: topOfCheckout(line) });
}
