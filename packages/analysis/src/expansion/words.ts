// One entry point for each context that bash expands in: arguments, one string, a pattern, a heredoc.
import type { Heredoc, Span, Tilde, Word, WordPart } from "@foreshell/lexer";
import { BYTES, STEPS } from "../budget/costs.js";
import { charge } from "../current.js";
import { mayAbort } from "../execution/aborts.js";
import { restoreHoles } from "../execution/code.js";
import type { Frame } from "../execution/frame.js";
import { SHORT_TEXT } from "../limits.js";
import { fork, merge, OPTIONS, type Shell } from "../state/shell.js";
import type { Value } from "../types.js";
import { characterSet, holdsAny } from "../values/characters.js";
import { computed, concat, known, lengthOf, splits, splitting, unknown, withMarks } from "../values/value.js";
import { noteParts, noteWord } from "../zsh/surprises-in-words.js";
import { evaluateWord } from "./arithmetic.js";
import { BRACE_SEQUENCE, expandBraces, isBrace } from "./braces.js";
import { Fields } from "./fields.js";
import { captureBackticks, markMissingArgument } from "./insertions.js";
import { addParameter } from "./parameter.js";
import { captureOutput, substituteProcess } from "./substitution.js";

/** Where parts stand. The text of an "operand" is split like the value it replaces: `${a:-b c}` is two fields. */
export type Quoting = "word" | "operand" | "double-quotes" | "heredoc";

/** The last three are special under zsh's `extendedglob`. */
const PATTERN_CHARACTERS = characterSet("*?[#^~");

/** The shell that an expansion reads and changes. */
export class Expander {
  /** Whether the last `$(…)` may have failed; undefined when there was none. */
  substitutionMayFail: boolean | undefined = undefined;
  /** Whether some word was a pattern that has to match. */
  needsMatch = false;
  /** `noglob` stands before the command. */
  noglob = false;

  /** `asks`: the status of a `$(…)` here answers a question, as in `if a=$(b)`. */
  constructor(
    readonly shell: Shell,
    readonly frame: Frame,
    readonly asks = false,
  ) {}

  get separators(): Value {
    const { elements, sure } = this.shell.variables.get("IFS");
    return sure ? (elements[0] ?? known(" \t\n")) : computed("an unknown IFS");
  }

  /** Expands something that bash may or may not get to. */
  perhaps<T>(expand: (inner: Expander) => T, unlikely = false): T {
    const copy = fork(this.shell);
    copy.unlikely ||= unlikely;
    const result = expand(new Expander(copy, this.frame));
    merge(this.frame.run.graph, this.shell, copy);
    return result;
  }
}

function expandTilde({ name }: Tilde, { shell, frame }: Expander): Value {
  const variable = name === "" ? "HOME" : name === "+" ? "PWD" : name === "-" ? "OLDPWD" : undefined;
  const value = variable === undefined ? undefined : shell.variables.get(variable).elements[0];
  return value ?? frame.run.once(`~${name}`, [], () => unknown({ kind: "variable", name: `~${name}` }));
}

/** Adds the result of an expansion: as it is inside quotes, split outside them. */
export function addExpansion(value: Value, quoting: Quoting, fields: Fields, expander: Expander, span: Span): void {
  if (quoting === "double-quotes" || quoting === "heredoc") return fields.addQuoted(value);
  const { run, code } = expander.frame;
  const affordable =
    fields.mode !== "fields" ||
    run.budget.spend(BYTES.scannedCharacter * lengthOf(value)) ||
    lengthOf(value) < SHORT_TEXT;
  const afforded = affordable ? value : run.tooLarge(code.locate(span));
  const { own } = expander.frame.process.dialect;
  if (own) own.addOutput(afforded, fields, expander);
  else fields.addUnquoted(afforded, expander.separators);
}

export function addParts(parts: readonly WordPart[], quoting: Quoting, fields: Fields, expander: Expander): void {
  const { code, process } = expander.frame;
  const { dialect } = process;
  charge(STEPS.wordPart * parts.length);
  noteParts(parts, quoting, expander);
  let index = -1;
  for (const part of parts) {
    index++;
    if (part.kind === "parameter") markMissingArgument(part, { parts, index, quoting }, fields, expander);
    if (dialect.own?.addPart(part, quoting, fields, expander)) continue;
    switch (part.kind) {
      case "literal": {
        const text = restoreHoles(part.text, code);
        if (quoting === "word") fields.addLiteral(text);
        else addExpansion(text, quoting, fields, expander, part);
        break;
      }
      case "escaped":
      case "single-quoted":
        fields.addElement(restoreHoles(part.text, code));
        break;
      case "ansi-c-quoted":
        fields.addElement(dialect.hasDollarQuotes ? restoreHoles(part.text, code) : computed("$'…' in sh"));
        break;
      case "double-quoted": {
        const { lists } = fields;
        if (part.translated && !dialect.hasTranslatedQuotes) fields.addElement(computed('$"…" outside bash'));
        addParts(part.parts, "double-quotes", fields, expander);
        // `"$@"` with no arguments is no field at all.
        if (fields.lists === lists) fields.start();
        break;
      }
      case "tilde":
        fields.addElement(expandTilde(part, expander));
        break;
      case "parameter":
        addParameter(part, quoting, fields, expander);
        break;
      case "arithmetic":
        addExpansion(evaluateWord(part.expression, expander), quoting, fields, expander, part);
        break;
      case "substitution": {
        if (part.opener === "<(" || part.opener === ">(") {
          fields.addElement(substituteProcess(part, expander));
          break;
        }
        const output =
          part.opener === "`"
            ? captureBackticks(part, { parts, index, quoting }, expander)
            : captureOutput(part, expander);
        addExpansion(output, quoting, fields, expander, part);
        break;
      }
      case "extended-glob":
        fields.addLiteral(known(`${part.operator}(`));
        addParts(part.parts, "word", fields, expander);
        fields.addLiteral(known(")"));
        break;
      case "brace-list":
      case "brace-sequence":
        // Braces reach here only when they were not expanded. What they run is still listed.
        if (part.kind === "brace-list") for (const word of part.alternatives) expandText(word, expander);
        fields.addLiteral(splitting(computed(part.kind === "brace-sequence" ? BRACE_SEQUENCE : "brace expansion")));
        break;
      default:
        expander.frame.run.gap("unknown-code", `the analysis does not follow zsh's ${part.kind}`, code.locate(part));
        fields.addLiteral(splitting(computed(part.kind)));
    }
  }
}

function addWord(word: Word, fields: Fields, expander: Expander): void {
  const { run, code, process } = expander.frame;
  const { own } = process.dialect;
  if (own && word.parts.some(isBrace)) return own.addBraceWord(word, fields, expander);
  let variants: readonly (readonly WordPart[])[] | undefined = [word.parts];
  if (process.dialect.hasBraces && word.parts.some(isBrace)) {
    const limit = run.budget.limitOnWords();
    variants = run.budget.outOfBytes ? undefined : expandBraces(word.parts, limit);
    if (variants) run.budget.spend(variants.length * (BYTES.braceWord + word.end - word.start));
    else {
      run.budget.spend(BYTES.braceWord * limit);
      run.gap("limit", `brace expansion is past the limit of ${limit} words`, code.locate(word), "");
    }
  }
  for (const parts of variants ?? [word.parts]) {
    addParts(parts, "word", fields, expander);
    fields.end();
  }
}

/** The arguments that these words become. `ends` gets how many there are after each word. */
export function expandWords(words: readonly Word[], expander: Expander, into: Value[] = [], ends?: number[]): Value[] {
  const { run, code, process } = expander.frame;
  const { own } = process.dialect;
  charge(STEPS.word * words.length);
  for (const word of words) {
    const only = word.parts.length === 1 && !code.holes ? word.parts[0] : undefined;
    if (only?.kind === "single-quoted" || (only?.kind === "literal" && !holdsAny(only.text, PATTERN_CHARACTERS))) {
      into.push(known(only.text));
      ends?.push(into.length);
      continue;
    }
    const fields = new Fields("fields", !(expander.noglob || expander.shell.options & OPTIONS.noglob));
    addWord(word, fields, expander);
    expander.needsMatch ||= fields.needsMatch;
    if (!expander.noglob) noteWord(word, fields.done, expander);
    charge(STEPS.field * fields.done.length);
    if (!run.budget.spend(BYTES.field * fields.done.length)) into.push(splitting(run.tooLarge(code.locate(word))));
    else {
      for (const done of fields.done) {
        const field = own ? own.finishField(word, done, expander) : done;
        const value = run.budget.spend(lengthOf(field)) ? field : run.tooLarge(code.locate(word));
        into.push(value !== field && splits(field) ? splitting(value) : value);
      }
    }
    ends?.push(into.length);
  }
  return into;
}

/** In zsh a pattern without a match is an error. It fails a program, and aborts whatever the shell runs by itself. */
export function noteUnmatched({ shell, frame, needsMatch }: Expander): void {
  if (needsMatch && shell.possibleOptions & OPTIONS.nomatch && !(shell.options & OPTIONS.nullglob))
    mayAbort(shell, frame);
}

/** Words that no program is given: the list of a `for`, the elements of an array. */
export function expandWordsInShell(words: readonly Word[], expander: Expander): Value[] {
  const values = expandWords(words, expander);
  noteUnmatched(expander);
  return values;
}

function expandOne(parts: readonly WordPart[], mode: "text" | "pattern", quoting: Quoting, expander: Expander): Value {
  const fields = new Fields(mode, false);
  addParts(parts, quoting, fields, expander);
  return fields.text;
}

/** A word that is neither split nor globbed: an assigned value, a here-string, the subject of `case`. */
export function expandText(word: Word, expander: Expander): Value {
  const text = expandOne(word.parts, "text", "word", expander);
  return expander.frame.process.dialect.own?.finishText(word, text, expander) ?? text;
}

export function expandPattern(word: Word, expander: Expander): Value {
  return expandOne(word.parts, "pattern", "word", expander);
}

export function expandHeredoc(heredoc: Heredoc, expander: Expander): Value {
  const text = expandOne(heredoc.parts, "text", "heredoc", expander);
  return concat(
    withMarks(known(""), [{ kind: "heredoc", quoted: heredoc.quoted, span: expander.frame.code.locate(heredoc) }]),
    text,
  );
}
