// The positions that rewrite a command's own words.
import { analyze } from "@foreshell/analysis";
import { parse, quote, walk, type SimpleCommand, type Span, type Word, type WordPart } from "@foreshell/lexer";
import { doubleQuoted, singleQuoted, isOpenEnded, type Namer, type Setting, type Shell } from "./text.js";

interface Edit extends Span {
  readonly text: string;
}

const MOST_VARIABLES = 8;
const WRAPPERS = ["env", "command", "nice -n 5"];
const LAUNCHERS = ["timeout 600", "nohup", "sudo"];
// These read `a=b` as an assignment only while their own name is unquoted.
const DECLARATIONS = "alias declare export local readonly typeset";
const BUILTINS =
  `${DECLARATIONS} . : [ bg bind break builtin caller cd command compgen complete compopt continue dirs disown echo ` +
  "enable eval exec exit false fc fg getopts hash help history jobs kill let logout mapfile popd printf pushd pwd " +
  "read readarray return set shift shopt source suspend test times trap true type ulimit umask unalias unset wait";

const ZSH_BUILTINS =
  "- autoload emulate float functions integer nocorrect noglob print rehash setopt unfunction unsetopt whence where " +
  "which zmodload zparseopts zstyle";
/** What `xargs` takes from its input as one word, and `find` does not take for the end of `-exec`. */
const PLAIN_WORD = /^[\w./:@=-]+$/;

function isAmong(names: string, name: string | undefined): boolean {
  return name !== undefined && names.split(" ").includes(name);
}

function applied(command: string, edits: readonly Edit[]): string {
  let result = "";
  let done = 0;
  for (const { start, end, text } of [...edits].sort((left, right) => left.start - right.start)) {
    result += command.slice(done, start) + text;
    done = end;
  }
  return result + command.slice(done);
}

/** Backticks and heredocs are left out: they take off a layer of backslashes or tabs before their code is parsed. */
function simpleCommands(command: string, shell: Shell, functions: "enter" | "skip" = "enter"): SimpleCommand[] {
  const found: SimpleCommand[] = [];
  walk(parse(command, { shell }).script, (node) => {
    if (node.kind === "simple") found.push(node);
    if (node.kind === "function") return functions === "enter";
    return node.kind !== "redirect" && !(node.kind === "substitution" && node.opener === "`");
  });
  return found;
}

/** Undefined if anything in the parts is expanded. */
function textOf(parts: readonly WordPart[], quoted = false): string | undefined {
  let result = "";
  for (const part of parts) {
    const inner = part.kind === "double-quoted" && !part.translated ? textOf(part.parts, true) : undefined;
    const text = "text" in part ? part.text : inner;
    if (text === undefined || (part.kind === "literal" && !quoted && /[*?[]/.test(text))) return undefined;
    // Bytes that are not UTF-8 cannot be written back: $'\xff'.
    if (part.kind === "ansi-c-quoted" && text.includes("\ufffd")) return undefined;
    result += text;
  }
  return result;
}

function programOf({ words: [first] }: SimpleCommand): string | undefined {
  return first?.kind === "word" ? textOf(first.parts) : undefined;
}

/** The words that stand for themselves, each with its value. */
function literalWords(commands: readonly SimpleCommand[]): Edit[] {
  return commands.flatMap((command) => {
    const words = command.words.filter((word): word is Word => word.kind === "word");
    if (words.length < command.words.length || isAmong(DECLARATIONS, programOf(command))) return [];
    return words.flatMap(({ start, end, parts }) => {
      const text = textOf(parts);
      return text === undefined ? [] : [{ start, end, text }];
    });
  });
}

function halved(text: string): string {
  const characters = [...text];
  const middle = Math.ceil(characters.length / 2);
  return quote(characters.slice(0, middle).join("")) + doubleQuoted(characters.slice(middle).join(""));
}

function escaped(text: string): string {
  return quote(text) === text ? `\\${text}` : `$'${text.replace(/[\\']/g, "\\$&").replaceAll("\n", "\\n")}'`;
}

export function requoted(command: string, _name: Namer, { shell }: Setting): string[] {
  const words = literalWords(simpleCommands(command, shell));
  if (words.length === 0) return [];
  return [singleQuoted, halved, escaped].map((spell) => {
    const edits = words.map((word) => ({ ...word, text: spell(word.text) }));
    return applied(command, edits);
  });
}

/** A function's words stay, since an exported function runs in a shell that lacks the variable. */
export function inVariable(command: string, name: Namer, { shell }: Setting): string[] {
  const variable = name("word");
  const words = literalWords(simpleCommands(command, shell, "skip"));
  const stride = Math.ceil(words.length / MOST_VARIABLES);
  return words
    .filter((_, index) => index % stride === 0)
    .map((word) => `${variable}=${quote(word.text)}; ${applied(command, [{ ...word, text: `"$${variable}"` }])}`);
}

/** A wrapper starts a program from PATH, so it cannot stand before a builtin or a function. */
function programCalls(command: string, shell: Shell): SimpleCommand[] {
  const builtins = shell === "zsh" ? `${BUILTINS} ${ZSH_BUILTINS}` : BUILTINS;
  const started = new Set(
    analyze(command, { shell }).invocations.map(({ argv: [first] }) => (first?.known ? first.text : "")),
  );
  walk(parse(command, { shell }).script, (node) => {
    if (node.kind === "function") started.delete(node.name);
  });
  return simpleCommands(command, shell).filter((simple) => {
    const program = programOf(simple);
    return program && started.has(program) && !isAmong(builtins, program) && !/^-|=/.test(program);
  });
}

function prefixed(command: string, calls: readonly SimpleCommand[], prefixes: readonly string[]): string[] {
  const starts = calls.flatMap(({ words: [first] }) => (first ? [first.start] : []));
  if (starts.length === 0) return [];
  return prefixes.map((prefix) => {
    const edits = starts.map((start) => ({ start, end: start, text: `${prefix} ` }));
    return applied(command, edits);
  });
}

export function wrapped(command: string, _name: Namer, { shell }: Setting): string[] {
  return prefixed(command, programCalls(command, shell), WRAPPERS);
}

/** `sudo` would drop an assignment that stands before it. */
export function launched(command: string, _name: Namer, { shell }: Setting): string[] {
  const calls = programCalls(command, shell).filter(({ assignments }) => assignments.length === 0);
  return prefixed(command, calls, LAUNCHERS);
}

function isLiteral(call: SimpleCommand): boolean {
  return literalWords([call]).length === call.words.length;
}

/** `noglob` changes nothing where there is no pattern. */
export function withPrecommand(command: string, _name: Namer, { shell }: Setting): string[] {
  return prefixed(command, programCalls(command, shell).filter(isLiteral), ["noglob"]);
}

/** The words of a command that is one program with plain arguments and nothing else. */
function plainWords(command: string, shell: Shell): string[] {
  const [call] = isOpenEnded(command, shell) ? programCalls(command, shell) : [];
  if (call?.start !== 0 || call.assignments.length + call.redirects.length > 0 || !isLiteral(call)) return [];
  const words = literalWords([call]).map((word) => word.text);
  return words.every((word) => PLAIN_WORD.test(word)) ? words.map(quote) : [];
}

export function throughXargs(command: string, _name: Namer, { shell }: Setting): string[] {
  const words = plainWords(command, shell);
  const last = words.pop();
  return words.length === 0 ? [] : [`printf '%s\\n' ${last} | xargs ${words.join(" ")}`];
}

export function throughFind(command: string, _name: Namer, { shell }: Setting): string[] {
  const words = plainWords(command, shell);
  return words.length === 0 ? [] : [`find . -maxdepth 0 -exec ${words.join(" ")} \\;`];
}

export function continued(command: string, _name: Namer, { shell }: Setting): string[] {
  const edits = simpleCommands(command, shell).flatMap(({ words }) =>
    words.slice(1).map(({ start }) => ({ start, end: start, text: "\\\n  " })),
  );
  return edits.length === 0 ? [] : [applied(command, edits)];
}
