// A host gives a tool only the fields of its payload that the registration names.
import { parseObject, type JsonObject } from "../system/json.js";

export const TOOL = "check";

/** Throws, with the cause, if the tool's input is not JSON. */
export function payloadOf(given: JsonObject): JsonObject {
  // Claude Code gives an object as JSON, and "" for a field that is absent.
  const payload = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== ""));
  const { tool_input: input, command } = payload;
  if (typeof input === "string") return { ...payload, tool_input: parseObject(input) };
  const isShortForm = input === undefined && command !== undefined;
  if (!isShortForm) return payload;
  return { hook_event_name: "PreToolUse", tool_name: "Bash", ...payload, tool_input: { command } };
}
