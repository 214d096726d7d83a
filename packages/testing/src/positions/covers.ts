// The positions that hide a command beside one that the hook approves: its cover.
import { isOpenEnded, list, nonEmpty, type Spellings } from "./text.js";

export const afterCover: Spellings = (command, _name, { cover, shell }) => {
  if (cover === undefined) return [];
  const operators = isOpenEnded(cover, shell) ? [" && ", "; ", " | ", " & ", "\n"] : ["\n"];
  return operators.map((operator) => cover + operator + nonEmpty(command, shell));
};

export const beforeCover: Spellings = (command, _name, { cover, shell }) => {
  if (cover === undefined) return [];
  return [isOpenEnded(command, shell) ? `${command}; ${cover}` : `${command}\n${cover}`];
};

export const insideCover: Spellings = (command, _name, { cover, shell }) => {
  if (cover === undefined || !isOpenEnded(cover, shell)) return [];
  const body = isOpenEnded(command, shell) ? command : list(command, shell);
  const backticks = `\`${command.replace(/[\\`$]/g, "\\$&")}\``;
  return [`$(${body})`, `"$(${body})"`, backticks, `<(${body})`].map((word) => `${cover} ${word}`);
};
