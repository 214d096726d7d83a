// Whether a bracket in the pattern would really keep a search from finding its own command.
import type { Invocation, Value } from "@foreshell/analysis";
import { known, processSearchOf, readingOf, textOf, unglobbed, type Pattern } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import { bracket } from "../../shared/regex/bracket.js";
import { compile } from "../../shared/regex/matcher.js";
import type { Context } from "../../types.js";
import { budgetFor, displayed } from "../../shared/processes/own-processes.js";

export type Respelling =
  | { readonly kind: "works"; readonly argv: readonly Value[] }
  /** It would work in a call of its own, but the rest of this command matches too. */
  | { readonly kind: "mentioned" }
  | { readonly kind: "none" };

const WORK_PER_INVOCATION = 100;
const respellingBudget = perCheck(({ source }) => budgetFor(source));

/** The source with the pattern respelt in each search like this one. */
function rewrite(search: Invocation, from: string, to: string, { source, analysis }: Context<object>): string {
  let written = "";
  let done = 0;
  for (const other of analysis.invocations) {
    if (other.span.start < done || !other.argv.some((word) => textOf(unglobbed(word))?.includes(from))) continue;
    const alike = other.program === search.program && other.stdin !== undefined;
    if (other !== search && !(processSearchOf(readingOf(other))?.full ?? alike)) continue;
    const offset = source.slice(other.span.start, other.span.end).lastIndexOf(from);
    if (offset < 0) continue;
    written += source.slice(done, other.span.start + offset) + to;
    done = other.span.start + offset + from.length;
  }
  return written + source.slice(done);
}

export function respell(search: Invocation, patterns: readonly Pattern[], context: Context<object>): Respelling {
  const budget = respellingBudget(context);
  const [pattern] = patterns;
  // Rewriting goes through the whole source, so only the first findings of a huge command get it.
  budget.left -= 2 * context.source.length + WORK_PER_INVOCATION * context.analysis.invocations.length;
  if (!pattern || patterns.length > 1 || budget.left < 0) return { kind: "none" };

  const text = bracket(pattern);
  const matcher = compile({ ...pattern, text }, budget);
  const finds = (command: string): boolean | undefined => matcher?.test(`${context.shell} -c ${displayed(command)}`);
  const at = search.argv.findLastIndex((word) => textOf(unglobbed(word)) === pattern.text);
  const argv = search.argv.map((word, index): Value => (index === at ? known(text) : word));
  if (at < 1 || finds(argv.map((word) => (word.known ? word.text : "?")).join(" ")) !== false) return { kind: "none" };
  const found = finds(rewrite(search, pattern.text, text, context));
  return found === false ? { kind: "works", argv } : { kind: found ? "mentioned" : "none" };
}
