// Sorts an invocation's words into subcommands, options and operands, by its program's description.
import { parseWithTable, type ParsedOption, type ParsedOptions } from "../options.js";
import type { Value } from "../types.js";
import { known, knownPrefix, splits, textOf } from "../values/value.js";
import type { Described } from "./described.js";
import type { Call, CommandLine } from "./description.js";

/** A command line, with the description that it was read by. */
export interface DescribedLine extends CommandLine {
  readonly described: Described;
  readonly parent: DescribedLine | undefined;
}

const END_OF_OPTIONS = known("--");
/** In front of a subcommand. The innermost level has lists of its own, since other people's code gets those. */
const NO_WORDS: readonly Value[] = [];

/** An unquoted `$FLAGS` or `$(cat options)`. What a glob, `find` or `xargs` supplies is taken to be names. */
export function mayHoldOptions(word: Value): boolean {
  if (word.known || !splits(word)) return false;
  const first = word.pieces[0];
  return typeof first === "object" && (first.kind === "variable" || first.kind === "output" || first.kind === "file");
}

function optionsOf(words: readonly Value[], described: Described, stopAtOperand: boolean): ParsedOptions {
  const { program, syntax } = described;
  if (program.ownSyntax) return parseWithTable([END_OF_OPTIONS, ...words], described, syntax);
  if (words === NO_WORDS) return described.noOptions;
  return parseWithTable(words, described, stopAtOperand ? described.upToOperand : syntax);
}

/** Until the subcommand is found, an option that is not known to be a flag is taken to have a value: `gh -R o/r pr`. */
function firstOperandAt(words: readonly Value[], described: Described): number {
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Value;
    const text = knownPrefix(word);
    if (!text.startsWith("-")) return at;
    if (text === "--") break;
    const standsAlone = word.known && (text.startsWith("--") ? !text.includes("=") : text.length === 2);
    const takes = described.find(text)?.takes ?? "values";
    if (standsAlone && takes === "values") at++;
  }
  return words.length;
}

function subcommandAt(words: readonly Value[], described: Described): number {
  const startsWithOption = words[0] !== undefined && knownPrefix(words[0]).startsWith("-");
  if (!startsWithOption && !described.program.ownSyntax) return 0;
  if (described.program.optionsAnywhere) return firstOperandAt(words, described);
  const { operands, separator } = optionsOf(words, described, true);
  return separator === undefined ? words.length - operands.length : words.length;
}

function lineOf(words: readonly Value[], described: Described, place: Place): DescribedLine {
  const options = optionsOf(words, described, false);
  const { program, command, parent, bsd, call } = place;
  return { program, command, words, options, operands: options.operands, parent, bsd, call, described };
}

function readLevel(given: readonly Value[], described: Described, place: Place): DescribedLine {
  const { subcommands, aliases, optionsAnywhere, respell } = described.program;
  const words = respell ? respell(given) : given;
  if (!subcommands) return lineOf(words, described, place);

  const at = subcommandAt(words, described);
  const written = textOf(words[at]) ?? "";
  const alias = aliases && Object.hasOwn(aliases, written) ? aliases[written]?.split(" ") : undefined;
  const name = alias?.[0] ?? written;
  const inner = described.subcommand(name);
  if (!inner) return lineOf(words, described, place);

  const before = at > 0 ? words.slice(0, at) : NO_WORDS;
  let rest = words.slice(at + 1);
  if (optionsAnywhere && at > 0) rest = [...before, ...rest];
  if (alias) rest = [...alias.slice(1).map(known), ...rest];
  const command = place.command === "" ? name : `${place.command} ${name}`;
  const parent = lineOf(optionsAnywhere ? NO_WORDS : before, described, place);
  return readLevel(rest, place.bsd ? inner.bsd : inner, {
    program: place.program,
    command,
    parent,
    bsd: place.bsd,
    call: place.call,
  });
}

type Place = Pick<DescribedLine, "program" | "command" | "parent" | "bsd" | "call">;

export function readCommandLine(program: string, described: Described, call: Call, bsd: boolean): DescribedLine {
  const place = { program, command: "", parent: undefined, bsd, call };
  return readLevel(call.argv.slice(1), bsd ? described.bsd : described, place);
}

/** `--no-verify` takes back `--verify`, and `--verify` takes back `--no-verify`. */
function isNegation({ name }: ParsedOption, described: Described): boolean {
  if (!described.program.negations || !name.startsWith("--")) return false;
  const opposite = name.startsWith("--no-") ? `--${name.slice("--no-".length)}` : `--no-${name.slice("--".length)}`;
  return described.find(opposite) !== undefined;
}

/** The options, at any level, that the description lacks. */
export function strangeOptions(line: DescribedLine): ParsedOption[] {
  const strange = line.parent ? strangeOptions(line.parent) : [];
  for (const option of line.options.options)
    if (!option.recognized && !isNegation(option, line.described)) strange.push(option);
  return strange;
}
