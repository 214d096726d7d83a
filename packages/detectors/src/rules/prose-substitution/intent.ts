// Whether an expansion was meant as text. The surer it is that people will read the text, the less else it takes.
import type { Invocation } from "@foreshell/analysis";
import type { Insertion } from "@foreshell/analysis/internal";
import { isMention } from "../../shared/prose/mention.js";
import type { Context } from "../../types.js";
import { kindOfCommand, type CommandKind } from "./commands.js";
import { followsLabel, readsAsPattern, readsAsProse, standsFree, surroundingsOf } from "./surroundings.js";
import type { Surroundings } from "./surroundings.js";
import type { Use } from "./texts.js";

/** What follows the parameter in an amount. bash reads `$40` as `$4` and a 0. */
const REST_OF_AMOUNT = /^([.,]?\d+)*[kKMB]?(\/\w+)?/;
const CENTS_OR_MORE = /^[.,]?\d/;
/** `Usage: $0 FILE` */
const USAGE = /\busage\b/i;

function isDollarText({ parts, index }: Insertion, around: Surroundings, use: Use): boolean {
  const part = parts[index];
  const digits = part?.kind === "parameter" ? part.name : "";
  if (use === "published") return true;
  const isAmount = digits.length > 1 || CENTS_OR_MORE.test(around.after);
  if (!isAmount && (use === "shown" || USAGE.test(around.before))) return false;
  const whole = { before: around.before, after: around.after.replace(REST_OF_AMOUNT, "") };
  if (isAmount) return readsAsProse(whole, 1);
  // `echo "started by $0" >> log` is meant, and `$0` has a value.
  if (digits === "0" && use !== "markdown") return false;
  return standsFree(whole) && readsAsProse(whole);
}

function isCodeSpan(kind: CommandKind, around: Surroundings, use: Use): boolean {
  const isLabelled = followsLabel(around);
  const inSentence = standsFree(around) && readsAsProse(around, kind === "work" ? 1 : 2);
  if (use === "markdown") return kind === "output" || kind === "query" ? !isLabelled : true;
  switch (kind) {
    case "value":
    case "output":
      return false;
    case "query":
      return inSentence && !isLabelled && use !== "shown";
    case "work":
      return inSentence || use === "pattern" || readsAsPattern(around);
    case "no-command":
      return true;
    case "unknown":
      return use === "pattern" || (!isLabelled && (inSentence || readsAsPattern(around)));
  }
}

export function isMeantAsText(insertion: Insertion, use: Use, call: Invocation, context: Context<unknown>): boolean {
  const around = surroundingsOf(insertion);
  const { backticks, span } = insertion;
  if (!backticks) return isDollarText(insertion, around, use);

  const { within, alone } = backticks;
  const inPlace = span.start >= call.span.start && span.end <= call.span.end;
  // A value that is nothing but a substitution was meant as one: `` tag=`git describe` ``.
  if (within !== "heredoc" && alone && !inPlace) return false;
  if (within === "word" && (alone || !inPlace || use !== "published")) return false;

  const kind = kindOfCommand(insertion, context);
  const isTalkedAbout = standsFree(around) && isMention(around.before, around.after);
  if (kind === "value") return isTalkedAbout && use !== "shown";
  if (isTalkedAbout && kind !== "output") return true;
  // `` -m "`cat message`" ``
  if (alone && within !== "heredoc" && kind === "output") return false;
  return use === "published" || isCodeSpan(kind, around, use);
}
