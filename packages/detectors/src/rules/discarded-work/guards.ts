// The conditions around a step, by the syntax. `[[` and `((` are no invocations, so no gates speak of them.
import type { Invocation } from "@foreshell/analysis";
import { walk, type Chain, type If, type Node, type Span } from "@foreshell/lexer";
import { perCheck } from "../../engine/state.js";
import { outlineOf } from "../../shared/outline.js";
import type { Context } from "../../types.js";

/** The step runs only if this condition has this outcome. */
export interface Guard {
  readonly condition: Node;
  readonly succeeds: boolean;
}

const found = perCheck(() => new Map<Invocation, Guard[]>());

export function encloses(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

function guard(condition: Node | undefined, succeeds: boolean): Guard[] {
  if (condition?.kind === "pipeline" && condition.negated && condition.commands.length === 1)
    return guard(condition.commands[0], !succeeds);
  return condition ? [{ condition, succeeds }] : [];
}

function guardsInIf({ clauses, otherwise }: If, span: Span): Guard[] {
  const holdsStep = (body: readonly Span[]): boolean => body.some((statement) => encloses(statement, span));
  const taken = holdsStep(otherwise ?? []) ? clauses.length : clauses.findIndex(({ body }) => holdsStep(body));
  return clauses.slice(0, taken + 1).flatMap(({ condition }, at) => guard(condition.at(-1), at === taken));
}

/** In `a || b && c`, c runs after either a or b has succeeded, so neither is a guard. */
function guardsInChain({ items, operators }: Chain, span: Span): Guard[] {
  const place = items.findIndex((item) => encloses(item, span));
  const operator = operators[place - 1];
  const guards: Guard[] = [];
  for (let at = place - 1; at >= 0 && (operators[at - 1] ?? operator) === operator; at--)
    guards.push(...guard(items[at], operator === "&&"));
  return guards;
}

export function guardsOf(step: Invocation, context: Context<unknown>): Guard[] {
  const earlier = found(context).get(step);
  if (earlier) return earlier;
  const guards: Guard[] = [];
  const statement = outlineOf(context).statements.find((one) => encloses(one, step.span));
  const visit = (node: Node): boolean => {
    if (!encloses(node, step.span)) return false;
    if (node.kind === "if") guards.push(...guardsInIf(node, step.span));
    if (node.kind === "chain") guards.push(...guardsInChain(node, step.span));
    return true;
  };
  if (statement) walk(statement, visit);
  found(context).set(step, guards);
  return guards;
}
