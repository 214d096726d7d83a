// Reads a regular expression as glibc's regcomp does, GNU escapes included. "perl" is the part of Perl's syntax that
// `grep -P` and ripgrep share with it, plus `\d`, `(?:…)` and escapes inside brackets.
import type { Pattern } from "@foreshell/analysis/internal";
import { escapedClass, namedClass, upperCase, type CharacterTest } from "./characters.js";

export type Assertion =
  "start" | "end" | "boundary" | "inside" | "word-start" | "word-end" | "no-word-before" | "no-word-after";

export type Expression =
  /** `offset` is where it stands in the pattern, unless it is escaped. */
  | { readonly kind: "character"; readonly character: string; readonly offset?: number }
  | { readonly kind: "set"; readonly test: CharacterTest; readonly bracketed?: true }
  | { readonly kind: "assertion"; readonly assertion: Assertion }
  | { readonly kind: "sequence" | "choice"; readonly items: readonly Expression[] }
  | { readonly kind: "repeat"; readonly item: Expression; readonly least: number; readonly most: number };

const MOST_REPEATS = 32767;
const DEEPEST = 200;
const ESCAPED_ASSERTIONS: Readonly<Record<string, Assertion>> = {
  b: "boundary",
  B: "inside",
  "<": "word-start",
  ">": "word-end",
  "`": "start",
  "'": "end",
};

class Unreadable extends Error {}

class Reader {
  private at = 0;
  private groups = 0;
  private readonly text: string;
  private readonly basic: boolean;
  private readonly perl: boolean;

  constructor(private readonly pattern: Pattern) {
    this.text = pattern.text;
    this.basic = pattern.syntax === "basic";
    this.perl = pattern.syntax === "perl";
  }

  parseFixed(): Expression {
    return { kind: "sequence", items: Array.from(this.text, (character) => this.literal(character)) };
  }

  parseChoice(depth: number): Expression {
    if (depth > DEEPEST) throw new Unreadable();
    const items = [this.parseSequence(depth)];
    while (this.eat(this.operator("|"))) items.push(this.parseSequence(depth));
    return { kind: "choice", items };
  }

  /** The basic syntax writes these with a backslash: `a\|b`, `\(a\)\{2\}`. */
  private operator(character: string): string {
    return this.basic ? `\\${character}` : character;
  }

  private sees(text: string): boolean {
    return this.text.startsWith(text, this.at);
  }

  private eat(text: string): boolean {
    const seen = this.sees(text);
    if (seen) this.at += text.length;
    return seen;
  }

  private readCharacter(): string {
    const code = this.text.codePointAt(this.at);
    if (code === undefined) throw new Unreadable();
    this.at += code > 0xffff ? 2 : 1;
    return String.fromCodePoint(code);
  }

  private fold(character: string): string {
    return this.pattern.ignoreCase ? upperCase(character) : character;
  }

  private literal(character: string, offset?: number): Expression {
    return { kind: "character", character: this.fold(character), offset };
  }

  private endsSequence(depth: number): boolean {
    return this.at >= this.text.length || this.sees(this.operator("|")) || (depth > 0 && this.sees(this.operator(")")));
  }

  private parseSequence(depth: number): Expression {
    const items: Expression[] = [];
    while (!this.endsSequence(depth)) {
      let item = this.parseAtom(depth, items.length === 0);
      // An anchor cannot be repeated: in `^*a` the star starts the next atom.
      for (let stacked = depth; item.kind !== "assertion"; stacked++) {
        const bounds = this.readBounds();
        if (!bounds) break;
        if (stacked > DEEPEST) throw new Unreadable();
        item = { kind: "repeat", item, least: bounds[0], most: bounds[1] };
        if (this.perl) this.eat("?");
      }
      items.push(item);
    }
    return { kind: "sequence", items };
  }

  private readBounds(): [number, number] | undefined {
    if (this.eat("*")) return [0, Infinity];
    if (this.eat(this.operator("+"))) return [1, Infinity];
    if (this.eat(this.operator("?"))) return [0, 1];
    if (!this.eat(this.operator("{"))) return undefined;
    const [, low, comma, high] = /^(\d*)(?:(,)(\d*))?$/.exec(this.readUntil(this.operator("}"))) ?? [];
    if (!low && !comma) throw new Unreadable();
    const least = Number(low);
    const most = comma ? (high ? Number(high) : Infinity) : least;
    if (least > most || (most === Infinity ? least : most) > MOST_REPEATS) throw new Unreadable();
    return [least, most];
  }

  private readUntil(closer: string): string {
    const end = this.text.indexOf(closer, this.at);
    if (end < 0) throw new Unreadable();
    const inside = this.text.slice(this.at, end);
    this.at = end + closer.length;
    return inside;
  }

  private parseAtom(depth: number, first: boolean): Expression {
    if (this.eat(this.operator("("))) {
      if (this.perl) this.eat("?:");
      const inner = this.parseChoice(depth + 1);
      if (!this.eat(this.operator(")"))) throw new Unreadable();
      this.groups++;
      return inner;
    }
    const offset = this.at;
    const character = this.readCharacter();
    if (character === "\\") return this.parseEscape();
    if (character === "[") return this.parseBracket();
    if (character === ".") return { kind: "set", test: () => true };
    // In the basic syntax, `^` and `$` are anchors only at the ends: `a^b$c` is five characters.
    if (character === "^" && (first || !this.basic)) return { kind: "assertion", assertion: "start" };
    if (character === "$" && (!this.basic || this.endsSequence(depth))) return { kind: "assertion", assertion: "end" };
    if (!this.basic && "*+?{".includes(character)) throw new Unreadable();
    return this.literal(character, offset);
  }

  private parseEscape(): Expression {
    const character = this.readCharacter();
    const assertion = this.perl && !/\w/.test(character) ? undefined : ESCAPED_ASSERTIONS[character];
    if (assertion) return { kind: "assertion", assertion };
    const test = escapedClass(character, this.perl);
    if (test) return { kind: "set", test };
    if (/[1-9]/.test(character)) {
      if (Number(character) > this.groups) throw new Unreadable();
      // No bounded matcher can follow a back-reference. Taking it to match nothing never invents a match.
      return { kind: "set", test: () => false };
    }
    if (this.perl ? /[a-z0]/i.test(character) : this.basic && "){".includes(character)) throw new Unreadable();
    // regcomp does not fold an escaped letter, so `pgrep -i '\y'` finds neither y nor Y.
    return this.pattern.syntax === "extended" ? { kind: "character", character } : this.literal(character);
  }

  private parseBracket(): Expression {
    const negated = this.eat("^");
    const characters = new Set<string>();
    const tests: CharacterTest[] = [];
    // A `]` that comes first is a member, and so is a `-` that comes first or last: `[]a-]`.
    for (let first = true; first || !this.eat("]"); first = false) {
      if (!first && !this.perl && this.sees("-") && !this.sees("-]")) throw new Unreadable();
      const low = this.readMember();
      if (typeof low !== "string") tests.push(low);
      else if (this.sees("-]") || !this.eat("-")) characters.add(low);
      else tests.push(this.readRange(low));
      if (tests.length > DEEPEST) throw new Unreadable();
    }
    const test: CharacterTest = (character) =>
      negated !== (characters.has(character) || tests.some((member) => member(character)));
    return { kind: "set", test, bracketed: true };
  }

  private readRange(low: string): CharacterTest {
    const high = this.readMember();
    if (typeof high !== "string" || high < low) throw new Unreadable();
    return (character) => low <= character && character <= high;
  }

  private readMember(): string | CharacterTest {
    if (this.eat("[:")) {
      const test = namedClass(this.readUntil(":]"), this.pattern.ignoreCase);
      if (!test) throw new Unreadable();
      return test;
    }
    for (const mark of ".=") {
      if (!this.eat(`[${mark}`)) continue;
      const named = this.fold(this.readCharacter());
      if (!this.eat(`${mark}]`)) throw new Unreadable();
      return mark === "." ? named : (character) => character === named;
    }
    const escaped = this.perl && this.eat("\\");
    const character = this.readCharacter();
    return (escaped && escapedClass(character, true)) || this.fold(character);
  }
}

/** Undefined when the pattern is invalid, or nested more deeply than any that people write. */
export function parsePattern(pattern: Pattern): Expression | undefined {
  const reader = new Reader(pattern);
  try {
    return pattern.syntax === "fixed" ? reader.parseFixed() : reader.parseChoice(0);
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}
