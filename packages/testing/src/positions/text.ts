import { parse, tokenize } from "@foreshell/lexer";

/** Gives a name that neither the command nor a position inside it uses. */
export type Namer = (stem: string) => string;

/** Each way to write the command in one position; none if it does not apply. */
export type Spellings = (command: string, name: Namer, setting: Setting) => string[];

export type Shell = "bash" | "zsh";

export interface Setting {
  readonly shell: Shell;
  /** A command that the hook approves. */
  readonly cover?: string | undefined;
}

const TERMINATORS = [";", "&", "&!", "&|"];

export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function doubleQuoted(text: string): string {
  return `"${text.replace(/[\\"$`]/g, "\\$&")}"`;
}

/** The redirect and the lines after it. Whatever follows has to start a new line. */
export function quotedHeredoc(text: string, name: Namer): string {
  const delimiter = name("EOF");
  return `<<'${delimiter}'\n${text}\n${delimiter}`;
}

/** Bash rejects a list with nothing in it, and a comment is nothing: `{ # note⏎}`. */
export function nonEmpty(command: string, shell: Shell): string {
  return parse(command, { shell }).script.statements.length > 0 ? command : `${command}\n:`;
}

/** The command as a list that a closing keyword or parenthesis can follow. */
export function list(command: string, shell: Shell): string {
  const text = nonEmpty(command, shell);
  const tokens = tokenize(text, { shell }).filter((token) => token.kind !== "space");
  const last = tokens.at(-1);
  if (text.includes("\n") || last?.kind === "comment") return `\n${text}\n`;
  return last?.kind === "operator" && TERMINATORS.includes(last.text) ? ` ${text} ` : ` ${text}; `;
}

/** A backslash at the very end is text, but would quote whatever a position puts after it. */
export function withoutOpenEscape(command: string, shell: Shell): string {
  if (!command.endsWith("\\")) return command;
  const followed = tokenize(`${command} `, { shell }).at(-1);
  if (followed?.kind !== "word") return command;
  // Zsh drops it.
  return shell === "zsh" ? command.slice(0, -1) : `${command}\\`;
}

/** One simple command with no comment or heredoc, so that an operator or another word can follow it. */
export function isOpenEnded(command: string, shell: Shell): boolean {
  const [first, ...rest] = parse(command, { shell }).script.statements;
  return first?.kind === "simple" && rest.length === 0 && first.end === command.length && !command.includes("\n");
}
