// A pattern without a match. bash passes it on as text; zsh does not run the command.
import type { Effect, Invocation, Value } from "@foreshell/analysis";
import { piecesOf, readingOf, textOf, type PatternSurprise } from "@foreshell/analysis/internal";
import type { Span } from "@foreshell/lexer";
import { mention } from "../../shared/wording.js";
import type { Context, Edit } from "../../types.js";
import { lookUp } from "./disk.js";
import { quoting, shown, takerOf, type Fault } from "./fault.js";
import { meaningOf, type Meaning } from "./pattern-forms.js";

/** Their value is a pattern or a query that the program reads itself. */
const PATTERN_OPTIONS =
  "-name -iname -path -ipath -wholename -regex --include --exclude --exclude-dir --glob --jq --query";
/** An argument of theirs that is no file is a pattern or a program. */
const PATTERN_PROGRAMS = "grep egrep rg sed awk jq yq tr pgrep pkill";
/** Their `?` starts the query of a URL. */
const FETCHERS = "curl wget http https";
/** Without a match they only say so, in bash too. */
const PROBES = "ls stat file test [ echo printf du cd source .";
/** The builtins that are given patterns, and after which the command would go on in bash. */
const BUILTINS = "echo printf test [ set unset";
/** `echo Done?` or `echo [1/3]`. */
const PROSE = /^[^*]*\?$|^\[[^*]*\]$/;
/** `--include=`, or the slash that must stay unquoted after `~`. */
const LEFT_UNQUOTED = /^--?[\w-]+=|^\//;
const BRACKETED_FOLDER = /\[[^/*?]+\]/g;

function isAmong(names: string, name: string | undefined): boolean {
  return name !== undefined && names.split(" ").includes(name);
}

function globOf(value: Value | undefined): string | undefined {
  for (const piece of value ? piecesOf(value) : [])
    if (typeof piece !== "string" && piece.kind === "glob") return piece.pattern;
  return undefined;
}

function effectsOf(call: Invocation, { analysis }: Context<unknown>): Effect[] {
  return analysis.effects.filter(({ by }) => by === call);
}

function effectOn({ values }: PatternSurprise, effects: readonly Effect[]): Effect | undefined {
  const globs = values.flatMap((value) => globOf(value) ?? []);
  return effects.find(({ path }) => globs.some((glob) => globOf(path) === glob));
}

function meaningIn(surprise: PatternSurprise, context: Context<unknown>): Meaning {
  const meaning = meaningOf(surprise.form);
  const call = takerOf(surprise, context);
  if (meaning !== "pattern" || !call) return meaning;
  const before = call.argv[call.argv.findIndex((word) => surprise.values.includes(word)) - 1];
  if (isAmong(PATTERN_OPTIONS, textOf(before)) || (call.program === "echo" && PROSE.test(surprise.form))) return "text";
  if (isAmong(FETCHERS, call.program) && surprise.form.includes("?") && !surprise.form.includes("*")) return "text";
  if (!isAmong(PATTERN_PROGRAMS, call.program)) return meaning;
  const effects = effectsOf(call, context);
  return effectOn(surprise, effects) || effects.some(({ op }) => op === "unknown") ? meaning : "text";
}

/** An error in a subshell ends only that. */
function nextInShell({ via }: PatternSurprise, from: number, { analysis }: Context<unknown>): Invocation | undefined {
  const next = analysis.invocations[from];
  const scope = via.findLastIndex(({ kind }) => kind !== "loop" && kind !== "function" && kind !== "eval");
  return scope < 0 || next?.via[scope] === via[scope] ? next : undefined;
}

function stopsAt(next: Invocation | undefined): string | undefined {
  return next && `the shell stops there, before ${mention(next.argv)}`;
}

function loopEnd({ at, values }: PatternSurprise, { analysis }: Context<unknown>): { to: number; items: number } {
  for (const step of analysis.invocations[at]?.via ?? []) {
    const items = step.kind === "loop" ? step.loop.items : undefined;
    if (step.kind === "loop" && items?.some((item) => values.includes(item)))
      return { to: step.loop.invocations.to, items: items.length };
  }
  return { to: at, items: 0 };
}

/** The work that bash would do without a match and zsh would not, in words. */
function cancelledBy(surprise: PatternSurprise, context: Context<unknown>): string | undefined {
  const { role, at } = surprise;
  const { invocations } = context.analysis;
  if (role === "loop") {
    const { to, items } = loopEnd(surprise, context);
    return items > 1 ? "the loop does not run for its other words" : stopsAt(nextInShell(surprise, to, context));
  }
  const call = takerOf(surprise, context);
  if (!call) return stopsAt(nextInShell(surprise, at, context));
  // The words of a builtin are expanded in the shell itself, which the error ends.
  const isBuiltin = call === invocations[at] && isAmong(BUILTINS, textOf(call.argv[0]));
  if (isBuiltin) return call.stdout.kind === "pipe" ? undefined : stopsAt(nextInShell(surprise, at + 1, context));
  if (isAmong(PROBES, call.program)) return undefined;

  const effects = effectsOf(call, context);
  const own = effectOn(surprise, effects);
  const notRun = `\`${call.program ?? "the program"}\` does not run`;
  // A program that is not known to open it may match the pattern itself, as git does.
  if (!own || call.program === "git") return notRun;
  if (effects.some(({ op, path }) => op === own.op && globOf(path) === undefined))
    return `${notRun} for its other files`;
  const ignoresMissing = call.program === "rm" && readingOf(call)?.line.options.has("-f") === true;
  const { status } = invocations[at] ?? call;
  if (!ignoresMissing || status.kind === "hidden") return undefined;
  const next = invocations[status.gates.onSuccess[0]?.from ?? -1];
  return next && `\`rm -f\` fails, and ${mention(next.argv)} does not run`;
}

/** The other patterns of a program that works on each of its files by itself. */
function siblingsOf(
  surprise: PatternSurprise,
  all: readonly PatternSurprise[],
  context: Context<unknown>,
): PatternSurprise[] {
  const call = takerOf(surprise, context);
  if (!call || isAmong(PROBES, call.program)) return [];
  return all.filter(({ at, role }) => at === surprise.at && role === "argument");
}

async function answersFor(
  surprise: PatternSurprise,
  context: Context<unknown>,
): Promise<Awaited<ReturnType<typeof lookUp>>[]> {
  return Promise.all(surprise.values.map((value) => lookUp(value, surprise, context)));
}

function trimmed({ start, end }: Span, { source }: Context<unknown>, word: Span): Span {
  const kept = LEFT_UNQUOTED.exec(source.slice(start, end))?.[0] ?? "";
  const isRoot = kept === "/" && start === word.start;
  return { start: isRoot ? start : start + kept.length, end };
}

function quoted(surprise: PatternSurprise, context: Context<unknown>): Edit[] | undefined {
  return quoting(
    surprise.stretches.map((stretch) => trimmed(stretch, context, surprise.span)),
    surprise,
    context,
  );
}

function textFault(surprise: PatternSurprise, meaning: Meaning, context: Context<unknown>): Fault {
  const { span, stretches } = surprise;
  const message = `zsh takes ${shown(span, context)} for a pattern of file names, finds no match, and does not run the command.`;
  const fault = { kind: "text-as-pattern", span, refuses: true, message };
  if (meaning !== "mixed") return { ...fault, advice: "Quote it", edits: quoted(surprise, context), isRepair: true };
  const brackets = stretches.flatMap(({ start, end }) =>
    [...context.source.slice(start, end).matchAll(BRACKETED_FOLDER)].map(({ index, 0: text }) => ({
      start: start + index,
      end: start + index + text.length,
    })),
  );
  const isComplete = brackets.length > 0 && !surprise.form.includes("(");
  return {
    ...fault,
    advice: "Quote the brackets, and not the wildcard",
    edits: isComplete ? quoting(brackets, surprise, context) : undefined,
  };
}

/** Quotes give `unset m[key]` its meaning in bash, but not `unset l[1]`. */
function unsetFault(surprise: PatternSurprise, context: Context<unknown>): Fault {
  const fault = textFault(surprise, "text", context);
  if (surprise.element === "associative") return fault;
  const advice =
    "Remove an element with `name[INDEX]=()`, counting from 1. For a key of an associative array, quote the word";
  return { ...fault, kind: "unset-element", advice, edits: undefined, isRepair: false };
}

async function unmatchedFault(
  surprise: PatternSurprise,
  all: readonly PatternSurprise[],
  context: Context<unknown>,
): Promise<Fault | undefined> {
  let cancelled = cancelledBy(surprise, context);
  const siblings = siblingsOf(surprise, all, context);
  const mayNameFile = surprise.form.includes("[");
  if (!cancelled && !mayNameFile && siblings.flatMap(({ values }) => values).length < 2) return undefined;
  const answers = await answersFor(surprise, context);
  if (answers.every((answer) => answer === "names-a-file"))
    return textFault(surprise, surprise.form.includes("*") ? "mixed" : "text", context);
  if (!answers.includes("nothing")) return undefined;
  if (!cancelled) {
    const others = await Promise.all(siblings.map((sibling) => answersFor(sibling, context)));
    if (!others.flat().includes("matches")) return undefined;
    cancelled = "the command does not run for its other files";
  }
  // Quotes would also hold for the word's other values, in this round of a loop or another.
  const uses = all.filter(({ span }) => span.start === surprise.span.start);
  const everyAnswer = (await Promise.all(uses.map((use) => answersFor(use, context)))).flat();
  const message = `No file matches ${shown(surprise.span, context)}, which in zsh is an error: ${cancelled}.`;
  const fault = { kind: "no-match", span: surprise.span, refuses: true, message };
  if (everyAnswer.every((answer) => answer === "nothing"))
    return {
      ...fault,
      advice: "Quote it, so that it is passed on as in bash",
      edits: quoted(surprise, context),
      isRepair: true,
    };
  const advice = "Start with `setopt nonomatch`, so that a pattern without a match is passed on as in bash";
  const edits =
    context.shell === "zsh" && surprise.code?.start === 0
      ? [{ start: 0, end: 0, text: "setopt nonomatch; " }]
      : undefined;
  return { ...fault, advice, edits };
}

export async function patternFault(
  surprise: PatternSurprise,
  all: readonly PatternSurprise[],
  context: Context<unknown>,
): Promise<Fault | undefined> {
  // Quotes would not make a program of it. Such a word is mostly prose between backticks.
  const name = takerOf(surprise, context)?.argv[0];
  if (name && surprise.values.includes(name) && !surprise.form.includes("/")) return undefined;
  if (textOf(name) === "unset" && surprise.element) return unsetFault(surprise, context);
  const meaning = meaningIn(surprise, context);
  if (meaning === "pattern") return context.ports.listFolder && unmatchedFault(surprise, all, context);
  if (meaning === "never-a-file") return textFault(surprise, meaning, context);
  // With a match, both shells pass the same files, and quotes would change that.
  const uses = all.filter(({ span }) => span.start === surprise.span.start);
  const answers = await Promise.all(uses.map((use) => answersFor(use, context)));
  return answers.flat().includes("matches") ? undefined : textFault(surprise, meaning, context);
}
