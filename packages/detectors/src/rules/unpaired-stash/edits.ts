// Edits to the stash commands of a call. Each gives undefined where the command is not written out just once.
import type { Invocation } from "@foreshell/analysis";
import type { Span } from "@foreshell/lexer";
import type { Edit } from "../../shared/correction.js";
import { insertion, outlineOf } from "../../shared/outline.js";
import { mustStayPlain } from "../../shared/stopping.js";
import { commandOf, nodesOf, plainText, wordsOf } from "../../shared/written.js";
import type { Context } from "../../types.js";
import type { Use } from "./faults.js";

/** All that stands between two steps that follow each other: `;`, `&&` or a line break. */
const ONLY_SEPARATOR = /^\s*(?:;|&&)?\s*$/;

function writtenOnce(call: Invocation, context: Context<unknown>): ReturnType<typeof commandOf> {
  const isRepeated = context.analysis.invocations.some(
    (other) => other !== call && other.span.start === call.span.start,
  );
  return isRepeated ? undefined : commandOf(call, context);
}

/** The word `stash` and those after it. */
function stashWords(call: Invocation, context: Context<unknown>): ReturnType<typeof wordsOf> {
  const words = wordsOf(writtenOnce(call, context));
  const at = words.findIndex((word, index) => plainText(word) === "stash" && plainText(words[index - 1]) !== "-C");
  return at < 0 ? [] : words.slice(at);
}

export function allOf(edits: readonly (Edit | undefined)[]): Edit[] | undefined {
  return edits.every((edit) => edit !== undefined) ? [...edits] : undefined;
}

export function withUntracked(push: Invocation, context: Context<unknown>): Edit | undefined {
  const [stash, next] = stashWords(push, context);
  const last = ["push", "save"].includes(plainText(next) ?? "") ? next : stash;
  return last && insertion(last.end, " -u");
}

export function asApply(pop: Invocation, context: Context<unknown>): Edit | undefined {
  const [, verb] = stashWords(pop, context);
  return verb && plainText(verb) === "pop" ? { start: verb.start, end: verb.end, text: "apply" } : undefined;
}

export function atPosition({ call, stash }: Use, position: number, context: Context<unknown>): Edit | undefined {
  const words = stashWords(call, context);
  const text = `'stash@{${position}}'`;
  const last = words.at(-1);
  if (!stash.entry) return last && insertion(last.end, ` ${text}`);
  const written = stash.entry.known ? stash.entry.text : undefined;
  const word = words.findLast((each) => written !== undefined && plainText(each) === written);
  return word && { start: word.start, end: word.end, text };
}

export function withoutWord(push: Invocation, text: string, context: Context<unknown>): Edit | undefined {
  const words = stashWords(push, context);
  const at = words.findLastIndex((word) => plainText(word) === text);
  const [previous, word] = [words[at - 1], words[at]];
  const isAdjacent = previous && word && context.source.slice(previous.end, word.start).trim() === "";
  return isAdjacent ? { start: previous.end, end: word.end, text: "" } : undefined;
}

/** `exit` would leave only a subshell, and a pipeline hides the failure. */
export function orExit(push: Invocation, context: Context<unknown>): Edit | undefined {
  if (mustStayPlain(context)) return undefined;
  const command = writtenOnce(push, context);
  const isInMainShell = push.via.length === 0 && push.status.kind !== "hidden";
  const isPiped = push.stdout.kind === "pipe";
  return command && isInMainShell && !isPiped ? insertion(command.end, " || exit") : undefined;
}

/** A step with the separator on one side of it. Undefined if it stands alone, or `||` or a comment is in the way. */
function withSeparator(step: Span, context: Context<unknown>): Span | undefined {
  const isStep = ({ start, end }: Span): boolean => start === step.start && end === step.end;
  const chain = nodesOf(context).find((node) => node.kind === "chain" && node.items.some(isStep));
  const siblings = chain?.kind === "chain" ? chain.items : (outlineOf(context).placesOf(step)[0]?.list ?? []);
  const at = siblings.findIndex(isStep);
  if (at < 0) return undefined;
  const [previous, next] = [siblings[at - 1], siblings[at + 1]];
  const separates = (start: number, end: number): boolean => ONLY_SEPARATOR.test(context.source.slice(start, end));
  if (previous) return separates(previous.end, step.start) ? { start: previous.end, end: step.end } : undefined;
  return next && separates(step.end, next.start) ? { start: step.start, end: next.start } : undefined;
}

/** Takes the commands out. Where that would break the syntax, `true` stands in for one. */
export function without(calls: readonly Invocation[], context: Context<unknown>): Edit[] | undefined {
  const edits: Edit[] = [];
  for (const call of calls) {
    const command = writtenOnce(call, context);
    if (!command) return undefined;
    const span = withSeparator(command, context);
    const isFree = span && edits.every(({ start, end }) => end <= span.start || span.end <= start);
    edits.push(isFree ? { ...span, text: "" } : { start: command.start, end: command.end, text: "true" });
  }
  return edits;
}
