import type { Invocation } from "@foreshell/analysis";
import { hasInsertions, type Insertion } from "@foreshell/analysis/internal";
import { defineDetector } from "../../engine/define.js";
import { onlyFor } from "../../engine/filter.js";
import { perCheck } from "../../engine/state.js";
import { correction } from "../../shared/correction.js";
import { excerpt } from "../../shared/wording.js";
import type { Context } from "../../types.js";
import { keepAsText } from "./escaping.js";
import { isMeantAsText } from "./intent.js";
import { surroundingsOf } from "./surroundings.js";
import { textsOf, type Text } from "./texts.js";

const DELIBERATE = "If you do want a command's output there, write $(command).";
const QUOTE_DELIMITER =
  "Quote the heredoc's delimiter (<<'EOF'), which also keeps $variables as written; or escape each backtick as \\`.";
const ESCAPE_DOLLAR = "Escape each such dollar sign as \\$, or put the text in single quotes.";
const MORE_DIGITS = /^([.,]?\d)*/;

/** Where each reported expansion starts. One heredoc can reach a file and then a comment. */
const reportedStarts = perCheck(() => new Set<number>());

/** The texts of an invocation, each with only the expansions that were meant as text. */
function faultsOf(call: Invocation, context: Context<unknown>): Text[] {
  return textsOf(call, context).flatMap((text) => {
    const insertions = text.insertions.filter((insertion) => isMeantAsText(insertion, text.use, call, context));
    return insertions.length > 0 ? { ...text, insertions } : [];
  });
}

/** One corrected command serves all the findings. */
const cure = perCheck((context) => {
  const texts = context.analysis.invocations.flatMap((call) => faultsOf(call, context));
  const found = texts.flatMap(({ insertions }) => insertions);
  const edits = keepAsText(new Set(found.map(({ span }) => span.start)), context);
  const what = found.some(({ backticks }) => backticks) ? "Quote or escape the backticks" : "Escape the dollar signs";
  return edits && correction(`${what}, so that they stay text:`, context.source, edits);
});

function adviceFor({ backticks }: Insertion, { fromFile }: Text): string {
  if (!backticks) return ESCAPE_DOLLAR;
  if (backticks.within === "heredoc") return QUOTE_DELIMITER;
  const long = fromFile ? ` For long text, use ${fromFile}- with a quoted heredoc (<<'EOF').` : "";
  return `Put the text in single quotes, or escape each backtick as \\\`.${long}`;
}

function describeDollar(insertion: Insertion, place: string): string {
  const part = insertion.parts[insertion.index];
  const name = part?.kind === "parameter" ? part.name : "";
  const written = `$${name}${MORE_DIGITS.exec(surroundingsOf(insertion).after)?.[0] ?? ""}`;
  const becomes = Number(name) === 0 ? "its own name" : "an argument, which is empty here";
  return `The ${place} will not say ${excerpt(written)}: the shell replaces $${excerpt(name)} with ${becomes}.`;
}

function report(text: Text, context: Context<object>): void {
  const reported = reportedStarts(context);
  const fresh = text.insertions.filter(({ span }) => !reported.has(span.start));
  for (const { span } of fresh) reported.add(span.start);
  const spans = fresh.filter(({ backticks }) => backticks);
  // A code fence is three backticks, of which the first two are an empty substitution.
  const first = spans.find(({ backticks }) => backticks?.command.trim()) ?? fresh[0];
  if (!first) return;
  const { backticks, span } = first;
  const fix = cure(context) ?? adviceFor(first, text);
  if (!backticks) return context.report({ message: describeDollar(first, text.place), fix, span });
  const more = spans.length > 1 ? ", and likewise the other backticks" : "";
  const message = `The shell will run \`${excerpt(backticks.command.trim())}\` as a command and put its output in the ${text.place}, in place of that text${more}.`;
  context.report({ message, fix: `${fix}\n${DELIBERATE}`, span });
}

export const proseSubstitution = defineDetector({
  id: "prose-substitution",
  summary: "Backticks or a price in prose or in a search pattern, which the shell runs or expands",
  severity: "deny",
  programs: ["*"],
  examples: {
    bad: [
      'git commit -m "Explain the `make release` target"',
      'echo "tried `make clean` again" >> notes.md',
      'rg -n "call `setup` first" docs',
      "cat > notes.txt <<EOF\nUse `git clean -fd` with care.\nEOF",
      'gh issue comment 5 --body "It costs $40 a month."',
    ],
    good: [
      "git commit -m 'Explain the `make release` target'",
      'git commit -m "Snapshot of $(git describe --tags)"',
      'echo "Built on `date +%F` by `whoami`" >> build.log',
      "cat > notes.md <<'EOF'\nUse `git clean -fd` with care.\nEOF",
    ],
  },
  check: onlyFor(
    (_call, analysis) => hasInsertions(analysis),
    (call, context) => {
      for (const text of faultsOf(call, context)) report(text, context);
    },
  ),
});
