import { originsOf, showValue, type Invocation, type Value } from "@foreshell/analysis";
import { knownPrefix, piecesOf } from "@foreshell/analysis/internal";
import { defineDetector } from "../../engine/define.js";
import { perCheck } from "../../engine/state.js";
import { correction, isRepeatable, type Edit } from "../../shared/correction.js";
import { readFromFile, readFromInput, typeField, unescape } from "./edits.js";
import type { Fault } from "./fault.js";
import { fileMeant, meansInput } from "./file-names.js";
import { unexpandedFaults } from "./unexpanded.js";
import { readGh } from "../../shared/gh.js";
import { breaksLines } from "./line-breaks.js";
import { outsideCode } from "./markdown.js";
import { publishedBy, type Published } from "../../shared/prose/published.js";
import type { Context } from "../../types.js";
import { excerpt, spell } from "../../shared/wording.js";

/** `\r\n`, `\\n` or `"\n"`: not every `\n` in such a text is a line break. */
const MIXED_ESCAPES = /\\[^n`]|["'(]\\n["')]/;
/** Claude Code asks for approval of a quoted word in which a line starts with `#`. */
const BEFORE_HEADING = /\\n\s*#/;
/** The `body=` of `-F body=@`. */
const FIELD_FROM_FILE = /^-F (.+=)@$/;
const MOST_FAULTS = 32;
/** A warning does not stop the command. */
const NOT_TWICE = "If this has run already, amend or edit what it made: running it again would publish twice.";

function namesFile(name: string, text: Value, file: Value, fromFile: string | undefined): Omit<Fault, "edits"> {
  const written = spell([file]) ?? "FILE";
  return {
    message: `The ${name} will be the text "${excerpt(showValue(text))}" itself: no file is read here.`,
    advice: `To send what the file holds, use ${fromFile ? fromFile + written : `"$(cat ${written})".`}`,
  };
}

function ignoresInput({ name, text, fromFile }: Published, call: Invocation, context: Context<unknown>): Fault {
  const field = FIELD_FROM_FILE.exec(fromFile ?? "")?.[1] ?? "";
  return {
    message: `The ${name} will be the text "${knownPrefix(text)}" itself: the input is not read here.`,
    advice: `To send the input, use ${fromFile ? `${fromFile}-` : '"$(cat)".'}`,
    edits: () => (fromFile ? readFromInput(field + knownPrefix(text), fromFile, call, context) : undefined),
  };
}

function escapeFaults({ name, text, form, fromFile }: Published, context: Context<unknown>): Fault[] {
  if (form === "json" || !piecesOf(text).some((piece) => typeof piece === "string" && piece.includes("\\"))) return [];
  const faults: Fault[] = [];
  const lines = outsideCode(text).filter((line) => line !== "");
  const inHeredoc = originsOf(text).some((origin) => origin.kind === "heredoc");
  if (!inHeredoc && lines.some((line) => breaksLines(line, lines.length === 1))) {
    const needsHeredoc = lines.some((line) => BEFORE_HEADING.test(line));
    const replaceable = !needsHeredoc && !lines.some((line) => MIXED_ESCAPES.test(line));
    const heredoc = needsHeredoc && fromFile ? `, and pass it with ${fromFile}- and a quoted heredoc (<<'EOF')` : "";
    faults.push({
      message: `The ${name} will show a backslash and an n where you meant a new line: these quotes do not turn \\n into one.`,
      advice: `Put real line breaks in the text${heredoc}.`,
      severity: "warn",
      edits: () => (replaceable ? unescape(text, "\\n", "\n", context) : undefined),
    });
  }
  if (lines.some((line) => line.split("\\`").length > 2 || line.startsWith("\\`\\`"))) {
    faults.push({
      message: `The ${name} will keep the backslash of each \\\`, so its code spans come out as plain backticks.`,
      advice: "Remove the backslashes: in a quoted heredoc or in single quotes, a backtick needs no escape.",
      severity: "warn",
      edits: () => unescape(text, "\\`", "`", context),
    });
  }
  return faults;
}

function faultsOf(call: Invocation, context: Context<unknown>): Fault[] {
  const faults: Fault[] = [];
  const request = call.program === "gh" ? readGh(call).request : undefined;
  // Any raw field is sent as it is, prose or not: `-f query=@search.graphql`.
  for (const { name, value, typed } of request?.fields ?? []) {
    const file = typed ? undefined : fileMeant(value, call, true);
    if (!file || name === undefined) continue;
    const edits = (): Edit[] | undefined => typeField(name, value, call, context);
    faults.push({ ...namesFile(`field ${name}`, value, file, `-F ${name}=@`), edits });
  }
  const texts = publishedBy(call);
  for (const published of texts) {
    const { name, text, form } = published;
    const file = !request && form === "argument" && name !== "title" ? fileMeant(text, call, false) : undefined;
    // git takes no file beside another `-m`.
    const fileOption = (): string | undefined =>
      texts.some((other) => other !== published && other.name === name) ? undefined : published.fromFile;
    if (form === "argument" && name !== "title" && meansInput(text, call))
      faults.push(ignoresInput({ ...published, fromFile: fileOption() }, call, context));
    if (file) {
      const fromFile = fileOption();
      const edits = (): Edit[] | undefined => (fromFile ? readFromFile(text, fromFile, call, context) : undefined);
      faults.push({ ...namesFile(name, text, file, fromFile), edits });
    }
    faults.push(...escapeFaults(published, context), ...unexpandedFaults(published, context));
  }
  return faults;
}

/** One corrected command serves all the findings. There is none unless it is rid of every fault. */
const cure = perCheck((context) => {
  const { source, analysis } = context;
  const faults = analysis.invocations.flatMap((call) => faultsOf(call, context));
  // For an escape, the advice says more than a list of changes would.
  const worthShowing = isRepeatable(source) || faults.every(({ severity }) => severity !== "warn");
  if (faults.length > MOST_FAULTS || !worthShowing) return undefined;
  const edits = faults.map((fault) => fault.edits());
  return edits.every((some) => some !== undefined) ? correction("Written correctly:", source, edits.flat()) : undefined;
});

export const literalText = defineDetector({
  id: "literal-text",
  summary: "Published text that holds a file's name, an escape or a variable in place of what it stands for",
  severity: "deny",
  programs: ["gh", "git"],
  examples: {
    bad: [
      "gh api repos/acme/demo/issues/3/comments -f body=@reply.md",
      "gh pr comment 7 --body @/tmp/reply.md",
      "echo 'Looks good.' | gh issue comment 2 --body -",
      'git commit -m "Cache builds\\n\\nThey took an hour."',
      "gh issue comment 3 --body-file - <<'EOF'\nRun \\`make docs\\` again.\nEOF",
    ],
    good: [
      "gh api repos/acme/demo/issues/3/comments -F body=@reply.md",
      "gh pr comment 7 --body '@acme/reviewers'",
      "git commit -m 'Treat \\n as a separator'",
    ],
  },
  check(call, context) {
    for (const { message, advice, severity, mayBeMeant } of faultsOf(call, context)) {
      const remedies = [advice, severity && NOT_TWICE, cure(context)];
      context.report({ message, fix: remedies.filter((line) => line !== undefined).join("\n"), severity, mayBeMeant });
    }
  },
});
