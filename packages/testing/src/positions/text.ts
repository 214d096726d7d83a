import { parse, tokenize } from "@foreshell/lexer";

/** Gives a name that neither the command nor a position inside it uses. */
export type Namer = (stem: string) => string;

/** Each way to write the command in one position; none if it does not apply. */
export type Spellings = (command: string, name: Namer, setting: Setting) => string[];

export interface Setting {
  /** A command that the hook approves. */
  readonly cover?: string | undefined;
}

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
export function nonEmpty(command: string): string {
  return parse(command).script.statements.length > 0 ? command : `${command}\n:`;
}

/** The command as a list that a closing keyword or parenthesis can follow. */
export function list(command: string): string {
  const text = nonEmpty(command);
  const tokens = tokenize(text).filter((token) => token.kind !== "space");
  const last = tokens.at(-1);
  if (text.includes("\n") || last?.kind === "comment") return `\n${text}\n`;
  return last?.kind === "operator" && (last.text === "&" || last.text === ";") ? ` ${text} ` : ` ${text}; `;
}

/** A backslash at the very end is text, but would quote whatever a position puts after it. */
export function withoutOpenEscape(command: string): string {
  if (!command.endsWith("\\")) return command;
  const followed = tokenize(`${command} `).at(-1);
  return followed?.kind === "word" ? `${command}\\` : command;
}
