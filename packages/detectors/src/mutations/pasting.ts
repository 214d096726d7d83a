// A command's own text, for use in a fix.
import type { Invocation } from "@foreshell/analysis";
import type { Span } from "@foreshell/lexer";
import { spell } from "../shared/wording.js";

const LONGEST = 300;

/** Leaves out what is long, needs more lines, or holds prose that another detector may have a word on. */
function pasteable(text: string | undefined): string | undefined {
  return text === undefined || text.length > LONGEST || /[\n`]|\\n|<<|[ =]['"]?@/.test(text) ? undefined : text;
}

/** The invocation with its wrappers (`sudo`, `timeout`) and without its redirects. */
export function pasteCall(call: Invocation): string | undefined {
  const start = call.via.findLastIndex((step) => step.kind !== "wrapper") + 1;
  const step = call.via[start];
  const outermost = step?.kind === "wrapper" ? step.invocation : call;
  return outermost.remote || outermost.argv.length > LONGEST ? undefined : pasteable(spell(outermost.argv));
}

/** The source of a construct around the invocation, unless it is code in a string or the body of a function. */
export function pasteSource(source: string, { start, end }: Span, call: Invocation): string | undefined {
  const nested = call.remote || call.via.some((step) => ["shell", "eval", "trap", "function"].includes(step.kind));
  return nested || end - start > LONGEST ? undefined : pasteable(source.slice(start, end));
}
