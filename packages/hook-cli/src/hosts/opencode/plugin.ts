import { answerPayload, type HookOptions } from "../../hook/answer.js";
import { isObject, parseObject } from "../../system/json.js";

interface Call {
  readonly tool: string;
  readonly callID: string;
}

export interface OpenCodeHooks {
  "tool.execute.before"(input: Call, output: { args: unknown }): Promise<void>;
  "tool.execute.after"(input: Call, output: { output: string }): Promise<void>;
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
      const { systemMessage, hookSpecificOutput: specific } = stdout
        ? parseObject(stdout)
        : ({} as Record<string, unknown>);
      const note = [isObject(specific) && specific.additionalContext, systemMessage].filter(Boolean).join("\n\n");
      if (note) notes.set(input.callID, note);
    },
    async "tool.execute.after"({ callID }, output) {
      if (notes.has(callID)) output.output += `\n\n${notes.get(callID)}`;
      notes.delete(callID);
    },
  };
}
