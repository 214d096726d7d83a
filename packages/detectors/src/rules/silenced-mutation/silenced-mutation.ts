import { defineDetector } from "../../engine/define.js";
import { mutationOf } from "../../shared/steps.js";
import { pasteCall } from "../../shared/pasting.js";
import { mention, remedy } from "../../shared/wording.js";

const CHECKED = ["test", "read", "errexit"];
const CHECK = '|| echo "failed with status $?"';

function fixFor(command: string | undefined): string {
  if (command === undefined) return `Leave its stderr alone, or follow it with: ${CHECK}`;
  return [
    remedy("Let its errors through:", `${command} >/dev/null`),
    remedy("Or check its status:", `${command} >/dev/null 2>&1 ${CHECK}`),
  ].join("\n");
}

export const silencedMutation = defineDetector({
  id: "silenced-mutation",
  summary: "A change whose output is discarded and whose exit status is never checked",
  severity: "deny",
  // The config can add a mutation of any program.
  programs: ["*"],
  examples: {
    bad: ["git push origin HEAD >/dev/null 2>&1", "gh pr merge 12 --squash &>/dev/null || true; echo merged"],
    good: ["git push >/dev/null", "git push >/dev/null 2>&1 || exit 1", "git push --dry-run &>/dev/null"],
  },
  check(call, context) {
    if (call.stdout.kind !== "discarded" || call.stderr.kind !== "discarded") return;
    if (CHECKED.includes(call.status.kind)) return;
    const mutation = mutationOf(call, context.config);
    // A trap clears away what may never have been made, so its failures are expected.
    if (!mutation || (mutation.removes && call.via.some((step) => step.kind === "trap"))) return;
    const inert = context.host === "claude" && !call.via.some((step) => step.kind === "shell");
    const note = "`|| true` is no check" + (inert ? ", and `set -e` does nothing in a Claude Code call." : ".");
    context.report({
      message: `${mention(call.argv)} has its output and errors discarded, and nothing in the command checks its exit status, so a failure can pass for success. ${note}`,
      fix: fixFor(pasteCall(call)),
    });
  },
});
