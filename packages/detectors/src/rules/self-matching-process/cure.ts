// The whole command, with none of its searches finding it any more.
import { quote } from "@foreshell/lexer";
import { applyEdits, correction, type Edit } from "../../shared/correction.js";
import type { Budget } from "../../shared/regex/automaton.js";
import { bracket } from "../../shared/regex/bracket.js";
import { compile } from "../../shared/regex/matcher.js";
import { commandOf, plainText, wordsOf } from "../../shared/written.js";
import type { Context } from "../../types.js";
import { selfMatchOf, type Options, type SelfMatch } from "./matches.js";
import { budgetFor, displayed } from "../../shared/processes/own-processes.js";

const MOST_SEARCHES = 32;

/** The edit that brackets the pattern, if there is one pattern and it is written as one plain word. */
function bracketing({ search, patterns }: SelfMatch, context: Context<Options>): Edit | undefined {
  const [pattern, ...more] = patterns;
  if (!pattern || more.length > 0) return undefined;
  const word = wordsOf(commandOf(search, context)).findLast((other) => plainText(other) === pattern.text);
  return word && { start: word.start, end: word.end, text: quote(bracket(pattern)) };
}

/** The bracketed pattern matches neither the shell's command line nor the search's own. */
function isCured({ search, patterns }: SelfMatch, shellLine: string, budget: Budget): boolean {
  return patterns.every((pattern) => {
    const text = bracket(pattern);
    const words = search.argv.map((word) => (word.known && word.text !== pattern.text ? word.text : text));
    const matcher = compile({ ...pattern, text }, budget);
    return matcher?.test(displayed(words.join(" "))) === false && matcher.test(shellLine) === false;
  });
}

/** Undefined unless every search can be put right. */
export function cureAll(context: Context<Options>): string | undefined {
  const { source, analysis, shell } = context;
  const matches: SelfMatch[] = [];
  for (const call of analysis.invocations) {
    const match = selfMatchOf(call, context);
    if (match) matches.push(match);
    if (matches.length > MOST_SEARCHES) return undefined;
  }
  const brackets = new Map(matches.map((match) => [match, bracketing(match, context)]));
  const allBrackets = [...brackets.values()].filter((edit) => edit !== undefined);
  const shellLine = `${shell} -c ${displayed(applyEdits(source, allBrackets))}`;
  const budget = budgetFor(source);

  const edits: Edit[] = [];
  const ways = new Set<string>();
  for (const [match, edit] of brackets) {
    if (edit) edits.push(edit);
    if (edit && isCured(match, shellLine, budget)) {
      ways.add("a bracket keeps a pattern from matching its own text");
      continue;
    }
    const start = match.filterable ? commandOf(match.search, context)?.start : undefined;
    if (start === undefined || !source.slice(0, start).trimEnd().endsWith("|")) return undefined;
    // The bracket stays only where another search may rely on it.
    if (edit && matches.length === 1) edits.pop();
    edits.push({ start, end: start, text: "grep -v grep | " });
    ways.add("grep -v grep drops this command's own lines");
  }
  return correction(`The command, corrected (${[...ways].join("; ")}):`, source, edits);
}
