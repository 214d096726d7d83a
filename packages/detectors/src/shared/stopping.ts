// Edits that make a failure count, for the detectors that find a lost one.
import type { Invocation } from "@foreshell/analysis";
import { readingOf } from "@foreshell/analysis/internal";
import type { Span } from "@foreshell/lexer";
import type { Context } from "../types.js";
import { after, firstChange, firstWhere, onlyLooks, putsBack } from "./changes.js";
import type { Edit } from "./correction.js";
import { insertion, outlineOf } from "./outline.js";

export const firstRestoration = firstWhere(putsBack);

/** Without `-f`, curl exits with 0 on an HTTP error. */
export function passesHttpErrors(call: Invocation): boolean {
  return call.program === "curl" && readingOf(call)?.line.options.has("--fail", "--fail-with-body") === false;
}

/** The option goes last, where it spoils no allow rule that matches by prefix. */
export function failOnHttpErrors(call: Invocation, context: Context<unknown>): Edit[] {
  const word = passesHttpErrors(call) ? outlineOf(context).commandAt(call.span)?.words.at(-1) : undefined;
  return word ? [insertion(word.end, " -fS")] : [];
}

/** In `git commit; git push` the push has to wait as well. */
function lastChangeFrom(change: Invocation, context: Context<unknown>): Invocation {
  let last = change;
  for (let next: Invocation | undefined = change; next; next = firstChange(after(last, context), context)) last = next;
  return last;
}

/** Makes `change` and the changes after it wait for the success of `step`, which is written at `span`. */
export function stopBefore(
  change: Invocation,
  step: Invocation,
  span: Span,
  context: Context<unknown>,
): Edit[] | undefined {
  const outline = outlineOf(context);
  const restoration = firstRestoration(after(step, context), context);
  const [place] = outline.placesOf(span);
  const statement = place?.list[place.at];
  if (statement?.end !== span.end) return undefined;

  // A `grep` between them may find nothing, and must not stop the change. Neither may a failure skip `git stash pop`.
  const mayFailHarmlessly = (call: Invocation): boolean => onlyLooks(call, context) && call.program !== "echo";
  const joinedTo = (last: Invocation): Edit[] | undefined => {
    const between = context.analysis.invocations.slice(step.index + 1, last.index);
    return restoration || between.some(mayFailHarmlessly) ? undefined : outline.joined(span, last.span);
  };
  const last = lastChangeFrom(change, context);
  // What the statement of the first change holds besides runs as it did.
  const isOneStatement = outline.placesOf(change.span).some(({ list, at }) => (list[at]?.end ?? 0) >= last.span.end);
  const joined = joinedTo(isOneStatement ? change : last);
  if (joined || mustStayPlain(context)) return joined;
  if (!restoration) return [insertion(span.end, " || exit")];
  const undo =
    outline.commandAt(restoration.span) && context.source.slice(restoration.span.start, restoration.span.end);
  return undo ? [insertion(span.end, ` || { ${undo}; exit 1; }`)] : undefined;
}

/** Claude Code would run the command under narrow allow rules, and would not with a group, a variable or `exit`. */
export function mustStayPlain(context: Context<unknown>): boolean {
  const needsApproval = ({ program }: Invocation): boolean => program === "set" || program === "exit";
  return context.host === "claude" && outlineOf(context).isPlain && !context.analysis.invocations.some(needsApproval);
}
