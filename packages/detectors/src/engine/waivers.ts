// A comment that sets a detector aside for one call: `# foreshell allow DETECTOR: REASON`.
import { tokenize, type ParseOptions } from "@foreshell/lexer";

/** By detector id, the reason. It is empty where the comment gives none. */
export type Waivers = ReadonlyMap<string, string>;

/** `# foreshell allow foreground-wait: the device needs a minute` */
const WAIVER = /^#\s*foreshell\s+allow\s+([^\s:]+)(?:\s*:([^]*))?/;
/** Nothing in words, or the placeholder as it was offered: `...`, `REASON`, `<reason>`. */
const NO_REASON = /^[\s!-/:-@[-`{-~]*(?:reason[\s!-/:-@[-`{-~]*)?$/i;

/** Only the command's own comments count: not one in a string, a heredoc or a substitution. */
export function waiversIn(source: string, options?: ParseOptions): Waivers {
  const waivers = new Map<string, string>();
  // A comment is never decoded, so a command without this word need not be read again.
  if (!source.includes("foreshell")) return waivers;
  for (const { kind, text } of tokenize(source, options)) {
    if (kind !== "comment") continue;
    const [, detector, reason = ""] = WAIVER.exec(text) ?? [];
    if (detector === undefined || waivers.get(detector)) continue;
    waivers.set(detector, NO_REASON.test(reason) ? "" : reason.trim());
  }
  return waivers;
}

interface Refusal {
  readonly detector: string;
  readonly waivable: boolean;
  readonly mayBeMeant: boolean;
  /** The command has a waiver for this detector, which did not work. */
  readonly tried: boolean;
}

/** What a refusal says about waivers, if anything. */
export function waiverAdvice({ detector, waivable, mayBeMeant, tried }: Refusal): string | undefined {
  const comment = `\`# foreshell allow ${detector}: REASON\``;
  if (tried)
    return waivable ? `A waiver needs a reason, in your own words: ${comment}` : `${detector} cannot be waived.`;
  if (!waivable || !mayBeMeant) return undefined;
  return `If you do mean it, run it again with this comment as its first line, giving your reason: ${comment}`;
}
