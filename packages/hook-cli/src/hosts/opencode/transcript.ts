import { isAbsolute, resolve } from "node:path";
import { isObject, type JsonObject } from "../../system/json.js";
import { numberOf, objectOf, objectsOf, stringOf, textOf, type TranscriptEvent } from "../transcript.js";

function toolEvents(part: JsonObject, directory: string | undefined): TranscriptEvent[] {
  const state = objectOf(part.state);
  const { command, workdir } = objectOf(state.input);
  if (part.type !== "tool" || part.tool !== "bash" || typeof command !== "string") return [];
  const id = stringOf(part.callID) ?? "";
  const given = stringOf(workdir) ?? "";
  const cwd = isAbsolute(given) ? given : directory && resolve(directory, given);
  const start = new Date(numberOf(objectOf(state.time).start) ?? NaN);
  const time = Number.isNaN(start.getTime()) ? undefined : start.toISOString();
  const call: TranscriptEvent = { kind: "call", id, command, cwd, background: false, time };
  if (state.status !== "completed" && state.status !== "error") return [call];
  const status = numberOf(objectOf(state.metadata).exit);
  return [
    call,
    { kind: "result", id, ran: state.status === "completed", status, output: textOf(state.output ?? state.error) },
  ];
}

/** Takes the whole document that `opencode export` prints. */
export function opencodeEvents(row: JsonObject): TranscriptEvent[] | undefined {
  if (!isObject(row.info) || !Array.isArray(row.messages)) return undefined;
  const directory = stringOf(row.info.directory);
  return objectsOf(row.messages).flatMap((message): TranscriptEvent[] => {
    const parts = objectsOf(message.parts);
    if (objectOf(message.info).role !== "user") return parts.flatMap((part) => toolEvents(part, directory));
    return parts.some((part) => part.synthetic !== true) ? [{ kind: "prompt" }] : [];
  });
}
