import { basename } from "node:path";
import { argumentsOf, objectOf, stringOf, textOf } from "../hosts/transcript.js";
import type { JsonObject } from "../system/json.js";

export type Shell = "bash" | "zsh";

/** Takes a name or a path. */
export function shellNamed(value: unknown): Shell | undefined {
  const name = basename(stringOf(value) ?? "");
  return name === "bash" || name === "zsh" ? name : undefined;
}

/** Only Codex records its shell: that of the conversation, in what it tells the model of its surroundings. */
export function conversationShell(row: JsonObject): Shell | undefined {
  const text = textOf(objectOf(row.payload).content);
  return text.startsWith("<environment_context") ? shellNamed(/<shell>([^<]*)</.exec(text)?.[1]) : undefined;
}

/** The shell that a call of Codex asks for, or was started in: `["/bin/zsh", "-lc", script]`. */
export function callShell(row: JsonObject): Shell | undefined {
  const payload = objectOf(row.payload);
  const { shell, command } = argumentsOf(payload.item ?? payload.arguments);
  return shellNamed(Array.isArray(command) ? command[0] : shell);
}
