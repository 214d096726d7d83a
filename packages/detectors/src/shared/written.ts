// How a command is written, for a fix that edits it.
import type { Invocation } from "@foreshell/analysis";
import { textsOf } from "@foreshell/analysis/internal";
import { parse, walk, type Node, type Script, type SimpleCommand, type Word } from "@foreshell/lexer";
import { perCheck } from "../engine/state.js";
import type { Context } from "../types.js";

/** Steps behind which the code is a string, and no part of the source's tree. */
const FROM_TEXT = ["shell", "eval", "trap"];

/** The source's tree, which the analysis has unless it failed. */
export function treeOf({ analysis, source, shell }: Context<unknown>): Script {
  const [first] = textsOf(analysis);
  return (first?.code.text === source ? first.parsed : parse(source, { shell })).script;
}

/** Every node of the source, parents first. */
export const nodesOf = perCheck((context) => {
  const nodes: Node[] = [];
  walk(treeOf(context), (node) => void nodes.push(node));
  return nodes;
});

/** Each simple command by where it starts, and by where each of its words does: a wrapper's command starts at one. */
const commandsByStart = perCheck((context) => {
  const commands = new Map<number, SimpleCommand>();
  for (const node of nodesOf(context)) {
    if (node.kind === "simple") for (const { start } of [node, ...node.words]) commands.set(start, node);
  }
  return commands;
});

export function isInSource(call: Invocation): boolean {
  return !call.remote && !call.via.some((step) => FROM_TEXT.includes(step.kind));
}

/** The command that an invocation is written as, with any wrappers. Undefined for code in a string. */
export function commandOf(call: Invocation, context: Context<unknown>): SimpleCommand | undefined {
  return isInSource(call) ? commandsByStart(context).get(call.span.start) : undefined;
}

export function wordsOf(command: SimpleCommand | undefined): Word[] {
  return command?.words.filter((word) => word.kind === "word") ?? [];
}

/** A word's text up to its first expansion, and whether that is all of it. */
export function plainStart(word: Word): { readonly text: string; readonly whole: boolean } {
  let text = "";
  for (const outer of word.parts) {
    for (const part of outer.kind === "double-quoted" ? outer.parts : [outer]) {
      if (!("text" in part)) return { text, whole: false };
      text += part.text;
    }
  }
  return { text, whole: true };
}

/** The text of a word that has no expansion. */
export function plainText(word: Word | undefined): string | undefined {
  const start = word && plainStart(word);
  return start?.whole ? start.text : undefined;
}
