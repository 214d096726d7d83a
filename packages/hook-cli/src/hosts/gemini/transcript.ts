import { isAbsolute } from "node:path";
import type { JsonObject } from "../../system/json.js";
import { objectOf, objectsOf, statusIn, stringOf, textOf, type TranscriptEvent } from "../transcript.js";

function toolEvents(tool: JsonObject): TranscriptEvent[] {
  const { command, dir_path, is_background } = objectOf(tool.args);
  if (tool.name !== "run_shell_command" || typeof command !== "string") return [];
  const id = stringOf(tool.id) ?? "";
  const background = is_background === true;
  const cwd = typeof dir_path === "string" && isAbsolute(dir_path) ? dir_path : undefined;
  const call: TranscriptEvent = { kind: "call", id, command, cwd, background, time: stringOf(tool.timestamp) };
  const [result] = objectsOf(tool.result);
  if (!result) return tool.status === "cancelled" ? [call, { kind: "result", id, ran: false, output: "" }] : [call];
  const { output, error } = objectOf(objectOf(result.functionResponse).response);
  if (typeof output !== "string") return [call, { kind: "result", id, ran: false, output: textOf(error) }];
  // The exit code follows the output, and is left out when it is 0.
  const ending = output.slice(Math.max(0, output.lastIndexOf("\nExit Code: ")));
  const unfinished = background || /^(?:<untrusted_context>\n)?Command (?:was|moved|is running)/.test(output);
  const status = unfinished ? undefined : (statusIn(ending, /^\nExit Code: (\d+)/) ?? 0);
  return [
    call,
    { kind: "result", id, ran: true, status, output: output.replace(/^(?:<untrusted_context>\n)?Output: /, "") },
  ];
}

/** A message is appended again, under the same id, each time that it changes. */
export function geminiEvents(row: JsonObject): TranscriptEvent[] | undefined {
  if ("$set" in row || "projectHash" in row) return [];
  if (row.type === "gemini") return objectsOf(row.toolCalls).flatMap(toolEvents);
  if (typeof row.id !== "string" || typeof row.type !== "string" || !("content" in row) || "message" in row)
    return undefined;
  return row.type !== "user" || objectsOf(row.content).some((part) => "functionResponse" in part)
    ? []
    : [{ kind: "prompt" }];
}
