// zsh expands braces, `~` and `=` after parameters and quotes, so the tree cannot show them all: `~$user`, `{$range}`.
import type { Word, WordPart } from "@foreshell/lexer";
import type { Expander } from "../expansion/words.js";
import { OPTIONS } from "../state/shell.js";
import type { Value } from "../types.js";
import { computed, concat, known, knownPrefix, showValue, splits, splitting } from "../values/value.js";
import { mayEndAtNul } from "./nul.js";

/** `{1..3}`, `{1..9..2}`, `{a..e}` */
const SEQUENCE = /\{(-?\d+\.\.-?\d+(\.\.-?\d+)?|.\.\..)\}/u;
/** The `a:~` of `x=a:~$user`. */
const OPEN_TILDE_AFTER_COLON = /:~[^/:]*$/;

/** Whether this character stands unquoted where nothing need come before it: `~"a"`, `$empty=ls`, `${a:-~$b}`. */
function mayLead(parts: readonly WordPart[], character: string): boolean {
  for (const part of parts) {
    if (part.kind === "literal") return part.text.startsWith(character);
    const operand = part.kind === "parameter" || part.kind === "zsh-parameter" ? part.operand : null;
    if (operand && mayLead(operand.parts, character)) return true;
  }
  return false;
}

function withLeadingPath(word: Word, value: Value, { shell }: Expander): Value {
  const prefix = knownPrefix(value);
  const isHome = prefix.startsWith("~") && mayLead(word.parts, "~");
  const hasName = prefix !== "=" || !value.known;
  const isProgram =
    prefix.startsWith("=") && hasName && shell.possibleOptions & OPTIONS.equals && mayLead(word.parts, "=");
  if (!isHome && !isProgram) return value;
  const hole = computed(isHome ? "a home folder" : "the path of a program", value);
  const slash = prefix.indexOf("/");
  if (isHome && value.known && slash >= 0) return concat(hole, known(prefix.slice(slash)));
  return splits(value) ? splitting(hole) : hole;
}

function isBare({ parts }: Word): boolean {
  return parts.length === 1 && parts[0]?.kind === "literal";
}

/** An argument that `word` gave, or a hole if zsh goes on to expand it. */
export function finishField(word: Word, value: Value, expander: Expander): Value {
  if (isBare(word)) return value;
  const hasBrace = word.parts.some((part) => part.kind === "literal" && part.text.includes("{"));
  if (hasBrace && SEQUENCE.test(showValue(value))) return splitting(computed("brace expansion", value));
  return withLeadingPath(word, mayEndAtNul(value), expander);
}

/** The same for a word that stays one string. */
export function finishText(word: Word, value: Value, expander: Expander): Value {
  if (isBare(word)) return value;
  const last = word.parts.at(-1);
  const hasOpenTilde = word.parts.some(
    (part) => part !== last && part.kind === "literal" && OPEN_TILDE_AFTER_COLON.test(part.text),
  );
  return hasOpenTilde ? computed("a home folder", value) : withLeadingPath(word, mayEndAtNul(value), expander);
}
