import type { CompoundCommand, Node, SimpleCommand } from "./tree.js";

/**
 * Calls `visit` on the node and on everything in it, parents first and in source order; a heredoc's body comes with
 * its redirect. When `visit` returns false, that node's children are skipped.
 */
export function walk(node: Node, visit: (node: Node) => unknown): void {
  const stack: Node[] = [];
  for (let next: Node | undefined = node; next !== undefined; next = stack.pop()) {
    if (visit(next) === false) continue;
    // Most nodes are words of one literal, which need no trip through the stack.
    if (next.kind === "word" && next.parts.length === 1 && next.parts[0]!.kind === "literal") visit(next.parts[0]!);
    else pushChildren(stack, next);
  }
}

// Children go on the stack last first.
function pushChildren(stack: Node[], node: Node): void {
  switch (node.kind) {
    case "literal":
      return;
    case "word":
    case "double-quoted":
    case "heredoc":
    case "extended-glob":
    case "glob-group":
    case "glob-qualifiers":
    case "command-path":
      return pushAll(stack, node.parts);
    case "simple":
      return pushSimple(stack, node);
    case "single-quoted":
    case "escaped":
    case "ansi-c-quoted":
    case "tilde":
    case "brace-sequence":
    case "numeric-range":
      return;
    case "redirect":
      push(stack, node.heredoc);
      return push(stack, node.target);
    case "script":
      return pushAll(stack, node.statements);
    case "pipeline":
      return pushAll(stack, node.commands);
    case "chain":
      return pushAll(stack, node.items);
    case "parameter":
      push(stack, node.second);
      push(stack, node.operand);
      return push(stack, node.subscript);
    case "substitution":
    case "file-substitution":
      return pushAll(stack, node.body);
    case "assignment":
    case "keyed-element":
      push(stack, node.value);
      return push(stack, node.subscript);
    case "background":
    case "disowned":
      return push(stack, node.statement);
    case "array":
      return pushAll(stack, node.elements);
    case "arithmetic":
      return push(stack, node.expression);
    case "brace-list":
      return pushAll(stack, node.alternatives);
    case "function":
    case "coproc":
      return push(stack, node.body);
    case "if-clause":
      pushAll(stack, node.body);
      return pushAll(stack, node.condition);
    case "case-clause":
      pushAll(stack, node.body);
      return pushAll(stack, node.patterns);
    case "test":
      return pushAll(stack, node.operands);
    case "test-logic":
      return pushAll(stack, node.tests);
    case "zsh-parameter":
      pushAll(stack, node.modifiers);
      push(stack, node.second);
      push(stack, node.operand);
      pushAll(stack, node.subscripts);
      push(stack, node.inner);
      return pushAll(stack, node.flagExpansions);
    case "modifier":
      return pushAll(stack, node.operands);
    case "brace-range":
      push(stack, node.step);
      return pushAll(stack, [node.first, node.last]);
    case "function-list":
      push(stack, node.body);
      return pushAll(stack, node.names);
    default:
      return pushCompound(stack, node);
  }
}

function pushCompound(stack: Node[], node: CompoundCommand): void {
  const first = stack.length;
  pushBodyAndRedirects(stack, node);
  // In zsh a redirect may come first, or among a call's words: `>f { a }`, `() { a } >f b`.
  if (node.redirects[0]?.start !== node.start && node.kind !== "anonymous-function") return;
  for (const child of stack.splice(first).sort((left, right) => right.start - left.start)) stack.push(child);
}

function pushBodyAndRedirects(stack: Node[], node: CompoundCommand): void {
  pushAll(stack, node.redirects);
  switch (node.kind) {
    case "subshell":
    case "group":
      return pushAll(stack, node.body);
    case "if":
      pushAll(stack, node.otherwise ?? []);
      return pushAll(stack, node.clauses);
    case "while":
    case "until":
      pushAll(stack, node.body);
      return pushAll(stack, node.condition);
    case "for":
    case "select":
    case "tuple-for":
      pushAll(stack, node.body);
      return pushAll(stack, node.words ?? []);
    case "arithmetic-for":
      pushAll(stack, node.body);
      return pushAll(stack, [node.initial, node.condition, node.step]);
    case "case":
      pushAll(stack, node.clauses);
      return push(stack, node.subject);
    case "conditional":
      return push(stack, node.test);
    case "repeat":
      pushAll(stack, node.body);
      return push(stack, node.count);
    case "always":
      pushAll(stack, node.cleanup);
      return pushAll(stack, node.body);
    case "anonymous-function":
      pushAll(stack, node.words);
      return pushAll(stack, node.body);
    case "arithmetic-command":
      return push(stack, node.expression);
  }
}

// Redirects may stand anywhere among the assignments and words: `>f a=1 b 2>g c`.
function pushSimple(stack: Node[], { assignments, words, redirects }: SimpleCommand): void {
  let redirect = redirects.length - 1;
  for (let index = assignments.length + words.length - 1; index >= 0; index--) {
    const item = index < assignments.length ? assignments[index]! : words[index - assignments.length]!;
    while (redirect >= 0 && redirects[redirect]!.start > item.start) stack.push(redirects[redirect--]!);
    stack.push(item);
  }
  while (redirect >= 0) stack.push(redirects[redirect--]!);
}

function push(stack: Node[], node: Node | null): void {
  if (node !== null) stack.push(node);
}

function pushAll(stack: Node[], nodes: readonly Node[]): void {
  for (let index = nodes.length - 1; index >= 0; index--) stack.push(nodes[index]!);
}
