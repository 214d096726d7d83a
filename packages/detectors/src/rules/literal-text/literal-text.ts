import { originsOf, showValue, type Invocation, type Value } from "@foreshell/analysis";
import { dropPrefix, knownPrefix, onlyHole, piecesOf } from "@foreshell/analysis/internal";
import { defineDetector } from "../../engine/define.js";
import { readGh } from "../../shared/gh.js";
import { breaksLines } from "./line-breaks.js";
import { outsideCode } from "./markdown.js";
import { publishedBy, type Published } from "../../shared/prose/published.js";
import type { Context } from "../../types.js";
import { excerpt, spell } from "../../shared/wording.js";

const LONGEST_PATH = 4096;
/** `-`, `/tmp/a`, `./a`, `../a`, `~/a` */
const PLAINLY_PATH = /^(-$|\.{0,2}\/|~\/)/;
const FILE_EXTENSION = /\.[A-Za-z]\w{0,7}$/;
const BLANK = /\s/;

/** The file that `@name` was meant to read. A mention has no dot, and a sentence that starts with one has spaces. */
function fileMeant(text: Value, call: Invocation): Value | undefined {
  if (!knownPrefix(text).startsWith("@")) return undefined;
  const name = dropPrefix(text, 1);
  const shape = piecesOf(name)
    .map((piece) => (typeof piece === "string" ? piece : piece.kind === "temporary" ? "/x" : "x"))
    .join("");
  if (shape === "" || shape.length > LONGEST_PATH || shape.includes("\n")) return undefined;
  if (PLAINLY_PATH.test(shape)) return name;
  if (BLANK.test(shape)) return undefined;
  const untouched = ["file", "changed"].includes(onlyHole(call.readFile(name))?.kind ?? "");
  return FILE_EXTENSION.test(shape) || !untouched ? name : undefined;
}

function reportFileName(
  name: string,
  text: Value,
  fromFile: string | undefined,
  call: Invocation,
  context: Context<object>,
): void {
  const file = fileMeant(text, call);
  if (!file) return;
  const written = spell([file]) ?? "FILE";
  context.report({
    message: `The ${name} will be the text "${excerpt(showValue(text))}" itself: no file is read here.`,
    fix: fromFile
      ? `To send what the file holds, use ${fromFile}${written}`
      : `To send what the file holds, use "$(cat ${written})".`,
  });
}

function checkEscapes({ name, text, form, fromFile }: Published, context: Context<object>): void {
  if (form === "json" || !piecesOf(text).some((piece) => typeof piece === "string" && piece.includes("\\"))) return;
  const lines = outsideCode(text).filter((line) => line !== "");
  const inHeredoc = originsOf(text).some((origin) => origin.kind === "heredoc");
  if (!inHeredoc && lines.some((line) => breaksLines(line, lines.length === 1))) {
    const heredoc = fromFile ? `, or use ${fromFile}- with a quoted heredoc (<<'EOF')` : "";
    context.report({
      message: `The ${name} will show a backslash and an n where you meant a new line: these quotes do not turn \\n into one.`,
      fix: `Put real line breaks in the text, or write it as $'one\\ntwo'${heredoc}.`,
      severity: "warn",
    });
  }
  if (lines.some((line) => line.split("\\`").length > 2 || line.startsWith("\\`\\`"))) {
    context.report({
      message: `The ${name} will keep the backslash of each \\\`, so its code spans come out as plain backticks.`,
      fix: "Remove the backslashes: in a quoted heredoc or in single quotes, a backtick needs no escape.",
      severity: "warn",
    });
  }
}

export const literalText = defineDetector({
  id: "literal-text",
  summary: "Published text that holds a file's name, or an escape, in place of what it stands for",
  severity: "deny",
  programs: ["gh", "git"],
  examples: {
    bad: [
      "gh api repos/acme/demo/issues/3/comments -f body=@reply.md",
      "gh pr comment 7 --body @/tmp/reply.md",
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
    const request = call.program === "gh" ? readGh(call).request : undefined;
    // Any raw field is sent as it is, prose or not: `-f query=@search.graphql`.
    for (const { name, value, typed } of request?.fields ?? []) {
      if (!typed && name !== undefined) reportFileName(`field ${name}`, value, `-F ${name}=@`, call, context);
    }
    for (const published of publishedBy(call)) {
      const { name, text, form, fromFile } = published;
      if (!request && form === "argument" && name !== "title") reportFileName(name, text, fromFile, call, context);
      checkEscapes(published, context);
    }
  },
});
