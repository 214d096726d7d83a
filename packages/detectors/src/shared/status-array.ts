// The array that holds the status of each stage of a pipeline, as each shell spells it.
import type { Parameter } from "@foreshell/lexer";
import type { Context, Edit } from "../types.js";

const ELEMENT = /^\d+$/;

export function statusOfStage(index: number, shell: "bash" | "zsh"): string {
  return shell === "zsh" ? `\${pipestatus[${index + 1}]}` : `\${PIPESTATUS[${index}]}`;
}

/** `${PIPESTATUS[0]:-1}` as `${pipestatus[1]:-1}`, or the other way round: zsh counts from 1. */
export function respeltStatusArray(
  { start, end, braced, name, subscript, prefix }: Parameter,
  { source, shell }: Context<unknown>,
): Edit | undefined {
  if (prefix || subscript?.parts.some((part) => part.kind !== "literal")) return undefined;
  if (!braced) return source[end] === "[" ? undefined : { start, end, text: statusOfStage(0, shell) };
  const [array, shift] = shell === "zsh" ? ["pipestatus", 1] : ["PIPESTATUS", -1];
  const opening = "${";
  if (!subscript)
    return { start, end: start + opening.length + name.length, text: statusOfStage(0, shell).slice(0, -1) };
  const written = source.slice(subscript.start, subscript.end);
  if (!ELEMENT.test(written) && written !== "@" && written !== "*") return undefined;
  const index = ELEMENT.test(written) ? Math.max(0, Number(written) + shift) : written;
  return { start, end: subscript.end, text: `${opening}${array}[${index}` };
}
