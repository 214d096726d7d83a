// The surprises that words hold. Nothing here expands anything, so noting one never changes the analysis.
import type { Parameter, Span, Word, WordPart } from "@foreshell/lexer";
import type { Expander, Quoting } from "../expansion/words.js";
import { OPTIONS, type Shell } from "../state/shell.js";
import { has, isArray } from "../state/variables.js";
import type { Value } from "../types.js";
import { known, textOf } from "../values/value.js";
import { isZsh, note, noteElement, type PatternSurprise } from "./surprises.js";

const PATTERN_CHARACTERS = /[*?[\]()]/g;
const STARTS_PATTERN = /[*?[(]/;
const IN_PATTERN = /[*?[\]]/;
const STARTS_WITH_WORD = /^[A-Za-z0-9]/;
const NAME = /^[A-Za-z_]\w*$/;
const NAME_OR_POSITION = /^\w+$/;
/** `m[key]` */
const ELEMENT = /^([A-Za-z_]\w*)\[.+\]$/;
const BASH_VARIABLES = ["BASH_REMATCH", "BASH_SOURCE", "BASHPID", "FUNCNAME"];
/** zsh's own arrays, which the analysis may know nothing of. */
const ZSH_ARRAYS = ["pipestatus", "path", "fpath", "argv", "match", "commands", "functions", "aliases", "options"];
const DEFAULTS: readonly Parameter["operator"][] = ["-", ":-", "+", ":+"];

function plainText(parts: readonly WordPart[]): string | undefined {
  const texts = parts.map((part) => (part.kind === "literal" ? part.text : undefined));
  return texts.includes(undefined) ? undefined : texts.join("");
}

function quotedForm(part: WordPart): string {
  if (part.kind === "double-quoted") return part.parts.map(quotedForm).join("");
  return "text" in part ? part.text.replace(PATTERN_CHARACTERS, "_") : "_";
}

/** Undefined for a pattern that only zsh has, whose author knew the shell: `*(N)`, `(a|b).c`, `<1-9>`. */
function formOf(parts: readonly WordPart[], stretches: Span[]): string | undefined {
  const forms = parts.map((part, index) => {
    switch (part.kind) {
      case "literal":
        if (IN_PATTERN.test(part.text)) stretches.push(part);
        return part.text;
      case "command-path":
        return formOf(part.parts, stretches)?.replace(/^/, "=");
      case "brace-list": {
        const alternatives = part.alternatives.map((word) => formOf(word.parts, stretches));
        return alternatives.includes(undefined) ? undefined : `{${alternatives.join(",")}}`;
      }
      case "glob-group": {
        const text = plainText(part.parts);
        stretches.push(part);
        return text === undefined || text.includes("|") ? undefined : `(${text})`;
      }
      case "zsh-parameter": {
        // To its author, the colon of a modifier that runs into a word is text.
        const next = parts[index + 1];
        const runsIntoWord = next?.kind === "literal" && STARTS_WITH_WORD.test(next.text);
        return !part.braced && part.modifiers.length > 0 && runsIntoWord ? "_:" : "_";
      }
      case "glob-qualifiers":
      case "numeric-range":
      case "extended-glob":
        return undefined;
      default:
        return quotedForm(part);
    }
  });
  return forms.includes(undefined) ? undefined : forms.join("");
}

function elementIn(form: string, { variables }: Shell): PatternSurprise["element"] {
  const name = ELEMENT.exec(form)?.[1];
  if (name === undefined) return undefined;
  return has(variables.get(name), "associative") ? "associative" : "indexed";
}

function isQuotedText({ kind }: WordPart): boolean {
  return kind === "double-quoted" || kind === "single-quoted";
}

function notePattern(word: Word, values: readonly Value[], { shell, frame }: Expander): void {
  const failsWithoutMatch =
    shell.options & OPTIONS.nomatch && !(shell.possibleOptions & (OPTIONS.noglob | OPTIONS.nullglob));
  const isCommandPath = word.parts[0]?.kind === "command-path" && shell.options & OPTIONS.equals;
  if (!failsWithoutMatch || isCommandPath || word.parts.every(isQuotedText)) return;
  const hasQualifiers = word.parts.at(-1)?.kind === "glob-qualifiers";
  if (hasQualifiers && !(shell.possibleOptions & OPTIONS.bareglobqual))
    return note({ kind: "qualifiers" }, word, frame);
  const found: Span[] = [];
  const form = formOf(word.parts, found);
  if (form === undefined || form === "[" || !STARTS_PATTERN.test(form)) return;
  const stretches = found.map((stretch) => frame.code.locate(stretch));
  const effects = frame.run.effects.length;
  const element = elementIn(form, shell);
  note({ kind: "pattern", role: "other", values, form, stretches, element, cwd: shell.cwd, effects }, word, frame);
}

function noteUnsplit(
  { name, prefix, subscript }: Parameter,
  word: Word,
  values: readonly Value[],
  expander: Expander,
): void {
  const [value] = values;
  const separators = textOf(expander.separators);
  if (!value || values.length > 1 || !separators || prefix || subscript || !NAME_OR_POSITION.test(name)) return;
  if (isArray(expander.shell.variables.get(name)) || ZSH_ARRAYS.includes(name)) return;
  if (value.known && ![...separators].some((separator) => value.text.includes(separator))) return;
  note({ kind: "unsplit", role: "other", values, name, separators }, word, expander.frame);
}

/** For a word that has become these values. */
export function noteWord(word: Word, values: readonly Value[], expander: Expander): void {
  if (!isZsh(expander.frame)) return;
  const [first] = word.parts;
  if (first?.kind === "parameter" && word.parts.length === 1) noteUnsplit(first, word, values, expander);
  else notePattern(word, values, expander);
}

/** The value of `0`, `i` or `$i`. */
function simpleIndex({ parts }: Word, { shell }: Expander): Value | undefined {
  const [only] = parts;
  if (parts.length > 1) return undefined;
  if (only?.kind === "literal")
    return NAME.test(only.text) ? shell.variables.get(only.text).elements[0] : known(only.text);
  const isPlain = only?.kind === "parameter" && !only.operator && !only.prefix && !only.subscript;
  return isPlain ? shell.variables.get(only.name).elements[0] : undefined;
}

function noteParameter(part: Parameter, quoting: Quoting, expander: Expander): void {
  const { shell, frame } = expander;
  const { name, operator, subscript } = part;
  if (operator === "invalid")
    return note({ kind: "bash-expansion", text: frame.code.text.slice(part.start, part.end) }, part, frame);
  const { statusArray, foreignStatusArray } = frame.process.dialect;
  if (name === foreignStatusArray)
    return note({ kind: "status-array", isOwn: false, stages: shell.stages }, part, frame);
  if (name === statusArray) note({ kind: "status-array", isOwn: true, stages: shell.stages }, part, frame);
  if (BASH_VARIABLES.includes(name)) {
    if (!DEFAULTS.includes(operator) && !shell.variables.mayBeTouched(name))
      note({ kind: "bash-variable", name }, part, frame);
    return;
  }
  if (!subscript) return;
  noteElement(name, simpleIndex(subscript, expander), part, expander);
  const index = plainText(subscript.parts);
  if (part.braced || index === undefined || part.prefix) return;
  if (isArray(shell.variables.get(name)) || ZSH_ARRAYS.includes(name)) return;
  note({ kind: "subscript", name, subscript: index, quoted: quoting !== "word" && quoting !== "operand" }, part, frame);
}

/** For parts that are about to be expanded. */
export function noteParts(parts: readonly WordPart[], quoting: Quoting, expander: Expander): void {
  const { shell, frame } = expander;
  if (!isZsh(frame)) return;
  for (const [index, part] of parts.entries()) {
    if (part.kind === "parameter") noteParameter(part, quoting, expander);
    else if (part.kind === "command-path" && shell.options & OPTIONS.equals)
      note({ kind: "equals", name: plainText(part.parts) }, part, frame);
    else if (part.kind === "zsh-parameter" && !part.braced && part.modifiers[0]) {
      const isPlain = part.prefixes.length === 0 && part.subscripts.length === 0;
      const modifier = frame.code.text.slice(part.modifiers[0].start, part.end);
      const following = parts[index + 1];
      const next = following?.kind === "literal" ? following.text : "";
      if (isPlain) note({ kind: "modifier", name: part.name, modifier, next }, part, frame);
    }
  }
}
