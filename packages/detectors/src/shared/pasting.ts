// A command's own text, for use in a fix.
import type { Invocation } from "@foreshell/analysis";
import type { Span } from "@foreshell/lexer";
import { spell } from "./wording.js";

const LONGEST = 300;
/** A line break or a heredoc. */
const NEEDS_MORE_LINES = /\n|<</;
/** A backtick, a written `\n`, or a word such as `body=@reply.md`. */
const SUSPECT_PROSE = /`|\\n|[ =]['"]?@/;

/** Leaves out what is long, needs more lines, or holds prose that another detector may have a word on. */
function pasteable(text: string | undefined): string | undefined {
  if (text === undefined || text.length > LONGEST) return undefined;
  return NEEDS_MORE_LINES.test(text) || SUSPECT_PROSE.test(text) ? undefined : text;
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
