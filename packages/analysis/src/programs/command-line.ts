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

/** An unquoted `$FLAGS` or `$(cat options)`. What a glob, `find` or `xargs` supplies is taken to be names. */
export function mayHoldOptions(word: Value): boolean {
  if (word.known || !splits(word)) return false;
  const first = word.pieces[0];
  return typeof first === "object" && (first.kind === "variable" || first.kind === "output" || first.kind === "file");
}

function optionsOf(words: readonly Value[], described: Described, stopAtOperand: boolean): ParsedOptions {
  const { program } = described;
  if (program.ownSyntax) return parseWithTable([END_OF_OPTIONS, ...words], described, program);
  return parseWithTable(words, described, stopAtOperand ? described.upToOperand : program);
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
  if (described.program.optionsAnywhere) return firstOperandAt(words, described);
  const { operands, separator } = optionsOf(words, described, true);
  return separator === undefined ? words.length - operands.length : words.length;
}

function readLevel(given: readonly Value[], described: Described, place: Place): DescribedLine {
  const { subcommands, aliases, optionsAnywhere, respell } = described.program;
  const words = respell ? respell(given) : given;
  const lineOf = (own: readonly Value[]): DescribedLine => {
    const options = optionsOf(own, described, false);
    const { program, command, parent, bsd, call } = place;
    return { program, command, words: own, options, operands: options.operands, parent, bsd, call, described };
  };
  if (!subcommands) return lineOf(words);

  const at = subcommandAt(words, described);
  const written = textOf(words[at]) ?? "";
  const alias = aliases && Object.hasOwn(aliases, written) ? aliases[written] : undefined;
  const [name = written, ...deeper] = alias?.split(" ") ?? [];
  const inner = described.subcommand(name);
  if (!inner) return lineOf(words);

  const before = words.slice(0, at);
  const after = words.slice(at + 1);
  const rest = [...deeper.map(known), ...(optionsAnywhere ? before : []), ...after];
  const command = place.command === "" ? name : `${place.command} ${name}`;
  const parent = lineOf(optionsAnywhere ? [] : before);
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
  const own = line.options.options.filter((option) => !option.recognized && !isNegation(option, line.described));
  return line.parent ? strangeOptions(line.parent).concat(own) : own;
}
