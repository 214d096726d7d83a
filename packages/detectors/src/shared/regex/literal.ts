// Most patterns are plain text. Knuth, Morris and Pratt's search finds those in linear time however long they are,
// which neither the automaton nor `String.prototype.includes` promises.
import type { Pattern } from "@foreshell/analysis/internal";
import type { Budget } from "./automaton.js";

export function isLiteral({ text, syntax, ignoreCase, whole }: Pattern): boolean {
  return !ignoreCase && !whole && (syntax === "fixed" || !/[\\.[*+?{(|^$]/.test(text));
}

export class LiteralMatcher {
  /** For each length matched so far, how much of it still counts after a mismatch. */
  private readonly fallback = [0, 0];

  constructor(
    private readonly text: string,
    private readonly budget: Budget,
  ) {
    for (let at = 1; at < text.length; at++) {
      this.fallback.push(this.extend(this.fallback[at] as number, text.charCodeAt(at)));
    }
  }

  test(line: string, start = 0, end = line.length): boolean | undefined {
    let matched = 0;
    for (let at = start; at < end && matched < this.text.length; at++) {
      if (--this.budget.left < 0) return undefined;
      matched = this.extend(matched, line.charCodeAt(at));
    }
    return matched === this.text.length;
  }

  private extend(matched: number, code: number): number {
    let length = matched;
    while (length > 0 && this.text.charCodeAt(length) !== code) length = this.fallback[length] as number;
    return this.text.charCodeAt(length) === code ? length + 1 : 0;
  }
}
