import type { Invocation } from "@foreshell/analysis";
import type { Redirect } from "@foreshell/lexer";
import type { Edit } from "../../shared/correction.js";
import { outlineOf } from "../../shared/outline.js";
import type { Context } from "../../types.js";

const STDERR = 2;

/** Whether `|| true` or the like follows the step. */
export function isExcused({ span }: Invocation, context: Context<unknown>): boolean {
  const [place] = outlineOf(context).placesOf(span);
  const statement = place?.list[place.at];
  if (statement?.kind !== "chain") return false;
  return statement.operators[statement.items.findIndex(({ end }) => span.end <= end)] === "||";
}

/** Edits to the step's own redirects that let stderr through. Undefined if it is silenced from further out. */
export function unsilenced({ span }: Invocation, context: Context<unknown>): Edit[] | undefined {
  const { source } = context;
  const unsilence = ({ start, end, descriptor, operator, target }: Redirect): Edit[] => {
    if (descriptor === STDERR) return [{ start: source[start - 1] === " " ? start - 1 : start, end, text: "" }];
    const takesBoth = operator === "&>" || operator === "&>>" || (operator === ">&" && source[target.start] === "/");
    return takesBoth ? [{ start, end: target.start, text: ">" }] : [];
  };
  const edits = outlineOf(context).commandAt(span)?.redirects.flatMap(unsilence);
  return edits?.length ? edits : undefined;
}
