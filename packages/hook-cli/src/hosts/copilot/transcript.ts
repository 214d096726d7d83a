import { isObject, type JsonObject } from "../../system/json.js";
import { argumentsOf, numberOf, objectOf, statusIn, stringOf, textOf, type TranscriptEvent } from "../transcript.js";

export function copilotEvents(row: JsonObject): TranscriptEvent[] | undefined {
  const { type, data } = row;
  if (typeof type !== "string" || !type.includes(".") || !isObject(data)) return undefined;
  const id = stringOf(data.toolCallId) ?? "";
  if (type === "user.message") return [{ kind: "prompt" }];
  if (type === "tool.execution_start") {
    const { command, mode, detach } = argumentsOf(data.arguments);
    if (data.toolName !== "bash" || typeof command !== "string") return [];
    return [
      { kind: "call", id, command, background: mode === "async" || detach === true, time: stringOf(row.timestamp) },
    ];
  }
  if (type === "tool.execution_complete") {
    const output = textOf(objectOf(data.result).content ?? objectOf(data.error).message);
    const status = numberOf(objectOf(data.shellExecution).exitCode) ?? statusIn(output, /with exit code (\d+)>$/);
    return [{ kind: "result", id, ran: data.success !== false || status !== undefined, status, output }];
  }
  const { cwd } = objectOf(data.context);
  return typeof cwd === "string" ? [{ kind: "directory", cwd }] : [];
}
