// The edits that make a text what it was meant to be. Each gives undefined unless it is sure of the place.
import type { Invocation, Value } from "@foreshell/analysis";
import { knownPrefix, piecesOf } from "@foreshell/analysis/internal";
import type { Span, Word } from "@foreshell/lexer";
import type { Edit } from "../../shared/correction.js";
import { commandOf, nodesOf, plainStart, plainText, wordsOf } from "../../shared/written.js";
import type { Context } from "../../types.js";
import { outsideCode } from "./markdown.js";

/** `--body` or `-b`, but not the cluster `-am`. */
const ONE_OPTION = /^(--[\w-]+|-\w)$/;
/** The `--body=` or `-b` that a value is attached to. */
const ATTACHED_OPTION = /^(--[\w-]+=|-\w)/;
const RAW_FIELD = /^(-f|--raw-field=?)$/;

interface Argument {
  /** The option as it is written, and the span from its start to its value's. */
  readonly option: string;
  readonly span: Span;
  readonly word: Word;
}

/** The one option of the command whose value starts as this text does, or with `isWhole` is this text. */
function argumentFor(
  start: string,
  call: Invocation,
  context: Context<unknown>,
  isWhole = false,
): Argument | undefined {
  const words = wordsOf(commandOf(call, context));
  const found = words.flatMap((word, at): Argument[] => {
    const attached = ATTACHED_OPTION.exec(context.source.slice(word.start, word.end))?.[0] ?? "";
    const value = plainStart(word).text.slice(attached.length);
    const fits = isWhole ? value === start : value.includes("@") && start.startsWith(value);
    if (!fits) return [];
    if (attached) return [{ option: attached, span: { start: word.start, end: word.start + attached.length }, word }];
    const before = words[at - 1];
    const option = plainText(before) ?? "";
    if (!before || !ONE_OPTION.test(option)) return [];
    return [{ option, span: { start: before.start, end: word.start }, word }];
  });
  return found.length === 1 ? found[0] : undefined;
}

/** `-f body=@a.md` as `-F body=@a.md`. */
export function typeField(name: string, value: Value, call: Invocation, context: Context<unknown>): Edit[] | undefined {
  const argument = argumentFor(`${name}=${knownPrefix(value)}`, call, context);
  return argument && RAW_FIELD.test(argument.option) ? [{ ...argument.span, text: "-F " }] : undefined;
}

/** `--body @a.md` as `--body-file a.md`. */
export function readFromFile(
  text: Value,
  fromFile: string,
  call: Invocation,
  context: Context<unknown>,
): Edit[] | undefined {
  const argument = argumentFor(knownPrefix(text), call, context);
  if (!argument) return undefined;
  const at = context.source.indexOf("@", argument.span.end);
  const isQuoted = at !== argument.span.end;
  if (at < 0 || at >= argument.word.end || (isQuoted && context.source[at + 1] === "~")) return undefined;
  return [
    { ...argument.span, text: fromFile },
    { start: at, end: at + 1, text: "" },
  ];
}

/** `--body -` as `--body-file -`, and `-f body=-` as `-F body=@-`. */
export function readFromInput(
  written: string,
  fromFile: string,
  call: Invocation,
  context: Context<unknown>,
): Edit[] | undefined {
  const argument = argumentFor(written, call, context, true);
  return argument && [{ start: argument.span.start, end: argument.word.end, text: `${fromFile}-` }];
}

function count(texts: readonly string[], escape: string): number {
  return texts.reduce((sum, text) => sum + text.split(escape).length - 1, 0);
}

/** Puts `meant` for each `escape` in the quoted text that a value comes from, provided that none is in a code span. */
export function unescape(value: Value, escape: string, meant: string, context: Context<unknown>): Edit[] | undefined {
  const pieces = piecesOf(value).filter((piece) => typeof piece === "string");
  const wanted = count(pieces, escape);
  if (count(outsideCode(value), escape) !== wanted) return undefined;
  const edits: Edit[] = [];
  for (const node of nodesOf(context)) {
    if (node.kind !== "literal" && node.kind !== "single-quoted") continue;
    if (!node.text.includes(escape) || !pieces.some((piece) => piece.includes(node.text.trim()))) continue;
    const written = context.source.slice(node.start, node.end);
    for (let at = written.indexOf(escape); at >= 0; at = written.indexOf(escape, at + escape.length))
      edits.push({ start: node.start + at, end: node.start + at + escape.length, text: meant });
  }
  return edits.length === wanted ? edits : undefined;
}
