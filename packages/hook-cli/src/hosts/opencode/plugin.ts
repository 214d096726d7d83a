import { answerPayload, type HookOptions } from "../../hook/answer.js";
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

/** The hooks of an OpenCode plugin. A refusal is thrown, and a warning is added to the command's output. */
export async function openCodePlugin(
  { directory }: { readonly directory?: string },
  options: HookOptions = {},
): Promise<OpenCodeHooks> {
  const notes = new Map<string, string>();
  return {
    async "tool.execute.before"(input, output) {
      if (input.tool !== "bash") return;
      // Anything on stderr would be drawn over OpenCode's own screen, so failures go to the ledger only.
      const { status, stdout, stderr } = await answerPayload({ input, output, directory }, options, () => undefined);
      if (status !== 0) throw new Error(stderr?.trimEnd());
      const note = stdout && noteIn(parseObject(stdout));
      if (note) notes.set(input.callID, note);
    },
    async "tool.execute.after"({ callID }, output) {
      if (notes.has(callID)) output.output += `\n\n${notes.get(callID)}`;
      notes.delete(callID);
    },
  };
}
