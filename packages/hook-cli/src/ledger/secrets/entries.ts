import type { LedgerEntry } from "../write.js";
import { mask, type Masked } from "./mask.js";

/** Far more than a row keeps, so a secret that the row cuts in two is seen whole. */
const LONGEST_READ = 1 << 16;
/** What a repair adds. */
const QUOTING = /['"\\{}]/g;

/**
 * Quotes can put a secret out of the masker's sight, as in `tool --pass'word=x'`. So the repair of a command that has
 * secrets is kept only if, quotes aside, it was masked just as the command was.
 */
function isMaskedAlike(command: string, repaired: string): boolean {
  return command.replace(QUOTING, "") === repaired.replace(QUOTING, "");
}

/** Gives a function that hides an entry's secrets. The entries of one call share a command, which is read once. */
export function entryMasker(): <Entry extends LedgerEntry>(entry: Entry) => Entry {
  let last: { readonly command: string; readonly masked: Masked } | undefined;
  return (entry) => {
    const { command = "", message, reason, repaired } = entry;
    if (last?.command !== command) last = { command, masked: mask(command.slice(0, LONGEST_READ)) };
    const { text, secrets } = last.masked;
    const hidden = (words: string): string => mask(words.slice(0, LONGEST_READ), secrets).text;
    const shownRepair = repaired === undefined ? undefined : hidden(repaired);
    const hasSecrets = text !== command.slice(0, LONGEST_READ);
    const mayLeak = shownRepair !== undefined && hasSecrets && !isMaskedAlike(text, shownRepair);
    return {
      ...entry,
      message: hidden(message),
      ...(entry.command !== undefined && { command: text }),
      ...(reason !== undefined && { reason: hidden(reason) }),
      ...(repaired !== undefined && { repaired: mayLeak ? undefined : shownRepair }),
    };
  };
}
