import type { Invocation } from "@foreshell/analysis";
import { defineDetector } from "../../engine/define.js";
import { perCheck } from "../../engine/state.js";
import { correction, type Edit } from "../../shared/correction.js";
import { readGh } from "../../shared/gh.js";
import { mention, remedy } from "../../shared/wording.js";
import { commandOf } from "../../shared/written.js";
import type { Context } from "../../types.js";
import { replacement } from "./rest-calls.js";

const PROSE = "Make the same change through the REST API:";

function editsPullRequest(call: Invocation): boolean {
  const gh = call.program === "gh" ? readGh(call) : undefined;
  return gh?.command === "pr edit" && !gh.options.has("--help");
}

/** Puts the calls in the invocation's place, if it runs once, on its own, and nothing reads the URL that it prints. */
function editFor(call: Invocation, context: Context<unknown>): Edit | undefined {
  const { calls, notes } = replacement(readGh(call));
  const command = commandOf(call, context);
  const start = command?.words[0]?.start;
  const end = command?.words.at(-1)?.end;
  if (!command || start === undefined || end === undefined || notes.length > 0) return undefined;
  const plain = command.assignments.length === 0 && command.redirects.every((redirect) => redirect.start >= end);
  const read = call.stdout.kind !== "caller" && call.stdout.kind !== "discarded";
  if (!plain || read || call.via.some((step) => step.kind !== "subshell")) return undefined;
  const chain = calls.join(" && ");
  const needsGroup = calls.length > 1 && context.source.trim().length > end - start;
  return { start, end, text: needsGroup ? `{ ${chain}; }` : chain };
}

/** One corrected command serves all the findings. */
const cure = perCheck((context) => {
  const edits = context.analysis.invocations.filter(editsPullRequest).map((call) => editFor(call, context));
  return edits.every((edit) => edit !== undefined) ? correction(PROSE, context.source, edits) : undefined;
});

function advice(call: Invocation): string {
  const { calls, notes } = replacement(readGh(call));
  return [remedy(PROSE, calls.join(" && ")), ...notes].join("\n");
}

export const brokenPrEdit = defineDetector({
  id: "broken-pr-edit",
  summary: "gh pr edit, which can fail on the retired Projects API before gh 2.82.1",
  severity: "off",
  programs: ["gh"],
  examples: {
    bad: ["gh pr edit 12 --title 'Retry uploads' --add-label bug", "gh pr edit -R acme/demo --base main"],
    good: ["gh api -X PATCH repos/acme/demo/pulls/12 -f base=main", "gh issue edit 12 --add-label bug"],
  },
  check(call, context) {
    if (!editsPullRequest(call)) return;
    context.report({
      message: `${mention(call.argv)} can fail without making the change: gh before 2.82.1 also asks for the retired Projects (classic) API.`,
      fix: cure(context) ?? advice(call),
    });
  },
});
