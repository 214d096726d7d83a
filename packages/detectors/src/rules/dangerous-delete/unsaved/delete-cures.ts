// Edits that make a delete wait for the steps that save its files, and that take the saved files out of its way.
import type { Invocation, Value } from "@foreshell/analysis";
import { mayFollow } from "@foreshell/analysis/internal";
import { quote, type Chain, type Node, type Span } from "@foreshell/lexer";
import { onlyLooks } from "../../../shared/changes.js";
import type { Edit } from "../../../shared/correction.js";
import { insertion, outlineOf } from "../../../shared/outline.js";
import { commandOf, plainText, wordsOf } from "../../../shared/written.js";
import type { Context } from "../../../types.js";
import { holds, operatorBefore, outwardsFrom, PIPEFAIL, replacement } from "./syntax.js";
import { repeaterOf } from "./transfers.js";

const DOES_NOTHING = ["true", ":"];
const LEAVES_ROUND = ["continue", "break", "return", "exit"];
/** Nothing waits for these, or takes their status. */
const UNSTOPPABLE: readonly Node["kind"][] = ["background", "disowned", "substitution"];
/** Blanks, semicolons and line breaks, and so no comment. */
const ONLY_SEPARATORS = /^[\s;]*$/;
/** How many steps may be chained with `&&` on the way to the delete. */
const MOST_JOINED = 16;

function firstWord(node: Node): string {
  return (node.kind === "simple" ? plainText(wordsOf(node)[0]) : undefined) ?? "";
}

/** `xargs` fails if one of its commands does, and `find -exec … \;` does not. */
function throughXargs(call: Invocation, context: Context<unknown>): Edit[] | undefined {
  const words = wordsOf(commandOf(call, context));
  const texts = words.map(plainText);
  const [action, beforeLast, last] = [words[texts.indexOf("-exec")], words.at(-2), words.at(-1)];
  if (!action || !beforeLast || !last || texts.indexOf(";") !== words.length - 1) return undefined;
  if (texts[0] !== call.program || texts.indexOf("-exec") !== texts.lastIndexOf("-exec")) return undefined;
  return [replacement(action, "-print0 | xargs -0 -I{}"), replacement({ start: beforeLast.end, end: last.end }, "")];
}

/** Makes what follows `||` end the command. Undefined unless that is the last item. */
function endingFallback(chain: Chain, item: Node, removal: Span, { source }: Context<unknown>): Edit[] | undefined {
  const fallback = chain.items.at(-1);
  if (!fallback || chain.operators.indexOf("||") !== chain.operators.length - 1) return undefined;
  const beforeFallback = chain.items.at(-2) ?? item;
  const gap = source.slice(chain.end, removal.start);
  const isNext = chain.end < removal.start && ONLY_SEPARATORS.test(gap);
  if (DOES_NOTHING.includes(firstWord(fallback)) && isNext)
    return [replacement({ start: beforeFallback.end, end: removal.start }, " && ")];
  if ([...DOES_NOTHING, ...LEAVES_ROUND].includes(firstWord(fallback))) return [replacement(fallback, "exit 1")];
  return [insertion(fallback.start, "{ "), insertion(fallback.end, "; exit 1; }")];
}

/** Makes a failure of this command or pipeline end its shell, or keep the delete from running. */
function gating(item: Node, step: Invocation, removal: Invocation, context: Context<unknown>): Edit[] | undefined {
  const around = outwardsFrom(item, context)[1];
  const statement = around?.kind === "chain" ? around : item;
  const isCondition =
    around && "condition" in around && Array.isArray(around.condition) && around.condition.includes(item);
  if (isCondition) return undefined;
  if (statement.kind === "chain") {
    const goesOnAfterFailure = statement.operators
      .slice(statement.items.findIndex((each) => each === item))
      .includes("||");
    if (goesOnAfterFailure) return endingFallback(statement, item, removal.span, context);
    if (holds(statement, removal.span)) return [];
  }
  const isNear = removal.index - step.index <= MOST_JOINED;
  // A `grep` between them may find nothing, and must not stop the delete.
  const mayFailHarmlessly = (call: Invocation): boolean =>
    !holds(statement, call.span) && onlyLooks(call, context) && call.program !== "echo";
  const canJoin = isNear && !context.analysis.invocations.slice(step.index + 1, removal.index).some(mayFailHarmlessly);
  return (
    (canJoin ? outlineOf(context).joined(statement, removal.span) : undefined) ?? [insertion(statement.end, " || exit")]
  );
}

function stoppingAt(step: Invocation, removal: Invocation, context: Context<unknown>): Edit[] | undefined {
  const repeater = repeaterOf(step);
  const deciding = repeater?.call ?? step;
  const nodes = outwardsFrom(commandOf(deciding, context), context);
  const [command] = nodes;
  if (!command || nodes.some(({ kind }) => UNSTOPPABLE.includes(kind))) return undefined;
  const parts = [repeater?.launch.ignoresFailure ? throughXargs(deciding, context) : []];
  // `exit` ends only the stage of a pipeline, or the subshell, that it is in. Each of those has to pass the failure on.
  const borders = nodes.filter(
    (node) => (node.kind === "pipeline" || node.kind === "subshell") && !holds(node, removal.span),
  );
  const items = nodes[1] === borders[0] && nodes[1]?.kind === "pipeline" ? borders : [command, ...borders];
  const isHidden = (node: Node): boolean => node.kind === "pipeline" && !holds(node.commands.at(-1) ?? node, command);
  if (borders.some(isHidden)) parts.push([PIPEFAIL]);
  const waitsAlready = repeater !== undefined && !mayFollow(deciding, "failure", removal);
  for (const item of waitsAlready ? [] : items) {
    const isStage = outwardsFrom(item, context)[1]?.kind === "pipeline";
    if (!isStage) parts.push(gating(item, step, removal, context));
  }
  return parts.every((edits) => edits !== undefined) ? parts.flat() : undefined;
}

export function stopping(
  steps: readonly Invocation[],
  removal: Invocation,
  context: Context<unknown>,
): Edit[] | undefined {
  const parts = steps.map((step) => stoppingAt(step, removal, context));
  return parts.every((edits) => edits !== undefined) ? parts.flat() : undefined;
}

/** Moves `gallery/saved` to `gallery-saved` just before `gallery` is deleted. */
export function rescuing(
  destination: Value,
  deleted: string,
  removal: Invocation,
  context: Context<unknown>,
): Edit | undefined {
  const [command, around] = outwardsFrom(commandOf(removal, context), context);
  if (!command || !destination.known || !removal.cwd.known || removal.via.length > 0) return undefined;
  const here = `${removal.cwd.text}/`;
  const [name] = destination.text.slice(deleted.length + 1).split("/");
  if (!name || !deleted.startsWith(here) || operatorBefore(command, around) === "||") return undefined;
  const folder = deleted.slice(here.length);
  return insertion(command.start, `mv ${quote(`${folder}/${name}`)} ${quote(`${folder}-${name}`)} && `);
}
