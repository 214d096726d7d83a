import { answerPayload } from "../../hook/answer.js";
import type { HookOptions } from "../../hook/options.js";
import { isObject, parseObject, type JsonObject } from "../../system/json.js";

interface Call {
  readonly tool: string;
  readonly callID: string;
}

export interface OpenCodeHooks {
  "tool.execute.before"(input: Call, output: { args: unknown }): Promise<void>;
  "tool.execute.after"(input: Call, output: { output: string }): Promise<void>;
}

/** The warning for the model and the notice for the user, since a plugin has only one place to show them. */
function noteIn({ systemMessage: notice, hookSpecificOutput: specific }: JsonObject): string {
  const warning = isObject(specific) ? specific.additionalContext : undefined;
  return [warning, notice].filter(Boolean).join("\n\n");
}

/** OpenCode goes on with the object that it passed, so that is changed in place. */
function applyRewrite({ hookSpecificOutput: specific }: JsonObject, args: unknown): void {
  const updated = isObject(specific) ? specific.updatedInput : undefined;
  if (isObject(updated) && isObject(args)) Object.assign(args, { command: updated.command });
}

/** The hooks of an OpenCode plugin. A refusal is thrown, and a note is added to the command's output. */
export async function openCodePlugin(
  { directory }: { readonly directory?: string },
  options: HookOptions = {},
): Promise<OpenCodeHooks> {
  const notes = new Map<string, string>();
  return {
    async "tool.execute.before"(input, output) {
      if (input.tool !== "bash") return;
      const payload = { input, output, directory, appliesRewrites: true };
      // Anything on stderr would be drawn over OpenCode's own screen, so failures go to the ledger only.
      const { status, stdout, stderr } = await answerPayload(payload, options, () => undefined);
      if (status !== 0) throw new Error(stderr?.trimEnd());
      const answer = stdout ? parseObject(stdout) : {};
      applyRewrite(answer, output.args);
      const note = noteIn(answer);
      if (note) notes.set(input.callID, note);
    },
    async "tool.execute.after"({ callID }, output) {
      if (notes.has(callID)) output.output += `\n\n${notes.get(callID)}`;
      notes.delete(callID);
    },
  };
}
