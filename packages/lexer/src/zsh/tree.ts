// The nodes for what only zsh has. Where zsh merely spells a thing in another way, the node is bash's:
//
//   for a (b c) d, foreach a (b c) d; end   for           $a[1], $#a, $a[1,2]   parameter, not braced
//   if [[ a ]] { b }, while ((a)) { b }     if, while     f() a                 function, whose body is a group
//   ;|                                      ;;&           >!  >>|  >>&  >&|     >|  >>  &>>  &>

import type { CompoundCommand, ParameterOperator, Redirect, Span, Statement, Word, WordPart } from "../tree.js";
import type { Chain, Command, Pipeline } from "../tree.js";

export type ZshCompoundCommand = Repeat | Always | TupleFor | AnonymousFunction;

export type ZshWordPart =
  ZshParameter | GlobGroup | GlobQualifiers | NumericRange | CommandPath | FileSubstitution | BraceRange;

/** `a &!` or `a &|`: it runs in the background, and is no job, so `wait` does not wait for it. */
export interface Disowned extends Span {
  readonly kind: "disowned";
  readonly statement: Command | Pipeline | Chain;
}

/** `repeat 3 a`; the count is arithmetic. */
export interface Repeat extends Span {
  readonly kind: "repeat";
  readonly count: Word;
  readonly body: readonly Statement[];
  readonly redirects: readonly Redirect[];
}

/** `{ body } always { cleanup }` */
export interface Always extends Span {
  readonly kind: "always";
  readonly body: readonly Statement[];
  readonly cleanup: readonly Statement[];
  readonly redirects: readonly Redirect[];
}

/** `for k v in …`, which takes a word for each name in each round. It has two names or more. */
export interface TupleFor extends Span {
  readonly kind: "tuple-for";
  readonly names: readonly string[];
  /** Null without a list: the loop goes over the positional parameters. */
  readonly words: readonly Word[] | null;
  readonly body: readonly Statement[];
  readonly redirects: readonly Redirect[];
}

/** `() { body } words` or `function { body } words`. It runs at once, with the words as its arguments. */
export interface AnonymousFunction extends Span {
  readonly kind: "anonymous-function";
  readonly body: readonly Statement[];
  readonly words: readonly Word[];
  readonly redirects: readonly Redirect[];
}

/** A definition with several names, or with one that is not plain text: `f g() { … }`, `function $a { … }`. */
export interface FunctionList extends Span {
  readonly kind: "function-list";
  readonly names: readonly Word[];
  readonly body: CompoundCommand;
}

export type ZshParameterOperator =
  | Exclude<ParameterOperator, "^" | "^^" | "," | ",," | "~" | "~~" | "@" | "*">
  | "::=" // assigns, whatever the value was
  | ":#" // drops the elements that match
  | ":/" // replaces the elements that match as a whole
  | (":|" | ":*" | ":^" | ":^^"); // difference, intersection and zips; the operand names the other array

/**
 * An expansion that a "parameter" cannot hold: `${(flags)=name[1][2]:-operand}`, `${${inner}:t}`, `$name:r`.
 * So is `${a//#b}`, where the `#` that starts the operand is an anchor.
 * A "bad substitution", of either kind, has the operator "invalid": `${a,,}`, `${!a}`, `$a[1`, `$a:src/b.c`.
 */
export interface ZshParameter extends Span {
  readonly kind: "zsh-parameter";
  readonly braced: boolean;
  readonly flags: readonly ParameterFlag[];
  /** What may be expanded in the flags' arguments: the `$(a)` of `${(l:$(a):)b}`. */
  readonly flagExpansions: readonly WordPart[];
  /** Split (`=`), take as a pattern (`~`), distribute (`^`), each off when doubled; is set (`+`); length (`#`). */
  readonly prefixes: readonly ("=" | "==" | "~" | "~~" | "^" | "^^" | "+" | "#")[];
  /** Empty with an `inner`, and in `${:-a}`. */
  readonly name: string;
  /** What stands for the name in `${${a}#b}`, `${$(a)}` or `${(f)"$(a)"}`. */
  readonly inner: WordPart | null;
  /** The text between each pair of brackets, with any flags and comma: `(r)a*`, `2,-1`. */
  readonly subscripts: readonly Word[];
  readonly operator: ZshParameterOperator | null;
  readonly operand: Word | null;
  readonly second: Word | null;
  /** They apply last. The only operator that they can follow is ":". */
  readonly modifiers: readonly Modifier[];
}

/** One letter in the parentheses of `${(@s:,:)a}`, with its arguments as written. It is no node. */
export interface ParameterFlag {
  readonly letter: string;
  readonly arguments: readonly string[];
}

/** `:t`, `:h2` or `:gs/a/b/`, from its colon. */
export interface Modifier extends Span {
  readonly kind: "modifier";
  readonly letter: string;
  /** What stands between the colon and the letter, as written: `g`, `f`, `w`, `F:2:`. */
  readonly prefix: string;
  /** The 2 of `${a:h2}`. */
  readonly count: number | null;
  /** What `:s` looks for, and what it puts in its place. */
  readonly operands: readonly Word[];
}

/** `(a|b)` in a pattern; the parts are what stands between the parentheses, bars included. */
export interface GlobGroup extends Span {
  readonly kind: "glob-group";
  readonly parts: readonly WordPart[];
}

/** The `(.N)` of `*.log(.N)`: parentheses without a bar that end a word in which zsh generates file names. */
export interface GlobQualifiers extends Span {
  readonly kind: "glob-qualifiers";
  readonly parts: readonly WordPart[];
  /** It may run code for each file: it has `e:code:` or `+name`, or an expansion that could give one. */
  readonly runsCode: boolean;
}

/** `<1-10>` or `<->`, a pattern for a number. A bound that is left out is null. */
export interface NumericRange extends Span {
  readonly kind: "numeric-range";
  readonly from: string | null;
  readonly to: string | null;
}

/** `=ls`, which becomes the command's path if the option `EQUALS` is on. The parts are what follows the `=`. */
export interface CommandPath extends Span {
  readonly kind: "command-path";
  readonly parts: readonly WordPart[];
}

/** `=(a)`: the name of a temporary file that holds the output. Zsh waits for the commands. */
export interface FileSubstitution extends Span {
  readonly kind: "file-substitution";
  readonly body: readonly Statement[];
}

/** `{1..$n}`: a sequence with an expansion or quotes in it. Zsh expands those first, and keeps the braces if no sequence results. */
export interface BraceRange extends Span {
  readonly kind: "brace-range";
  readonly first: Word;
  readonly last: Word;
  readonly step: Word | null;
}
