// Collects the pieces of expanded words, knowing which were quoted: that decides what is split and what is a pattern.
import type { Hole, Value } from "../types.js";
import {
  computed,
  concat,
  EMPTY,
  fromPieces,
  known,
  knownPrefix,
  marksOf,
  piecesOf,
  showValue,
} from "../values/value.js";
import { splits, splitting, unknown, withMarks } from "../values/value.js";

/** "fields": arguments, split and globbed. "text": one string. "pattern": one string with quoted characters escaped. */
export type Mode = "fields" | "text" | "pattern";

function isEmpty(value: Value): boolean {
  return value.known && value.text === "";
}

function escapePattern(value: Value): Value {
  return fromPieces(
    piecesOf(value).map((piece) =>
      typeof piece === "string" ? piece.replace(/[\\*?[\]!^()&|@+<#~-]/g, "\\$&") : piece,
    ),
  );
}

/** These never hold a space. */
function isOneWord(hole: Hole): boolean {
  if (hole.kind === "variable") return hole.name === "$" || hole.name === "!" || hole.name === "RANDOM";
  return (
    hole.kind === "temporary" || hole.kind === "status" || (hole.kind === "computed" && hole.operation === "arithmetic")
  );
}

function mayBeEmpty(value: Value): boolean {
  return piecesOf(value).every((piece) => {
    if (typeof piece === "string" || isOneWord(piece)) return false;
    return piece.kind !== "branches" || piece.options.some((option) => knownPrefix(option) === "");
  });
}

/** What zsh's glob qualifiers change. An `optional` pattern is no word if it has no match. */
interface Qualifiers {
  readonly dotFiles: boolean;
  readonly optional: boolean;
}

export class Fields {
  readonly done: Value[] = [];
  /** How many times `"$@"` or the like has been added. */
  lists = 0;
  /** The field so far, up to and then from its first character that may start a glob. */
  private head: Value = EMPTY;
  private tail: Value | undefined = undefined;
  private wildcard = false;
  private started = false;
  private several = false;
  private endedBySpace = false;
  /** The field holds nothing but unquoted holes, and is no word if they are empty. */
  private mayVanish = false;
  /** Stands for the whole field, whatever else is added to it. */
  private replacement: Value | undefined = undefined;
  private qualifiers: Qualifiers | undefined = undefined;
  /** The place in `done` of a field that further text joins if the list items after it turn out to be no words. */
  private joinable: number | undefined = undefined;
  /** In zsh, `${u:=$list}` may leave out the empty elements of the list. */
  mayDropEmpty = false;
  /** Some field is a pattern that has to match. */
  needsMatch = false;

  /** `globs` is false under `set -f`. */
  constructor(
    readonly mode: Mode,
    public globs: boolean,
  ) {}

  get text(): Value {
    return this.head;
  }

  /** From here there is a field, even if it stays empty: `""`. */
  start(): void {
    this.started = true;
    this.endedBySpace = this.mayVanish = false;
  }

  addQuoted(value: Value): void {
    this.append(this.mode === "pattern" ? escapePattern(value) : value);
  }

  /** An element of `"$@"`, which is a field even when empty. */
  addElement(value: Value): void {
    this.addQuoted(value);
    this.start();
    if (splits(value)) this.several = true;
  }

  /** Adds the items as fields. One at either end may be no word, and then the text around joins its neighbour. */
  addItems(items: readonly Value[], add: (item: Value) => void): void {
    const before = this.done.length;
    let mayJoinStart = this.tail !== undefined || !isEmpty(this.head);
    let joinable: number | undefined;
    items.forEach((item, index) => {
      if (index > 0 && mayJoinStart) this.addLiteral(computed("a list of unknown length"));
      else if (index > 0) this.end();
      mayJoinStart &&= splits(item);
      if (!splits(item)) joinable = undefined;
      else if (this.done.length > before) joinable ??= this.done.length - 1;
      add(item);
    });
    if (joinable !== undefined) this.joinable = joinable;
  }

  /** Unquoted text that is not split. */
  addLiteral(value: Value): void {
    if (!value.known) this.several = true;
    if (this.mode !== "fields" || !this.globs) return this.append(value);
    if (!value.known) return this.eachPiece(value, (text) => this.addLiteral(known(text)));
    const { text } = value;
    const first = text.search(/[*?[]|[+@!]\(/);
    if (first < 0) return this.append(value);
    this.wildcard ||= /[*?]|[+@!]\(/.test(text);
    if (this.tail) return this.append(value);
    this.append(withMarks(known(text.slice(0, first)), marksOf(value)));
    this.tail = known(text.slice(first));
    this.start();
  }

  /** The result of an unquoted expansion, which is split at the characters of IFS. */
  addUnquoted(value: Value, separators: Value): void {
    if (this.mode !== "fields") return this.append(value);
    if (!separators.known)
      return isEmpty(value) ? undefined : this.addLiteral(computed("splitting at an unknown IFS", value));
    const marks = marksOf(value);
    this.eachPiece(value, (text) => {
      let from = 0;
      for (let at = 0; at <= text.length; at++) {
        const character = text[at];
        if (character !== undefined && !separators.text.includes(character)) continue;
        if (at > from) this.addLiteral(withMarks(known(text.slice(from, at)), marks));
        from = at + 1;
        if (character !== undefined) this.separate(character);
      }
    });
  }

  /** The result of an unquoted expansion that is not split, as in zsh. */
  addUnsplit(value: Value, several = splits(value)): void {
    const mayVanish = (!this.started || this.mayVanish) && mayBeEmpty(value);
    this.append(value);
    if (!isEmpty(value)) this.mayVanish = mayVanish;
    if (several) this.several = true;
  }

  /** A piece of a pattern that has no wildcard: `(a|b)`, `<1-9>`. */
  addPattern(value: Value): void {
    if (this.mode === "pattern") return this.append(computed("a pattern of zsh", value));
    if (this.globs) this.tail ??= EMPTY;
    this.wildcard = true;
    this.append(value);
  }

  qualify(qualifiers: Qualifiers): void {
    this.qualifiers = qualifiers;
    this.addPattern(EMPTY);
  }

  /** Makes the whole field any number of words, of which nothing is known. */
  addUnknownWords(hole: Value): void {
    if (this.mode === "fields") this.replacement = hole;
    this.append(hole);
  }

  withoutGlobs(add: () => void): void {
    const { globs } = this;
    this.globs = false;
    add();
    this.globs = globs;
  }

  /** Ends the field, if there is one. */
  end(): void {
    if (this.started) this.done.push(this.finished());
    this.head = EMPTY;
    this.tail = this.replacement = this.qualifiers = this.joinable = undefined;
    this.started = this.several = this.wildcard = this.endedBySpace = false;
  }

  // Blanks around any other separator belong to it: with IFS=": ", `a : b` is two fields and `a::b` is three.
  private separate(character: string): void {
    const blank = character === " " || character === "\t" || character === "\n";
    const { started, endedBySpace } = this;
    if (!blank && !endedBySpace) this.start();
    this.end();
    this.endedBySpace = blank && (started || endedBySpace);
  }

  private eachPiece(value: Value, addText: (text: string) => void): void {
    for (const piece of piecesOf(value)) {
      if (typeof piece === "string") addText(piece);
      else {
        this.append(withMarks({ known: false, pieces: [piece] }, marksOf(value)));
        if (!isOneWord(piece)) this.several = true;
      }
    }
  }

  private rejoin(place: number): void {
    const [first = EMPTY, ...others] = this.done.splice(place);
    this.head = concat(concat(first, computed("a list of unknown length", ...others)), this.head);
    this.several = true;
    this.joinable = undefined;
  }

  private append(value: Value): void {
    if (this.joinable !== undefined && !isEmpty(value)) this.rejoin(this.joinable);
    if (this.tail) this.tail = concat(this.tail, value);
    else this.head = concat(this.head, value);
    if (!isEmpty(value)) this.start();
  }

  private finished(): Value {
    const { head, tail } = this;
    if (this.replacement) return splitting(withMarks(this.replacement, marksOf(head)));
    if (!tail) return this.several || this.mayVanish ? splitting(head) : head;
    const pattern = showValue(tail);
    // A `[` is a pattern only with its `]`, which cannot come first: `[ -f a ]` and `labels[]=x` are plain text.
    if (this.wildcard || pattern.includes("]", 2)) {
      if (!this.qualifiers?.optional) this.needsMatch = true;
      const glob = unknown(
        this.qualifiers?.dotFiles ? { kind: "glob", pattern, dotFiles: true } : { kind: "glob", pattern },
      );
      return splitting(concat(head, withMarks(glob, marksOf(tail))));
    }
    return this.several ? splitting(concat(head, tail)) : concat(head, tail);
  }
}
