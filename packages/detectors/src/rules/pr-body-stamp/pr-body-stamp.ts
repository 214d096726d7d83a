import type { Invocation } from "@foreshell/analysis";
import { defineDetector } from "../../engine/define.js";
import { readEdit, type Edit } from "./edit.js";
import { fetching, restoring } from "./fixes.js";
import { isPlainIssue, liveBody } from "./live-body.js";
import { predictBody } from "./new-body.js";
import { stampsOf } from "./stamps.js";
import type { Context } from "../../types.js";

interface Options {
  /** What a stamp line starts with, in any letter case. */
  readonly stamps: readonly string[];
  /** False makes a warning of each refusal that rests on something unknown. */
  readonly failClosed: boolean;
}

const PUT_BACK =
  "Put each such line back exactly, on a line of its own, not indented and outside any code fence or quote.";
const PREPARE = "Prepare the file first, with each such line in it, and run the edit in a separate call.";

function lost(live: string, texts: readonly string[], prefixes: readonly string[]): string[] {
  const kept = texts.map((text) => stampsOf(text, prefixes));
  return [...stampsOf(live, prefixes)]
    .filter(([key]) => !kept.every((stamps) => stamps.has(key)))
    .map(([, line]) => line);
}

/** Causes that whoever wrote the text cannot see in it. */
function remarks(texts: readonly string[], absent: readonly string[], missing: readonly string[]): string[] {
  const said = absent.map((path) => `${path} does not exist.`);
  if (texts.some((text) => text.includes("\0"))) said.push("gh sends a UTF-16 file as it is: save it as UTF-8.");
  else if (texts.some((text) => missing.some((line) => text.startsWith(`\ufeff${line}`))))
    said.push("gh sends the file's byte-order mark, so the first line does not start with the stamp.");
  return said;
}

async function checkEdit(
  call: Invocation,
  edit: Edit,
  prefixes: readonly string[],
  context: Context<Options>,
): Promise<void> {
  const { target } = edit;
  if (!target.query) {
    // Text that is built round the fetched description keeps its stamps, whichever pull request that is.
    const sample = `${prefixes[0]}\ufffe`;
    const { texts } = await predictBody(call, edit, sample, context);
    if (texts && lost(sample, texts, prefixes).length === 0) return;
    return context.report({
      message: `This may replace a pull request's description and lose its stamp lines. Which pull request it is depends on ${target.unknown}.`,
      fix: "Find that out first, and run the edit in a separate call with the number and the repository written out.",
      uncertain: true,
    });
  }

  const live = await liveBody(target, context);
  if (live.text === undefined) {
    if (isPlainIssue(target, live.failure)) return;
    return context.report({
      message: `This replaces the description of ${target.name}, which could not be read to check for stamp lines: ${live.failure}`,
      fix: fetching("Get this to work, then run the edit in a separate call", target.query, context),
      uncertain: true,
    });
  }
  const stamps = [...stampsOf(live.text, prefixes).values()];
  if (stamps.length === 0) return;

  const body = await predictBody(call, edit, live.text, context);
  const restart = fetching("To start from the live description", target.query, context);
  if (!body.texts) {
    const message = `The new description of ${target.name} cannot be checked: ${body.obstacle}. It has to keep:`;
    // A stamp has been seen, so this is said whether or not the detector is configured.
    const severity = context.options.failClosed === false ? "warn" : undefined;
    return context.report({ message: [message, ...stamps].join("\n"), fix: `${PREPARE}\n${restart}`, severity });
  }
  const missing = lost(live.text, body.texts, prefixes);
  if (missing.length === 0) return;
  const certain = body.texts.every((text) => lost(missing.join("\n"), [text], prefixes).length > 0);
  const lacks = `${certain ? "The" : "Depending on which way a test goes, the"} new description of ${target.name} lacks ${missing.length > 1 ? "stamp lines" : "a stamp line"} that the live one has:`;
  const message = [...remarks(body.texts, body.absent, missing), lacks].join(" ");
  const ending = `\n\n${missing.join("\n")}`;
  const endingCures =
    certain &&
    lost(
      live.text,
      body.texts.map((text) => text + ending),
      prefixes,
    ).length === 0;
  const corrected = endingCures ? restoring(call, edit, ending, context) : undefined;
  context.report({ message: [message, ...missing].join("\n"), fix: corrected ?? `${PUT_BACK}\n${restart}` });
}

export const prBodyStamp = defineDetector<Options>({
  id: "pr-body-stamp",
  summary: "An edit of a pull request's description that loses a line which other systems depend on",
  severity: "deny",
  programs: ["gh"],
  failClosed: true,
  failClosedWith: ["stamps", "failClosed"],
  namedBy: [
    ["gh", "pr edit"],
    ["gh", "api"],
  ],
  defaults: { stamps: ["Evidence-Source:"], failClosed: true },
  examples: {
    bad: [
      "gh pr edit 12 --body 'Rewritten.'",
      "gh api -X PATCH repos/{owner}/{repo}/pulls/12 -f body=@body.md",
      "python3 render.py > body.md && gh pr edit 12 --body-file body.md",
    ],
    good: [
      "gh pr edit 12 --body $'Rewritten.\\n\\nEvidence-Source: run 81'",
      "gh pr view 12 --json body --jq .body > body.md\necho 'One more line.' >> body.md\ngh pr edit 12 --body-file body.md",
      "gh pr edit 12 --title 'Retry uploads' --add-label bug",
    ],
  },
  check(call, context) {
    const edit = readEdit(call, context);
    if (!edit) return;
    const prefixes = [context.options.stamps].flat().filter((prefix) => typeof prefix === "string" && prefix !== "");
    return prefixes.length > 0 ? checkEdit(call, edit, prefixes, context) : undefined;
  },
});
