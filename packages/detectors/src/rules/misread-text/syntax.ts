// The parser decides that a text is wrong. The patterns here only guess why, and a guess that comes with edits counts
// only if the text parses once they are made.
import { parse, type Diagnostic } from "@foreshell/lexer";
import { applyEdits } from "../../shared/correction.js";
import type { Edit } from "../../types.js";
import { insertion, lineAt, lineNumberAt, matchAt, quoting, shown, type Fault, type ShellName } from "./fault.js";
import { apparentOpenings, heredocFault } from "./heredocs.js";

interface Cause extends Pick<Fault, "message" | "advice" | "edits" | "isRepair"> {
  /** A slip in the language of bash and zsh, and no sign that the text is meant for another shell. */
  readonly isSlip: boolean;
}

export interface Failure {
  readonly text: string;
  readonly shell: ShellName;
  readonly error: Diagnostic;
}

/** Each guess parses the text again. */
const MOST_GUESSES = 16;
const LONGEST_GUESSED_TEXT = 100_000;
/** How much of a long line is shown on each side of the error. */
const MARGIN = 50;

/** The apostrophe of `it's` or `don't`. */
const APOSTROPHE = /(?<=[A-Za-z])'(?=(?:s|t|d|m|re|ll|ve)\b)/g;
/** The `(shop)` of `app/(shop)/page.tsx`, or the `(.)` of `app/(.)photo`. */
const GROUP_IN_PATH = /(?<=\/)\([\w.-]+\)/y;
/** A word without quotes that has a query of several fields: `https://host/list?a=1&b=2&c=3`. */
const BARE_URL = /(?<=\s)[\w$][\w$:/.@%+~-]*\?[\w$.%[\]=:/,@+-]*(?:&\w[\w$.%[\]=:/,@+-]*)+(?=[\s;|)]|$)/g;
/** A line that is `end`, `; and`, or `set name (…)`. */
const FISH = /^[ \t]*end[ \t]*$|; *end *(?:;|$)|; (?:and|or) |^[ \t]*set (?:-\w+ )?\w+ \(/m;
/** `$env:PATH`, `Get-ChildItem`, `Where-Object` or `foreach ($a in`. */
const POWERSHELL = /\$env:\w|\b(?:Get|Set|New|Remove|Test|Write|Select|Where|ForEach)-[A-Z][a-z]|\bforeach \(\$/;
const CLOSERS: Readonly<Record<string, string>> = {
  if: "fi",
  for: "done",
  while: "done",
  until: "done",
  do: "done",
  case: "esac",
};

function parsesWith({ text, shell }: Failure, edits: readonly Edit[]): boolean {
  return parse(applyEdits(text, edits), { shell }).errors.length === 0;
}

function heredoc(failure: Failure): Cause | undefined {
  for (const opening of apparentOpenings(failure.text)) {
    const fault = heredocFault(failure.text, opening);
    if (fault?.edits && parsesWith(failure, fault.edits)) return { ...fault, isSlip: true };
  }
  return undefined;
}

function parenthesesInPath({ text, shell, error }: Failure): Cause | undefined {
  const edits: Edit[] = [];
  let next: Diagnostic | undefined = error;
  while (next) {
    // Each edit so far has added two quotes before this place.
    const start: number = next.start - 2 * edits.length;
    const group = matchAt(GROUP_IN_PATH, text, start);
    if (!group || edits.length > MOST_GUESSES || start < (edits.at(-1)?.end ?? 0)) return undefined;
    edits.push(...quoting(text, { start, end: start + group.length }));
    next = parse(applyEdits(text, edits), { shell }).errors[0];
  }
  const message = "Parentheses in a path are operators unless they are quoted.";
  return { message, advice: "Quote them", edits, isRepair: true, isSlip: true };
}

/** zsh cannot put an assignment in the background, which is how it reads the `b=2&` of a URL. */
function ampersandInUrl({ text, error }: Failure): Cause | undefined {
  if (text[error.start] !== "&") return undefined;
  const urls = [...text.matchAll(BARE_URL)].map(({ 0: url, index }) => ({ start: index, end: index + url.length }));
  const url = urls.find(({ start, end }) => start < error.start && error.start < end);
  if (!url) return undefined;
  const message = "Each `&` of a URL ends a command unless it is quoted.";
  return { message, advice: "Quote the URL", edits: quoting(text, url), isRepair: true, isSlip: true };
}

function apostrophe(failure: Failure): Cause | undefined {
  for (const { index: start } of [...failure.text.matchAll(APOSTROPHE)].slice(0, MOST_GUESSES)) {
    // Inside single quotes, and outside any.
    for (const text of ["'\\''", "\\'"]) {
      const edits = [{ start, end: start + 1, text }];
      if (!parsesWith(failure, edits)) continue;
      const message = `The likely cause is the apostrophe on line ${lineNumberAt(failure.text, start)}, which counts as a quote.`;
      return { message, advice: "Escape the apostrophe", edits, isSlip: true };
    }
  }
  return undefined;
}

function loneBacktick(failure: Failure): Cause | undefined {
  const { text, error } = failure;
  const edits = [insertion(error.start, "\\")];
  if (text[error.start] !== "`" || !parsesWith(failure, edits)) return undefined;
  const message = "A backtick starts a command, even inside double quotes.";
  // With more of them it is not clear which are text.
  const isOnlyOne = text.indexOf("`") === text.lastIndexOf("`");
  return { message, advice: "Escape each backtick that is text", edits: isOnlyOne ? edits : undefined, isSlip: true };
}

function otherLanguage({ text, shell }: Failure): Cause | undefined {
  if (POWERSHELL.test(text))
    return { message: "It looks like PowerShell.", advice: `Write it for ${shell}`, isSlip: false };
  if (!FISH.test(text)) return undefined;
  const advice = `Write it for ${shell}: \`name=$(…)\`, \`if …; then …; fi\`, \`while …; do …; done\``;
  return { message: "It looks like fish.", advice, isSlip: false };
}

function fromError({ text, error }: Failure): Cause {
  const token = text.slice(error.start, error.end);
  if (error.code === "unclosed-quote") {
    const message = "The quote that is missing or too many may stand before this one.";
    const advice = "Pair the quotes. Text that has quotes of its own is safest in a heredoc: `<<'EOF'`";
    return { message, advice, isSlip: false };
  }
  if (error.code === "unclosed-construct" && Object.hasOwn(CLOSERS, token)) {
    const message = `Its \`${CLOSERS[token]}\` is missing, or has no \`;\` or line break before it.`;
    return { message, advice: `End it with \`; ${CLOSERS[token]}\``, isSlip: true };
  }
  const isOperator = token === "(" || token === ")" || error.code === "missing-redirect-target";
  const advice = isOperator ? `If the \`${token}\` is text, quote the word that holds it` : "Correct the syntax there";
  return { message: "", advice, isSlip: false };
}

function causeOf(failure: Failure): Cause {
  if (failure.text.length > LONGEST_GUESSED_TEXT) return fromError(failure);
  return (
    heredoc(failure) ??
    parenthesesInPath(failure) ??
    ampersandInUrl(failure) ??
    loneBacktick(failure) ??
    apostrophe(failure) ??
    otherLanguage(failure) ??
    fromError(failure)
  );
}

/** Where another shell may run the text, it must be wrong in both that we know, and by a slip that we can name. */
export function syntaxFault(failure: Failure, isSure: boolean, runsLinesBefore: boolean): Fault | undefined {
  const { text, shell, error } = failure;
  const isRealError = (each: Diagnostic | undefined): boolean => each !== undefined && !each.code.endsWith("-limit");
  if (!isRealError(error)) return undefined;
  if (!isSure && !isRealError(parse(text, { shell: shell === "zsh" ? "bash" : "zsh" }).errors[0])) return undefined;
  const { isSlip, ...cause } = causeOf(failure);
  if (!isSure && !isSlip) return undefined;
  const line = lineAt(text, error.start);
  const around = { start: Math.max(line.start, error.start - MARGIN), end: Math.min(line.end, error.end + MARGIN) };
  const place = `line ${lineNumberAt(text, error.start)}, column ${error.start - line.start + 1}`;
  const sentences = [
    `${shell} cannot parse ${place}, in ${shown(text, around)}: ${error.message}.`,
    cause.message,
    runsLinesBefore ? "The lines before it would run, and the rest would not." : "",
  ];
  return { ...cause, kind: "syntax", span: error, message: sentences.filter(Boolean).join(" ") };
}
