// An unquoted variable that holds several words. bash splits it, and zsh passes it as one.
import type { Invocation, Value } from "@foreshell/analysis";
import { onlyHole, piecesOf, readingOf, textOf, type UnsplitSurprise } from "@foreshell/analysis/internal";
import { insertion } from "../../shared/outline.js";
import type { Context } from "../../types.js";
import { quoteAt, shown, takerOf, type Fault } from "./fault.js";

/** To these, one word with blanks is as good as several, or better. */
const INDIFFERENT = "echo print printf eval test [ cd pushd let basename dirname ssh bash sh zsh su watch tmux";
/** They print a list, an item a line. */
const LISTERS = ["pgrep", "pidof", "lsof", "seq", "git ls-files", "git diff", "docker ps"];
/** They pass on as many lines as they are given, or nearly. */
const KEEPING_LINES = ["sort", "uniq", "grep", "tr", "cut", "awk", "sed"];
/** `/Applications/Google Chrome.app/Contents`, but not `/usr/bin/env node` or `/a/b /a/c`. */
const ONE_PATH = /^\/\S*( [^\s/.-]\S*)* [^\s/.-]\S*[/.]\S*$/;
const LONGEST_PATH = 1024;
/** `*.go`, as `find -name` takes it. */
const ANY_WITH_EXTENSION = /^\*.*\.\w+$/;

function hasSeparator(value: Value, separators: string): boolean {
  const text = piecesOf(value)
    .map((piece) => (typeof piece === "string" ? piece : "_"))
    .join("");
  const isOnePath = separators.includes(" ") && text.length < LONGEST_PATH && ONE_PATH.test(text);
  return !isOnePath && [...separators].some((separator) => text.includes(separator));
}

/** On some path, or in some round of a loop: `[ -n "$v" ] && flags="-v -x"`. */
function holdsList(value: Value, separators: string): boolean {
  const hole = onlyHole(value);
  const options = hole?.kind === "branches" ? hole.options : hole?.kind === "loop" ? hole.inputs : [];
  return [value, ...options].some((option) => hasSeparator(option, separators));
}

function printsList(value: Value | undefined): boolean {
  const hole = onlyHole(value);
  if (hole?.kind !== "output") return false;
  const { program = "", argv, stdin } = hole.invocation;
  const line = readingOf(hole.invocation)?.line;
  if (LISTERS.includes(`${program} ${line?.command ?? ""}`.trim())) return true;
  if ((program === "grep" || program === "rg") && line?.options.has("-l")) return true;
  if (program === "find") return argv.some((word) => ANY_WITH_EXTENSION.test(textOf(word) ?? ""));
  return KEEPING_LINES.includes(program) && printsList(stdin);
}

/** `git commit -m $message` does in zsh what its author wants. */
function isOptionValue(value: Value, call: Invocation): boolean {
  const reading = readingOf(call);
  if (reading) return reading.line.options.options.some((option) => option.value === value);
  const before = textOf(call.argv[call.argv.indexOf(value) - 1]) ?? "";
  const holdsOptions = piecesOf(value)[0]?.toString().startsWith("-") === true;
  return before.startsWith("-") && before !== "--" && !holdsOptions;
}

function harmOf(
  surprise: UnsplitSurprise,
  value: Value,
  context: Context<unknown>,
): { refuses: boolean; result: string } | undefined {
  const isList = holdsList(value, surprise.separators) || printsList(value);
  // Nobody loops over what is meant as one word.
  if (surprise.role === "loop")
    return isList || !value.known ? { refuses: isList, result: "the loop runs once, with the whole text" } : undefined;
  const call = takerOf(surprise, context);
  if (!call || !isList) return undefined;
  if (call.argv[0] === value) return { refuses: false, result: "the whole text is taken for the name of a program" };
  if (INDIFFERENT.split(" ").includes(call.program ?? "") || isOptionValue(value, call)) return undefined;
  // `set` takes the one word without complaint.
  return {
    refuses: call.program === "set",
    result: `\`${call.program ?? "the program"}\` gets the whole text as one argument`,
  };
}

export function unsplitFault(surprise: UnsplitSurprise, context: Context<unknown>): Fault | undefined {
  const { span, name, values } = surprise;
  const harm = values[0] && harmOf(surprise, values[0], context);
  if (!harm) return undefined;
  const isBraced = context.source[span.start + 1] === "{";
  const edit = isBraced ? insertion(span.start + "${".length, "=") : { ...span, text: `\${=${name}}` };
  return {
    kind: "unsplit",
    span,
    refuses: harm.refuses,
    message: `zsh does not split ${shown(span, context)} into words, so ${harm.result}.`,
    advice: `Write \`\${=${name}}\`, or use an array`,
    edits: quoteAt(surprise, context) ? [edit] : undefined,
  };
}
