import { originsOf, showValue, type Invocation, type Origin, type Value, type Write } from "@foreshell/analysis";
import { piecesOf } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import { defineDetector } from "../../engine/define.js";
import { publishedBy } from "../../shared/prose/published.js";
import { correction } from "../../shared/correction.js";
import { keepAsText } from "./escaping.js";
import type { Context } from "../../types.js";
import { excerpt } from "../../shared/wording.js";

type Backticks = Extract<Origin, { kind: "backticks" }>;

const MARKDOWN = /\.(md|mdx|markdown)$/i;
const DELIBERATE = "If you do want a command's output there, write $(command).";

/** `cat notes.md` or `< notes.md` */
const PRINTS_FILE = /^\s*(cat\s|<)/;

/** Where each reported substitution starts. One heredoc can reach a file and then a comment. */
const reportedStarts = perCheck(() => new Set<number>());

const markdownByWriter = perCheck(({ analysis }) => {
  const writes = new Map<Invocation | undefined, Write[]>();
  for (const write of analysis.writes) {
    const end = piecesOf(write.path).at(-1);
    if (typeof end !== "string" || !MARKDOWN.test(end)) continue;
    const earlier = writes.get(write.writer);
    if (earlier) earlier.push(write);
    else writes.set(write.writer, [write]);
  }
  return writes;
});

/** A value that is nothing but a substitution was meant as one: `` tag=`git describe` ``, `` -m "`cat message`" ``. */
function isProse({ within, alone, command, span }: Backticks, call: Invocation): boolean {
  if (within === "heredoc") return true;
  const inPlace = span.start >= call.span.start && span.end <= call.span.end;
  if (within === "word") return inPlace && !alone;
  return !alone || (inPlace && !PRINTS_FILE.test(command));
}

function backticksIn(text: Value): Backticks[] {
  return originsOf(text).filter((origin) => origin.kind === "backticks");
}

const QUOTE_DELIMITER =
  "Quote the heredoc's delimiter (<<'EOF'), which also keeps $variables as written; or escape each backtick as \\`.";

function quotingFix(fromFile: string | undefined): string {
  const long = fromFile ? ` For long text, use ${fromFile}- with a quoted heredoc (<<'EOF').` : "";
  return `Put the text in single quotes, or escape each backtick as \\\`.${long}`;
}

interface Prose {
  /** For a message: "commit message", "file notes.md". */
  readonly place: string;
  readonly found: readonly Backticks[];
  /** For when the command cannot be corrected. */
  readonly advice: string;
}

/** Each text with backticks in it that an invocation publishes, or writes to a Markdown file. */
function proseOf(call: Invocation, context: Context<unknown>): Prose[] {
  const texts: Prose[] = [];
  for (const { name, text, fromFile } of publishedBy(call)) {
    const found = backticksIn(text).filter((backticks) => isProse(backticks, call));
    if (found.length === 0) continue;
    texts.push({ place: name, found, advice: found[0]?.within === "heredoc" ? QUOTE_DELIMITER : quotingFix(fromFile) });
  }
  if (context.analysis.writes.length === 0) return texts;
  for (const { path, content } of markdownByWriter(context).get(call) ?? []) {
    const found = backticksIn(content).filter(({ within }) => within === "heredoc");
    if (found.length === 0) continue;
    texts.push({ place: `file ${showValue(path).split("/").at(-1)}`, found, advice: QUOTE_DELIMITER });
  }
  return texts;
}

/** One corrected command serves all the findings. */
const cure = perCheck((context) => {
  const texts = context.analysis.invocations.flatMap((call) => proseOf(call, context));
  const edits = keepAsText(new Set(texts.flatMap(({ found }) => found.map(({ span }) => span.start))), context);
  return edits && correction("Quote or escape the backticks, so that they stay text:", context.source, edits);
});

function report({ place, found, advice }: Prose, context: Context<object>): void {
  const reported = reportedStarts(context);
  const fresh = found.filter(({ span }) => !reported.has(span.start));
  for (const { span } of fresh) reported.add(span.start);
  // A code fence is three backticks, of which the first two are an empty substitution.
  const first = fresh.find(({ command }) => command.trim() !== "") ?? fresh[0];
  if (!first) return;
  const more = fresh.length > 1 ? ", and likewise the other backticks" : "";
  const message = `The shell will run \`${excerpt(first.command.trim())}\` as a command and put its output in the ${place}, in place of that text${more}.`;
  context.report({ message, fix: `${cure(context) ?? advice}\n${DELIBERATE}`, span: first.span });
}

export const proseSubstitution = defineDetector({
  id: "prose-substitution",
  summary: "Backticks in a message, a comment or a Markdown file that the shell runs as a command",
  severity: "deny",
  // Any program may be the one that a Markdown file is redirected from.
  programs: ["*"],
  examples: {
    bad: [
      'git commit -m "Explain the `make release` target"',
      "gh pr comment 7 --body-file - <<EOF\nRun `make clean` first.\nEOF",
      "cat > notes.md <<EOF\nUse `git clean -fd` with care.\nEOF",
    ],
    good: [
      "git commit -m 'Explain the `make release` target'",
      'git commit -m "Snapshot of $(git describe --tags)"',
      "cat > notes.md <<'EOF'\nUse `git clean -fd` with care.\nEOF",
    ],
  },
  check(call, context) {
    for (const prose of proseOf(call, context)) report(prose, context);
  },
});
