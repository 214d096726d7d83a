// The syntax tree. Nodes are plain, JSON-safe data: a field that does not apply is null, never undefined.
// A child's span lies inside its parent's. The one exception is a heredoc's body, which follows the line that opens it.

import type { Disowned, FunctionList, Modifier, ZshCompoundCommand, ZshWordPart } from "./zsh/tree.js";

/** Half-open UTF-16 offsets into the source that was passed in. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Script extends Span {
  readonly kind: "script";
  readonly statements: readonly Statement[];
}

/** A lone command is not wrapped in a pipeline, nor a lone pipeline in a chain. */
export type Statement = Command | Pipeline | Chain | Background | Disowned;

/** `a &` */
export interface Background extends Span {
  readonly kind: "background";
  readonly statement: Command | Pipeline | Chain;
}

/** `a && b || c`; `operators[i]` stands between `items[i]` and `items[i + 1]`. */
export interface Chain extends Span {
  readonly kind: "chain";
  readonly items: readonly (Command | Pipeline)[];
  readonly operators: readonly ("&&" | "||")[];
}

/** `time ! a | b |& c`. A bare `!` or `time` has no commands. */
export interface Pipeline extends Span {
  readonly kind: "pipeline";
  readonly negated: boolean;
  readonly timed: boolean;
  readonly commands: readonly Command[];
  readonly operators: readonly ("|" | "|&")[];
}

export type Command = SimpleCommand | CompoundCommand | FunctionDefinition | Coprocess | FunctionList;
export type CompoundCommand =
  Subshell | Group | If | While | For | ArithmeticFor | Case | Conditional | ArithmeticCommand | ZshCompoundCommand;

interface Redirected extends Span {
  readonly redirects: readonly Redirect[];
}

export interface SimpleCommand extends Redirected {
  readonly kind: "simple";
  readonly assignments: readonly Assignment[];
  /** After `declare`, `typeset`, `local`, `export` or `readonly`, a word of the form `a=b` is an assignment. */
  readonly words: readonly (Word | Assignment)[];
}

/** `a=b`, `a[i]+=b`, `a=(b [2]=c)` */
export interface Assignment extends Span {
  readonly kind: "assignment";
  readonly name: string;
  readonly subscript: Word | null;
  readonly append: boolean;
  readonly value: Word | ArrayLiteral;
}

export interface ArrayLiteral extends Span {
  readonly kind: "array";
  readonly elements: readonly (Word | KeyedElement)[];
}

/** `[key]=value` in an array literal. */
export interface KeyedElement extends Span {
  readonly kind: "keyed-element";
  readonly subscript: Word;
  readonly append: boolean;
  readonly value: Word;
}

export interface Subshell extends Redirected {
  readonly kind: "subshell";
  readonly body: readonly Statement[];
}

export interface Group extends Redirected {
  readonly kind: "group";
  readonly body: readonly Statement[];
}

export interface If extends Redirected {
  readonly kind: "if";
  /** The `if` and each `elif`. */
  readonly clauses: readonly IfClause[];
  readonly otherwise: readonly Statement[] | null;
}

export interface IfClause extends Span {
  readonly kind: "if-clause";
  readonly condition: readonly Statement[];
  readonly body: readonly Statement[];
}

export interface While extends Redirected {
  readonly kind: "while" | "until";
  readonly condition: readonly Statement[];
  readonly body: readonly Statement[];
}

export interface For extends Redirected {
  readonly kind: "for" | "select";
  readonly name: string;
  /** Null without `in`: the loop goes over the positional parameters. */
  readonly words: readonly Word[] | null;
  readonly body: readonly Statement[];
}

/** Arithmetic is a word: bash expands it first and parses the result only when it runs. */
export interface ArithmeticFor extends Redirected {
  readonly kind: "arithmetic-for";
  readonly initial: Word;
  readonly condition: Word;
  readonly step: Word;
  readonly body: readonly Statement[];
}

export interface Case extends Redirected {
  readonly kind: "case";
  readonly subject: Word;
  readonly clauses: readonly CaseClause[];
}

export interface CaseClause extends Span {
  readonly kind: "case-clause";
  readonly patterns: readonly Word[];
  readonly body: readonly Statement[];
  readonly terminator: ";;" | ";&" | ";;&" | null;
}

/** `[[ … ]]` */
export interface Conditional extends Redirected {
  readonly kind: "conditional";
  readonly test: Test;
}

export type Test = TestOperation | TestLogic;

/** `a`, `-f a` or `a == b`; a lone word has no operator. */
export interface TestOperation extends Span {
  readonly kind: "test";
  readonly operator: string | null;
  readonly operands: readonly Word[];
}

/** `a && b && c`, `a || b`, `! a` or `( a )`. */
export interface TestLogic extends Span {
  readonly kind: "test-logic";
  readonly operator: "&&" | "||" | "!" | "(";
  readonly tests: readonly Test[];
}

/** `(( … ))` */
export interface ArithmeticCommand extends Redirected {
  readonly kind: "arithmetic-command";
  readonly expression: Word;
}

export interface FunctionDefinition extends Span {
  readonly kind: "function";
  readonly name: string;
  /** Redirects after the definition belong to the body, and apply at each call. */
  readonly body: CompoundCommand;
}

export interface Coprocess extends Span {
  readonly kind: "coproc";
  readonly name: string | null;
  readonly body: Command;
}

export type RedirectOperator = "<" | ">" | ">>" | ">|" | "<>" | "<&" | ">&" | "&>" | "&>>" | "<<" | "<<-" | "<<<";

export interface Redirect extends Span {
  readonly kind: "redirect";
  /** 2 in `2>f`, "fd" in `{fd}>f`. */
  readonly descriptor: number | string | null;
  readonly operator: RedirectOperator;
  /** The file, descriptor, here-string or heredoc delimiter. A delimiter is never expanded. */
  readonly target: Word;
  readonly heredoc: Heredoc | null;
}

/** A heredoc's body, without its closing line. Its parts' text has already lost the tabs that `<<-` strips. */
export interface Heredoc extends Span {
  readonly kind: "heredoc";
  readonly delimiter: string;
  readonly quoted: boolean;
  readonly parts: readonly WordPart[];
}

export interface Word extends Span {
  readonly kind: "word";
  readonly parts: readonly WordPart[];
}

export type WordPart =
  | Text
  | DoubleQuoted
  | Tilde
  | Parameter
  | Substitution
  | ArithmeticExpansion
  | ExtendedGlob
  | BraceList
  | BraceSequence
  | ZshWordPart;

/**
 * Characters that stand for themselves. `text` is decoded: no quotes, quoting backslashes or line continuations.
 * A "literal" is as quoted as its surroundings, so at a word's top level it can be a glob; the other kinds cannot.
 */
export interface Text extends Span {
  readonly kind: "literal" | "escaped" | "single-quoted" | "ansi-c-quoted";
  readonly text: string;
}

/** `"…"`, or `$"…"` when `translated`. */
export interface DoubleQuoted extends Span {
  readonly kind: "double-quoted";
  readonly translated: boolean;
  readonly parts: readonly WordPart[];
}

/** `~` or `~name`, where bash would expand it; `name` is "" for `~`, "+" for `~+`. */
export interface Tilde extends Span {
  readonly kind: "tilde";
  readonly name: string;
}

export type ParameterOperator =
  | `${"" | ":"}${"-" | "=" | "?" | "+"}`
  | ("#" | "##" | "%" | "%%")
  | ("/" | "//" | "/#" | "/%")
  | ("^" | "^^" | "," | ",," | "~" | "~~")
  | ":" // ${a:offset:length}
  | "@" // ${a@Q}, and ${!prefix@} with no operand
  | "*" // ${!prefix*}
  | "invalid"; // ${a b}: a "bad substitution" when it runs; the operand holds the rest

/** `$a`, `${#a}`, `${!a}`, `${a[i]:-operand}`, `${a/operand/second}`, `${a:operand:second}` */
export interface Parameter extends Span {
  readonly kind: "parameter";
  readonly name: string;
  readonly braced: boolean;
  readonly prefix: "#" | "!" | null;
  readonly subscript: Word | null;
  readonly operator: ParameterOperator | null;
  readonly operand: Word | null;
  readonly second: Word | null;
}

export interface Substitution extends Span {
  readonly kind: "substitution";
  readonly opener: "$(" | "`" | "<(" | ">(";
  readonly body: readonly Statement[];
  /** The body has a syntax error that bash meets only when it runs, so `body` holds just the lines before it. */
  readonly broken: boolean;
}

/** `$(( … ))` or `$[ … ]` */
export interface ArithmeticExpansion extends Span {
  readonly kind: "arithmetic";
  readonly expression: Word;
}

/** `@(a|b)`; the parts are what stands between the parentheses, bars included. */
export interface ExtendedGlob extends Span {
  readonly kind: "extended-glob";
  readonly operator: "?" | "*" | "+" | "@" | "!";
  readonly parts: readonly WordPart[];
}

/** `{a,b}`, only in words that bash brace-expands: arguments, `for` lists, array elements and redirected files. */
export interface BraceList extends Span {
  readonly kind: "brace-list";
  readonly alternatives: readonly Word[];
}

/** `{1..10..2}` or `{a..e}`, as written. */
export interface BraceSequence extends Span {
  readonly kind: "brace-sequence";
  readonly first: string;
  readonly last: string;
  readonly step: string | null;
}

export type Node =
  | Script
  | Statement
  | IfClause
  | CaseClause
  | Test
  | Assignment
  | ArrayLiteral
  | KeyedElement
  | Redirect
  | Heredoc
  | Word
  | WordPart
  | Modifier;

export interface Diagnostic extends Span {
  /** "nesting-limit" and "size-limit" for text that is too deep or too large; every other code names a fault in it. */
  readonly code: string;
  readonly message: string;
}

export interface ParseOptions {
  /** Whose language the text is in. The default is bash. */
  readonly shell?: "bash" | "zsh" | undefined;
  /** The tokens and expansions after which it ends with a `size-limit` error. The default is 1,100,000. */
  readonly sizeLimit?: number | undefined;
}

export interface ParseResult {
  /** After an error, the complete lines before it: what bash would run. */
  readonly script: Script;
  readonly errors: readonly Diagnostic[];
  readonly warnings: readonly Diagnostic[];
}
