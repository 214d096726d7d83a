import { isKeyword } from "./commands/keywords.js";
import { isKeyword as isZshKeyword } from "./zsh/commands/tokens.js";

/** One shell word that means exactly this text, in any position. No shell word can hold a NUL. */
export function quote(text: string): string {
  return isPlain(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function isPlain(text: string): boolean {
  if (text === "" || /[^\w@%+=:,./-]/.test(text) || isKeyword(text) || isZshKeyword(text)) return false;
  // `a=b` assigns, and zsh expands `=ls` to a path; `--a=b` does neither.
  return !/^\w*\+?=/.test(text);
}
