import { isObject, type JsonObject } from "../../system/json.js";
import { objectOf, objectsOf, statusIn, stringOf, textOf, type TranscriptEvent } from "../transcript.js";

function callOf(part: JsonObject, row: JsonObject): TranscriptEvent[] {
  const { command, run_in_background } = objectOf(part.input);
  if (part.type !== "tool_use" || (part.name !== "Bash" && part.name !== "Monitor") || typeof command !== "string")
    return [];
  const background = part.name === "Monitor" || run_in_background === true;
  return [
    {
      kind: "call",
      id: stringOf(part.id) ?? "",
      command,
      cwd: stringOf(row.cwd),
      background,
      time: stringOf(row.timestamp),
    },
  ];
}

function resultOf(part: JsonObject, row: JsonObject): TranscriptEvent {
  const id = stringOf(part.tool_use_id) ?? "";
  const output = textOf(part.content);
  if (part.is_error === true) {
    const status = statusIn(output, /^(?:Error: )?Exit code (\d+)/);
    return { kind: "result", id, ran: status !== undefined || output.startsWith("Command timed out"), status, output };
  }
  const details = objectOf(row.toolUseResult);
  const unfinished =
    details.backgroundTaskId !== undefined ||
    details.interrupted === true ||
    output.startsWith("Command running in background");
  // Status 1 of grep, diff or test is recorded as no error, with an interpretation.
  const status = unfinished ? undefined : details.returnCodeInterpretation ? 1 : 0;
  return { kind: "result", id, ran: true, status, output };
}

/** The end of a background command. Its output is in a file of its own. */
function noticeOf(text: string): TranscriptEvent[] {
  const id = /<tool-use-id>([^<]*)</.exec(text)?.[1];
  const status = statusIn(text, /exit code (\d+)\)?<\/summary>/);
  return id === undefined || status === undefined ? [] : [{ kind: "result", id, ran: true, status, output: "" }];
}

export function claudeEvents(row: JsonObject): TranscriptEvent[] | undefined {
  if (typeof row.type !== "string") return undefined;
  if (!isObject(row.message) || (row.type !== "user" && row.type !== "assistant"))
    return "sessionId" in row || "leafUuid" in row || "messageId" in row ? [] : undefined;
  const parts = objectsOf(row.message.content);
  if (row.type === "assistant") return parts.flatMap((part) => callOf(part, row));
  const results = parts.filter((part) => part.type === "tool_result");
  if (results.length > 0) return results.map((part) => resultOf(part, row));
  const text = textOf(row.message.content);
  if (text.startsWith("<task-notification>")) return noticeOf(text);
  const time = stringOf(row.timestamp);
  if (text.startsWith("Stop hook feedback:")) return [{ kind: "feedback", text, time }];
  return row.isMeta === true || row.isCompactSummary === true || row.isSidechain === true
    ? []
    : [{ kind: "prompt", time }];
}
