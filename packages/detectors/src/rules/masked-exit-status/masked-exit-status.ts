import type { HiddenStatus, Invocation } from "@foreshell/analysis";
import { asksAboutInput, readingOf } from "@foreshell/analysis/internal";
import { defineDetector } from "../../engine/define.js";
import { mutationIn } from "./gated.js";
import { isVerifier, mutationOf } from "../../shared/steps.js";
import { pasteSource } from "../../shared/pasting.js";
import type { Context } from "../../types.js";
import { mention, remedy } from "../../shared/wording.js";

/** How the command relies on the pipeline's status, if it does. */
function useOf({ pipeline, wrongArray }: HiddenStatus): string | undefined {
  if (wrongArray)
    return "The status array is `PIPESTATUS` in bash and `pipestatus` in zsh; the one read here is empty.";
  if (pipeline.kind === "test") return "The command then branches on that status, and takes a failure for success.";
  if (pipeline.kind === "read") return "The status that is read next can be 0 after a failure.";
  if (pipeline.kind === "errexit" && pipeline.gates.to > pipeline.gates.from)
    return "`set -e` will not stop the command after a failure.";
  return undefined;
}

function fixFor(
  call: Invocation,
  status: HiddenStatus,
  last: Invocation | undefined,
  context: Context<object>,
): string {
  const pipeline = call.stdout.kind === "discarded" ? undefined : pasteSource(context.source, status.span, call);
  const lines = [
    pipeline === undefined
      ? remedy("Put this before the pipeline, in the bash or zsh that runs it:", "set -o pipefail")
      : remedy("Turn on pipefail, so that the pipeline fails when any stage does:", `set -o pipefail; ${pipeline}`),
  ];
  if (last?.program === "head")
    lines.push("Prefer tail to head, which closes the pipe and can kill the writer halfway.");
  return lines.join("\n");
}

export const maskedExitStatus = defineDetector({
  id: "masked-exit-status",
  summary: "A pipeline whose last stage hides the failure of a change, a test or a build",
  severity: "deny",
  // The config can add a mutation of any program.
  programs: ["*"],
  examples: {
    bad: [
      "git push 2>&1 | tail -2 && gh pr create --fill",
      "npm test 2>&1 | tail -5 && git commit -am 'Fix the parser'",
    ],
    good: ["set -o pipefail; git push 2>&1 | tail -2 && echo pushed", "cargo test 2>&1 | tail -30"],
  },
  check(call, context) {
    const { status } = call;
    if (status.kind !== "hidden") return;
    const use = useOf(status);
    const mutates = mutationOf(call, context.config) !== undefined;
    if (!mutates && (use === undefined || !isVerifier(call))) return;
    const last = status.by.to > status.by.from ? context.analysis.invocations[status.by.to - 1] : undefined;
    if (last && asksAboutInput(last, readingOf(last))) return;

    const gated = mutates ? undefined : mutationIn(status.pipeline.gates, context);
    const consequence = gated
      ? `Whether ${mention(gated.argv)} runs depends on that status, so a failure goes unheeded.`
      : (use ?? "A failure will show only in the output that is left.");
    const stage = last?.program ? `\`${last.program}\`` : "its last stage";
    context.report({
      message: `The pipeline has the exit status of ${stage}, not of ${mention(call.argv)}. ${consequence}`,
      fix: fixFor(call, status, last, context),
      severity: gated || (mutates && use !== undefined) ? undefined : "warn",
    });
  },
});
