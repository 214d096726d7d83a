// Names that zsh keeps for itself, and arrays, which it counts from 1.
import { surprisesOf } from "@foreshell/analysis/internal";
import { walk, type Node, type Parameter, type Span } from "@foreshell/lexer";
import { outlineOf } from "../../shared/outline.js";
import { respeltStatusArray } from "../../shared/status-array.js";
import { mutationOf } from "../../shared/steps.js";
import { mention } from "../../shared/wording.js";
import type { Context, Edit } from "../../types.js";
import { isAtTop, shown, type Fault, type SurpriseOf } from "./fault.js";

const NAMING_BUILTINS = ["read", "local", "declare", "typeset", "unset"];
const NUMBER = /^\d+$/;
/** Subscripts that mean the same in both shells. */
const SAME_SUBSCRIPT = /^([@*]|-\d+)$/;

function nodesOf(context: Context<unknown>): Node[] {
  const nodes: Node[] = [];
  for (const statement of outlineOf(context).statements) walk(statement, (node) => void nodes.push(node));
  return nodes;
}

/** Undefined if the name is also passed to a program, for which it has to stay. */
function renaming(name: string, replacement: string, context: Context<unknown>): Edit[] | undefined {
  const textAt = ({ start, end }: Span): string => context.source.slice(start, end);
  const whole = new RegExp(`\\b${name}\\b`, "g");
  const starts = new Set<number>();
  const addFirst = (node: Span): void => void starts.add(node.start + textAt(node).search(whole));
  for (const node of nodesOf(context)) {
    if ("name" in node && node.name === name && node.kind !== "function" && node.kind !== "tilde") addFirst(node);
    if (node.kind === "arithmetic" || node.kind === "arithmetic-command")
      for (const { index } of textAt(node).matchAll(whole)) starts.add(node.start + index);
    if (node.kind !== "simple" || !node.words[0]) continue;
    const program = textAt(node.words[0]);
    const given = program === "export" ? node.words : node.assignments;
    if (given.some((word) => textAt(word).split("=")[0] === name)) return undefined;
    if (NAMING_BUILTINS.includes(program)) node.words.filter((word) => textAt(word) === name).forEach(addFirst);
  }
  return [...starts].map((start) => ({ start, end: start + name.length, text: replacement }));
}

export function reservedNameFault(surprise: SurpriseOf<"reserved-name">, context: Context<unknown>): Fault {
  const { span, name } = surprise;
  let replacement = `my_${name}`;
  while (context.source.includes(replacement)) replacement += "_";
  const message =
    name === "status"
      ? "In zsh `status` is read-only, and assigning to it stops the shell."
      : "In zsh `path` is another name for `PATH`, so after assigning to it no program is found.";
  const renamed = isAtTop(surprise, context) ? renaming(name, replacement, context) : undefined;
  // The assignment itself may be one that was not found: `printf -v status`.
  const edits = renamed?.some(({ start }) => span.start <= start && start < span.end) ? renamed : undefined;
  return { kind: `reserved-${name}`, span, refuses: true, message, advice: "Give the variable another name", edits };
}

/** Undefined unless every subscript of the array is written as a number. */
function countingFromOne(name: string, context: Context<unknown>): Edit[] | undefined {
  const edits: Edit[] = [];
  for (const node of nodesOf(context)) {
    if (node.kind === "keyed-element") return undefined;
    if ((node.kind !== "parameter" && node.kind !== "assignment") || node.name !== name || !node.subscript) continue;
    const { start, end } = node.subscript;
    const written = context.source.slice(start, end);
    if (NUMBER.test(written)) edits.push({ start, end, text: String(Number(written) + 1) });
    else if (!SAME_SUBSCRIPT.test(written)) return undefined;
  }
  return edits.length > 0 ? edits : undefined;
}

export function elementZeroFault(surprise: SurpriseOf<"element-zero">, context: Context<unknown>): Fault {
  const { span, name } = surprise;
  return {
    kind: "element-zero",
    span,
    refuses: true,
    message: `zsh counts the elements of an array from 1, so \`${name}\` has no element 0 for ${shown(span, context)}.`,
    advice: "Count from 1",
    edits: isAtTop(surprise, context) ? countingFromOne(name, context) : undefined,
  };
}

export function statusArrayFault(surprise: SurpriseOf<"status-array">, context: Context<unknown>): Fault | undefined {
  const { span, at, stages, isOwn } = surprise;
  // `${PIPESTATUS[0]:-${pipestatus[1]}}` is written for both shells.
  const isReadRightly = surprisesOf(context.analysis).some(
    (other) => other.kind === "status-array" && other.isOwn && other.stages === stages,
  );
  if (isOwn || isReadRightly) return undefined;
  const hidden = context.analysis.invocations.filter(
    ({ status }) => status.kind === "hidden" && status.wrongArray && status.by.to === at,
  );
  const mutation = hidden.find((call) => mutationOf(call, context.config));
  const step = mutation ?? hidden[0];
  const isThisRead = (node: Node): node is Parameter => node.kind === "parameter" && node.start === span.start;
  const read = isAtTop(surprise, context) ? nodesOf(context).find(isThisRead) : undefined;
  const edit = read && respeltStatusArray(read, context);
  return {
    kind: "status-array",
    span,
    refuses: mutation !== undefined,
    message: `In zsh the status array is \`pipestatus\`. \`PIPESTATUS\` is empty, so the status${step ? ` of ${mention(step.argv)}` : ""} is lost.`,
    advice: "Read the first stage's status as `${pipestatus[1]}`",
    edits: edit && [edit],
  };
}
