// Finds what cutting a bundle into units has to know of its syntax.
import type { Function as FunctionNode, Node, Property } from "estree";
import { rangeOf } from "./edits.js";

export interface Survey {
  /** Where a name is also a key, as in `{ a }`. */
  readonly shorthands: Set<number>;
  /** Where a name is called. */
  readonly callees: Set<number>;
  /** Where a name may be kept for later: outside all functions and classes, or as the value of a property. */
  readonly held: Set<number>;
  /** The properties outside all functions and classes whose value is a function. */
  readonly rows: (Property & { readonly value: FunctionNode })[];
}

function isFunction(node: Node): boolean {
  return node.type === "FunctionExpression" || node.type === "ArrowFunctionExpression";
}

function visit(value: unknown, atTop: boolean, found: Survey): void {
  if (typeof value !== "object" || value === null) return;
  const node = value as Node;
  if (node.type === "Identifier" && atTop) found.held.add(rangeOf(node).start);
  if (node.type === "Property" && node.value.type === "Identifier") found.held.add(rangeOf(node.value).start);
  if (node.type === "CallExpression" && node.callee.type === "Identifier")
    found.callees.add(rangeOf(node.callee).start);
  if (node.type === "Property" && node.shorthand) found.shorthands.add(rangeOf(node.value).start);
  if (node.type === "Property" && atTop && node.kind === "init" && !node.computed && isFunction(node.value))
    found.rows.push(node as Survey["rows"][number]);
  const opensScope = /Function|Class|Block/.test(node.type ?? "");
  for (const child of Object.values(node)) visit(child, atTop && !opensScope, found);
}

export function survey(tree: Node): Survey {
  const found: Survey = { shorthands: new Set(), callees: new Set(), held: new Set(), rows: [] };
  visit(tree, true, found);
  return found;
}

/** `super` and a private name mean something only where they are written. */
export function isMovable(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return true;
  const { type } = value as Node;
  return type !== "Super" && type !== "PrivateIdentifier" && Object.values(value).every(isMovable);
}
