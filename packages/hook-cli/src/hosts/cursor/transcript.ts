import { isObject, type JsonObject } from "../../system/json.js";
import { objectOf, objectsOf, stringOf, type TranscriptEvent } from "../transcript.js";

/** Cursor records calls, but not their results. */
export function cursorEvents(row: JsonObject): TranscriptEvent[] | undefined {
  if (typeof row.role !== "string" || !isObject(row.message)) return undefined;
  if (row.role === "user") return [{ kind: "prompt" }];
  return objectsOf(row.message.content).flatMap((part): TranscriptEvent[] => {
    const { command, working_directory } = objectOf(part.input);
    if (part.type !== "tool_use" || part.name !== "Shell" || typeof command !== "string") return [];
    return [{ kind: "call", id: stringOf(part.id) ?? "", command, cwd: stringOf(working_directory) }];
  });
}
