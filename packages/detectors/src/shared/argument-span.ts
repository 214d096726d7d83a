// Where an argument is written, so that a fix can change it.
import type { Invocation, Value } from "@foreshell/analysis";
import { parse, walk, type SimpleCommand, type Span, type WordPart } from "@foreshell/lexer";
import { perCheck } from "../engine/state.js";
import type { Context } from "../types.js";

const GLOB = /[*?[]/;
/** The words of such code are not in the source as they stand, or are there once for several runs. */
const INDIRECT = ["shell", "eval", "trap", "function", "loop", "backticks"];

const simpleCommands = perCheck(({ source, shell }) => {
  const commands: SimpleCommand[] = [];
  walk(parse(source, { shell }).script, (node) => void (node.kind === "simple" && commands.push(node)));
  return commands;
});

function staysOneField(part: WordPart): boolean {
  if (part.kind === "literal") return !GLOB.test(part.text);
  return ["escaped", "single-quoted", "ansi-c-quoted", "double-quoted", "tilde"].includes(part.kind);
}

/** Undefined unless one word of the source is surely this element of the invocation's `argv`, and nothing else. */
export function spanOfArgument(call: Invocation, argument: Value, context: Context<unknown>): Span | undefined {
  if (call.remote || call.via.some(({ kind }) => INDIRECT.includes(kind))) return undefined;
  const wrapper = call.via.find((step) => step.kind === "wrapper");
  const { argv, span } = wrapper?.kind === "wrapper" ? wrapper.invocation : call;
  const at = argv.indexOf(argument);
  if (at < 0 || at !== argv.lastIndexOf(argument)) return undefined;
  const command = simpleCommands(context).findLast(({ start, end }) => start <= span.start && span.end <= end);
  if (command?.words.length !== argv.length) return undefined;
  const words = command.words.slice(at);
  const [word] = words;
  const linedUp = words.every((each) => each.kind === "word" && each.parts.every(staysOneField));
  return word && linedUp ? { start: word.start, end: word.end } : undefined;
}
