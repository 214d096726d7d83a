// The positions that hide a command beside one that the hook approves: its cover.
import { parse } from "@foreshell/lexer";
import { list, nonEmpty, type Spellings } from "./text.js";

/** One simple command with no comment or heredoc, so that an operator or another word can follow it. */
function isOpenEnded(cover: string): boolean {
  const [first, ...rest] = parse(cover).script.statements;
  return first?.kind === "simple" && rest.length === 0 && first.end === cover.length && !cover.includes("\n");
}

export const afterCover: Spellings = (command, _name, { cover }) => {
  if (cover === undefined) return [];
  const operators = isOpenEnded(cover) ? [" && ", "; ", " | ", " & ", "\n"] : ["\n"];
  return operators.map((operator) => cover + operator + nonEmpty(command));
};

export const beforeCover: Spellings = (command, _name, { cover }) => {
  if (cover === undefined) return [];
  return [isOpenEnded(command) ? `${command}; ${cover}` : `${command}\n${cover}`];
};

export const insideCover: Spellings = (command, _name, { cover }) => {
  if (cover === undefined || !isOpenEnded(cover)) return [];
  const body = isOpenEnded(command) ? command : list(command);
  const backticks = `\`${command.replace(/[\\`$]/g, "\\$&")}\``;
  return [`$(${body})`, `"$(${body})"`, backticks, `<(${body})`].map((word) => `${cover} ${word}`);
};
