// Finds the files that a sed script reads and writes. The grammar is GNU's, which takes in that of BSD.
//
// A hole is taken to stay in the place where it stands: a line number in "${n}p", part of a pattern in "s/$old/$new/".
// Where a command or a flag should be, it makes the script unknown.
import type { Value } from "../../types.js";
import { read, UNKNOWN, write, type Action } from "../actions.js";
import { HOLE, Marked } from "./marked.js";

const BETWEEN_COMMANDS = /[\s;]*/y;
const BLANKS = /[ \t]*/y;
/** `3`, `$`, `0~2`, `+4`, or a hole. */
const LINE_ADDRESS = /[\d\0$+~]+/y;
const ADDRESS_FLAGS = /[ \t]*[IM]*/y;
const NEGATION = /[ \t!]*/y;
const OPTIONAL_NUMBER = /[ \t]*\d*/y;
const REST_OF_LINE = /[^\n]*/y;
/** BSD takes the whole line for a label, and so finds fewer commands. */
const LABEL = /[ \t]*[^\s;}]*/y;
const SUBSTITUTION_FLAGS = /[gpiImM\d \t]*/y;
const END_OF_COMMAND = /[ \t]*(?=[\n;}#]|$)/y;
/** `[:alpha:]`, `[.a.]` or `[=a=]`, within brackets. */
const CLASS = /\[([:.=])[^\n]{0,40}?\1\]/y;
/** A `]` that comes first is a member: `[]a]`, `[^]a]`. */
const BRACKET_START = /\[\^?\]?/y;
const WITHOUT_ARGUMENT = new Set("=dDFgGhHnNpPxz}");
/** The commands that print even with `-n`. */
const PRINTING = new Set("=aciFlpPrR");
const EDITING = new Set("sydD");

/** Where a pattern stands in a script. Its delimiter is at `to`. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

class Scanner {
  readonly patterns: Stretch[] = [];
  readonly actions: Action[] = [];
  prints = false;
  edits = false;
  private readonly text: string;
  private at = 0;

  constructor(private readonly script: Marked) {
    this.text = script.text;
  }

  /** Each `read…` method says whether it understood what it found. */
  readScript(): boolean {
    for (this.eat(BETWEEN_COMMANDS); this.at < this.text.length; this.eat(BETWEEN_COMMANDS)) {
      if (!this.readAddresses() || !this.readCommand()) return false;
    }
    return true;
  }

  private eat(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  private eatCharacter(character: string): boolean {
    if (this.text[this.at] !== character) return false;
    this.at++;
    return true;
  }

  private readAddresses(): boolean {
    if (!this.readAddress()) return false;
    this.eat(BLANKS);
    if (this.eatCharacter(",") && !(this.eat(BLANKS) && this.readAddress())) return false;
    return this.eat(NEGATION);
  }

  private readAddress(): boolean {
    const ownDelimiter = this.eatCharacter("\\");
    if (ownDelimiter || this.text[this.at] === "/")
      return this.readDelimited(this.text.charAt(this.at++), true) && this.eat(ADDRESS_FLAGS);
    this.eat(LINE_ADDRESS);
    return true;
  }

  /** Up to and including the delimiter. In a pattern, brackets hide it: `s/[/]/x/`. */
  private readDelimited(delimiter: string, isPattern: boolean): boolean {
    const from = this.at;
    while (this.at < this.text.length) {
      if (this.eatCharacter(delimiter)) {
        if (isPattern) this.patterns.push({ from, to: this.at - 1 });
        return true;
      }
      if (isPattern && this.eat(BRACKET_START)) this.skipBrackets();
      else this.at += this.text[this.at] === "\\" ? 2 : 1;
    }
    return false;
  }

  private skipBrackets(): void {
    while (this.at < this.text.length && !this.eatCharacter("]")) if (!this.eat(CLASS)) this.at++;
  }

  private readCommand(): boolean {
    const command = this.text.charAt(this.at++);
    this.prints ||= PRINTING.has(command);
    this.edits ||= EDITING.has(command);
    switch (command) {
      case "{":
        return true;
      case "#":
        return this.eat(REST_OF_LINE);
      case ":":
      case "b":
      case "t":
      case "T":
      case "v":
        return this.eat(LABEL);
      case "a":
      case "i":
      case "c":
        return this.readText();
      case "r":
      case "R":
        return this.readFileName(read);
      case "w":
      case "W":
        return this.readFileName(write);
      case "l":
      case "q":
      case "Q":
        return this.eat(OPTIONAL_NUMBER) && this.eat(END_OF_COMMAND);
      case "s":
        return this.readTwoParts(true) && this.readSubstitutionFlags();
      case "y":
        return this.readTwoParts(false) && this.eat(END_OF_COMMAND);
      default:
        return WITHOUT_ARGUMENT.has(command) && this.eat(END_OF_COMMAND);
    }
  }

  /** The text ends at the first line break that has no backslash before it. */
  private readText(): boolean {
    while (this.at < this.text.length && this.text[this.at] !== "\n") this.at += this.text[this.at] === "\\" ? 2 : 1;
    return true;
  }

  /** The name is the rest of the line, with any `;` and `}`. */
  private readFileName(touch: (path: Value) => Action): boolean {
    this.eat(BLANKS);
    const from = this.at;
    this.eat(REST_OF_LINE);
    this.actions.push(touch(this.script.slice(from, this.at)));
    return this.at > from;
  }

  private readTwoParts(isPattern: boolean): boolean {
    const delimiter = this.text.charAt(this.at++);
    return delimiter !== HOLE && this.readDelimited(delimiter, isPattern) && this.readDelimited(delimiter, false);
  }

  private readSubstitutionFlags(): boolean {
    const from = this.at;
    this.eat(SUBSTITUTION_FLAGS);
    this.prints ||= this.text.slice(from, this.at).includes("p");
    return this.eatCharacter("w") ? this.readFileName(write) : this.eat(END_OF_COMMAND);
  }
}

/** What a script does besides printing. It includes UNKNOWN if the script runs a command or was not understood. */
export function actionsOfSedScript(script: Value): Action[] {
  const scanner = new Scanner(new Marked(script));
  return scanner.readScript() ? scanner.actions : [...scanner.actions, UNKNOWN];
}

/** It changes lines, and leaves it to sed to print them: `s/a/b/`, but not `s/a/b/p`. */
export function editsWithoutPrinting(script: Value): boolean {
  const scanner = new Scanner(new Marked(script));
  return scanner.readScript() && scanner.edits && !scanner.prints;
}

/** None if the script was not understood. */
export function patternsOfSedScript(script: Value): Stretch[] {
  const scanner = new Scanner(new Marked(script));
  return scanner.readScript() ? scanner.patterns : [];
}
