// Where the words and commands that a fix changes are written.
import type { Invocation, Value } from "@foreshell/analysis";
import type { Chain, Node, Span, Word } from "@foreshell/lexer";
import { perCheck } from "../../../engine/state.js";
import { insertion } from "../../../shared/outline.js";
import type { Edit } from "../../../shared/correction.js";
import { commandOf, nodesOf, wordsOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";

export const PIPEFAIL = insertion(0, "set -o pipefail; ");

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** For each node, the smallest one around it. */
const parents = perCheck((context) => {
  const found = new Map<Node, Node | undefined>();
  const open: Node[] = [];
  for (const node of nodesOf(context)) {
    while (open.length > 1 && !holds(open.at(-1) as Node, node)) open.pop();
    found.set(node, open.at(-1));
    open.push(node);
  }
  return found;
});

/** The node and those around it, innermost first. */
export function outwardsFrom(node: Node | undefined, context: Context<unknown>): Node[] {
  const nodes: Node[] = [];
  for (let next = node; next; next = parents(context).get(next)) nodes.push(next);
  return nodes;
}

/** The operator in front of an item of a chain. */
export function operatorBefore(item: Span, around: Node | undefined): Chain["operators"][number] | undefined {
  return around?.kind === "chain"
    ? around.operators[around.items.findIndex((each) => holds(each, item)) - 1]
    : undefined;
}

/** The word that an argument is written as, if the words from there to the end stand for one argument each. */
export function wordOf(call: Invocation, argument: Value, context: Context<unknown>): Word | undefined {
  const wrapper = call.via.findLast((step) => step.kind === "wrapper");
  const outer = wrapper?.kind === "wrapper" ? wrapper.invocation : call;
  const { argv } = outer.argv.includes(argument) ? outer : call;
  const words = wordsOf(commandOf(call, context));
  return words.length === argv.length ? words[argv.indexOf(argument)] : undefined;
}

export function replacement({ start, end }: Span, text: string): Edit {
  return { start, end, text };
}
