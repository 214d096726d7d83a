// Text that the shell takes for an operator: the `>` of a version, the `&` of a URL, the line break before an option.
import type { Redirect, SimpleCommand, Span } from "@foreshell/lexer";
import { plainText, wordsOf } from "../../shared/written.js";
import { insertion, lineAt, matchAt, quoting, shown, type Fault } from "./fault.js";

/** `>=1.2,<2` or `<3`, up to the end of the word. */
const CONSTRAINT = /(?:[<>]=?(?:v?\d|\$\{?\w+\}?)[\w.*+,!=-]*)+(?=[\s;&|)]|$)/y;
const INSTALLS = ["install", "add", "i", "download", "require", "--with"];
/** What can go into quotes and mean the same. */
const PLAIN = /^[^\s'"`\\~(){}]+$/;
/** The shafts of `->`, `-->` and `=>`. */
const SHAFTS = ["-", "--", "="];

/** From an `&` to the end of the word that was meant. A last `&` does start a job. */
const AFTER_AMPERSAND = /(?:&\w(?:\$\{\w+\}|[^\s'"`\\;&|<>(){}])*)+/y;
/** `&size=` or `&filter[a]=`. */
const QUERY_FIELD = /^&[\w.%[\]-]+=/;
/** `https://host/…`, or `repos/a/b?page=2`. */
const URL = /:\/\/|\?[\w.%[\]-]+=/;
/** `&D/notes` or `&A.md`. */
const REST_OF_PATH = /^&[\w-]+(?:\/|\.[A-Za-z]\w{0,4}$)/;
const ENDS_IN_LETTER = /[A-Za-z]$/;
const HAS_WILDCARD = /[*?]/;

/** `-40`, `-v` or `--dry-run`. */
const OPTION = /^--?[A-Za-z\d]/;
/** A backslash that quotes a blank, and not the line break. */
const BROKEN_CONTINUATION = /\\[ \t]+$/;

/** The word with what follows it, or only the latter where the word has quotes of its own. */
function quotable(text: string, word: Span, end: number): Span {
  return { start: PLAIN.test(text.slice(word.start, word.end)) ? word.start : word.end, end };
}

/** `>` or `<` alone, which may have been meant as text. */
export function isBare({ operator, descriptor }: Redirect): boolean {
  return descriptor === null && (operator === ">" || operator === "<");
}

export function redirectFault(text: string, command: SimpleCommand, redirect: Redirect): Fault | undefined {
  const { operator, target } = redirect;
  const words = wordsOf(command);
  const word = words.slice(1).find(({ end }) => end === redirect.start);
  if (!word) return undefined;
  const texts = words.map((each) => plainText(each) ?? "");
  const file = shown(text, target);

  const isArrow = operator === ">" && SHAFTS.includes(text.slice(word.start, word.end));
  if (isArrow && texts[0] === "echo" && word !== words[1] && target.start > word.end + 1) {
    const span = { start: word.start, end: word.end + 1 };
    const message = `The \`>\` of the arrow ${shown(text, span)} is a redirect, so \`echo\` overwrites the file ${file}.`;
    return { kind: "arrow", span, message, advice: "Quote the arrow", edits: quoting(text, span) };
  }

  const constraint = matchAt(CONSTRAINT, text, redirect.start);
  if (!constraint) return undefined;
  const installs = texts.slice(1).some((each) => INSTALLS.includes(each));
  // Without `=`, only a number is sure to be no file: `make install>$log`.
  const isBareVersion = installs && !constraint.includes("$") && !INSTALLS.includes(plainText(word) ?? "");
  if (constraint[1] !== "=" && !isBareVersion) return undefined;
  const span = { start: word.start, end: redirect.start + constraint.length };
  const effect = operator === ">" ? `its output goes to a file named ${file}` : `it reads a file named ${file}`;
  return {
    kind: "comparison",
    span,
    message: `The \`${operator}\` in ${shown(text, span)} is a redirect: the program gets only ${shown(text, word)}, and ${effect}.`,
    advice: "Quote the argument",
    edits: quoting(text, quotable(text, word, span.end)),
    isRepair: installs && constraint[1] === "=",
  };
}

/** For a command that has an `&` straight after it. */
export function ampersandFault(text: string, command: SimpleCommand): Fault | undefined {
  const rest = matchAt(AFTER_AMPERSAND, text, command.end);
  const values = [...command.assignments, ...command.words.slice(1)].map((each) =>
    each.kind === "assignment" ? each.value : each,
  );
  const word = [...values, ...command.redirects.map(({ target }) => target)].find(({ end }) => end === command.end);
  if (!rest || !word) return undefined;
  const before = (word.kind === "word" ? plainText(word) : undefined) ?? text.slice(word.start, word.end);
  const isUrl = URL.test(before) && QUERY_FIELD.test(rest);
  const isPath = ENDS_IN_LETTER.test(before) && !before.startsWith("-") && REST_OF_PATH.test(rest);
  if (!isUrl && !isPath) return undefined;
  const span = { start: word.start, end: word.end + rest.length };
  const isPattern = !isUrl && HAS_WILDCARD.test(before + rest);
  const quoted = isPattern ? { start: word.end, end: word.end + 1 } : quotable(text, word, span.end);
  return {
    kind: "ampersand",
    span,
    message: `The \`&\` in ${shown(text, span)} ends the command, which runs in the background with only ${shown(text, word)}. What follows is a command of its own.`,
    advice: `Quote the ${isUrl ? "URL" : "path"}`,
    edits: quoting(text, quoted),
    isRepair: isUrl,
  };
}

/** For a command that starts with a dash. `commands` are all the simple commands of the text. */
export function strayOptionFault(
  text: string,
  command: SimpleCommand,
  commands: readonly SimpleCommand[],
): Fault | undefined {
  const [first] = command.words;
  if (first?.start !== command.start) return undefined;
  if (!OPTION.test(text.slice(first.start, first.end))) return undefined;
  const line = lineAt(text, first.start);
  if (line.start === 0 || text.slice(line.start, first.start).trim() !== "") return undefined;
  const above = lineAt(text, line.start - 1);
  const broken = BROKEN_CONTINUATION.exec(above.text);
  const end = above.start + above.text.trimEnd().length;
  const joining = broken ? { start: end, end: above.end, text: "" } : insertion(above.end, " \\");
  const canJoin = broken !== null || commands.some((other) => other.end === end);
  const cause = broken ? "a blank follows the backslash above it" : "the line above it is not continued";
  return {
    kind: "stray-option",
    span: first,
    message: `${shown(text, first)} is run as a command, because ${cause}. The command before it runs without it.`,
    advice: "Keep a command on one line, or end each line but its last with a backslash and nothing after it",
    edits: canJoin ? [joining] : undefined,
  };
}
