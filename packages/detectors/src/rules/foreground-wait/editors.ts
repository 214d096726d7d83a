// An editor that opens where nobody can use it.
import type { Invocation } from "@foreshell/analysis";
import { readingOf, textOf, type Editing } from "@foreshell/analysis/internal";
import { askGit } from "../../shared/checkouts/ask-git.js";
import { correction } from "../../shared/correction.js";
import { insertion } from "../../shared/outline.js";
import { mention } from "../../shared/wording.js";
import { commandOf } from "../../shared/written.js";
import type { Context } from "../../types.js";
import { WITHOUT_GIT_EDITOR } from "./hosts.js";
import { bounds } from "./loops.js";

/** An editor that ends at once and changes nothing. */
const IDLE_EDITOR = /^(?:(?:\/usr)?\/bin\/)?(?:true|cat|:)$/;

function fixFor(call: Invocation, { variable, textOption, isReady }: Editing, context: Context<unknown>): string {
  if (!variable) return "Read and change the file with your own tools.";
  const ownText = textOption ? `Give the text with \`${textOption}\`.` : "";
  if (!isReady)
    return ownText || `Use a command that makes the change itself, or set ${variable} to a script that does.`;
  const prose = `${ownText} To take it as it stands, set ${variable}=true`.trim();
  const isPlain = !call.via.some(({ kind }) => kind === "wrapper");
  const command = isPlain ? commandOf(call, context) : undefined;
  return command
    ? correction(`${prose}:`, context.source, [insertion(command.start, `${variable}=true `)])
    : `${prose}.`;
}

/** The hook's environment is the agent's, so git can say which editor it would start. */
async function hasIdleEditor(call: Invocation, context: Context<unknown>): Promise<boolean> {
  const folder = call.remote ? undefined : textOf(call.cwd);
  const editor = folder === undefined ? undefined : await askGit(context, folder, ["var", "GIT_EDITOR"]);
  return IDLE_EDITOR.test(editor?.trim() ?? "");
}

async function judge(call: Invocation, editing: Editing, context: Context<unknown>): Promise<void> {
  if (call.program === "git" && (await hasIdleEditor(call, context))) return;
  context.report({
    kind: "editor",
    message: `${mention(call.argv)} opens an editor for ${editing.subject}. Nobody is there to use it, so the call hangs or fails.`,
    fix: fixFor(call, editing, context),
  });
}

export function checkEditor(call: Invocation, context: Context<unknown>): Promise<void> | undefined {
  if (call.program === "git" && !call.remote && WITHOUT_GIT_EDITOR.includes(context.host)) return undefined;
  const editing = readingOf(call)?.editing;
  return editing && !call.via.some(bounds) ? judge(call, editing, context) : undefined;
}
