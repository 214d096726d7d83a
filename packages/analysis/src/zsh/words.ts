// The parts of a word that only zsh has, and those that it expands in its own way.
import type { CommandPath, FileSubstitution, GlobQualifiers, WordPart } from "@foreshell/lexer";
import { recordEffect } from "../effects/record.js";
import { mayAbort } from "../execution/aborts.js";
import { restoreHoles } from "../execution/code.js";
import { through } from "../execution/frame.js";
import { Fields } from "../expansion/fields.js";
import { outputOf } from "../expansion/substitution.js";
import { addParts, expandText, type Expander, type Quoting } from "../expansion/words.js";
import { OPTIONS } from "../state/shell.js";
import type { Value } from "../types.js";
import { resolvePath } from "../values/path.js";
import { computed, concat, known, piecesOf, textOf, unknown } from "../values/value.js";
import { addParameter } from "./parameter.js";

/** Qualifiers that only select among the names, or sort them. Any other may change a name: `(:t)`, `(P:-f:)`, `(M)`. */
const SELECTING_QUALIFIERS =
  /^([-./@=p*%rwxAIERWXsStUGFND^,n]|[oO][nLlamcdN]|[amc][Mwhms]?[-+]?\d+|L[kKmMpP]?[-+]?\d+|Y\d+|\[[-\d,]+\])*$/;
const LONGEST_QUALIFIERS = 24;
const EXTENDED_GLOB_CHARACTER = /[#^]|.~/s;
/** The start of a group or a numeric range, or a bar, in text that is used as a pattern. */
const GROUPING = /[(|<]/;
const BLANKS = " \t\n";

function textOfParts(parts: readonly WordPart[], expander: Expander): Value {
  return expandText({ kind: "word", start: 0, end: 0, parts }, expander);
}

function addGroup(parts: readonly WordPart[], fields: Fields, expander: Expander): void {
  fields.addPattern(concat(concat(known("("), textOfParts(parts, expander)), known(")")));
}

function addQualifiers(part: GlobQualifiers, fields: Fields, expander: Expander): void {
  const { shell, frame } = expander;
  if (!fields.globs || !(shell.possibleOptions & OPTIONS.bareglobqual)) return addGroup(part.parts, fields, expander);
  if (part.runsCode) frame.run.gap("unknown-code", "this glob qualifier runs code", frame.code.locate(part));
  const qualifiers = textOf(textOfParts(part.parts, expander));
  const selects =
    qualifiers !== undefined && qualifiers.length <= LONGEST_QUALIFIERS && SELECTING_QUALIFIERS.test(qualifiers);
  if (selects && shell.options & OPTIONS.bareglobqual)
    fields.qualify({ dotFiles: qualifiers.includes("D"), optional: qualifiers.includes("N") });
  else fields.addUnknownWords(computed("a glob qualifier"));
}

function addCommandPath(part: CommandPath, quoting: Quoting, fields: Fields, expander: Expander): void {
  const { shell, frame } = expander;
  if (!(shell.possibleOptions & OPTIONS.equals)) {
    fields.addLiteral(known("="));
    return addParts(part.parts, quoting, fields, expander);
  }
  const name = textOfParts(part.parts, expander);
  mayAbort(shell, frame);
  const onPath = name.known && !name.text.includes("/") && shell.options & OPTIONS.equals;
  const hole = computed("the path of a program", name);
  fields.addElement(onPath ? concat(hole, known(`/${name.text}`)) : hole);
}

function substituteFile(part: FileSubstitution, { shell, frame }: Expander): Value {
  const inner = through(frame, { kind: "process-substitution" }, { asking: false });
  const { last, stages } = shell;
  const { text } = outputOf({ ...part, kind: "substitution", opener: "<(", broken: false }, "pipe", shell, inner);
  const path = unknown({ kind: "temporary" });
  recordEffect("write", path, {}, { shell, frame, by: undefined, span: frame.code.locate(part) });
  shell.files = shell.files.write(resolvePath(shell.cwd, path), text, { writer: undefined });
  Object.assign(shell, { last, stages });
  return path;
}

/** Adds unquoted text whose meaning as a pattern is not worked out, or else answers false. */
function addUnmodelledPattern(text: string, fields: Fields, { shell, frame }: Expander): boolean {
  const extended = shell.possibleOptions & OPTIONS.extendedglob && EXTENDED_GLOB_CHARACTER.test(` ${text}`);
  const isPattern = fields.mode === "pattern" ? extended || GROUPING.test(text) : extended && fields.globs;
  if (isPattern) fields.addUnknownWords(computed("a pattern of zsh", restoreHoles(text, frame.code)));
  return Boolean(isPattern);
}

/** Adds the part, or answers false if it means what it does in bash. */
export function addPart(part: WordPart, quoting: Quoting, fields: Fields, expander: Expander): boolean {
  switch (part.kind) {
    case "literal":
      return quoting === "word" && addUnmodelledPattern(part.text, fields, expander);
    case "parameter":
    case "zsh-parameter":
      addParameter(part, quoting, fields, expander);
      return true;
    case "glob-group":
      addGroup(part.parts, fields, expander);
      return true;
    case "extended-glob":
      fields.addLiteral(known(part.operator));
      addGroup(part.parts, fields, expander);
      return true;
    case "glob-qualifiers":
      addQualifiers(part, fields, expander);
      return true;
    case "numeric-range":
      fields.addPattern(known(`<${part.from ?? ""}-${part.to ?? ""}>`));
      return true;
    case "command-path":
      addCommandPath(part, quoting, fields, expander);
      return true;
    case "file-substitution":
      fields.addElement(substituteFile(part, expander));
      return true;
    case "brace-range":
      for (const word of [part.first, part.last, part.step]) if (word) expandText(word, expander);
      fields.addUnknownWords(computed("brace expansion"));
      return true;
    default:
      return false;
  }
}

/** The output of `$(…)` is split, but is no pattern. */
export function addOutput(value: Value, fields: Fields, expander: Expander): void {
  if (fields.mode !== "fields") return fields.addQuoted(value);
  const { separators } = expander;
  // After a last separator that is no blank, zsh makes one more word than bash does.
  const others = [...(textOf(separators) ?? "")].filter((character) => !BLANKS.includes(character));
  const hasOther = piecesOf(value).some(
    (piece) => typeof piece === "string" && others.some((other) => piece.includes(other)),
  );
  if (hasOther) fields.addUnsplit(computed("splitting", value), true);
  else fields.withoutGlobs(() => fields.addUnquoted(value, separators));
}
