import { isAbsolute } from "node:path";
import { isObject, type JsonObject } from "../../system/json.js";
import { argumentsOf, numberOf, objectOf, shellNamed, statusIn, stringOf, textOf } from "../transcript.js";
import type { RecordedShell, TranscriptEvent } from "../transcript.js";

const SHELL_TOOLS: readonly unknown[] = ["exec_command", "shell", "shell_command"];
/** What Codex itself says in the user's name. */
const INJECTED = /^(?:<(?:environment_context|user_instructions|subagent_notification|skill)\b|# AGENTS\.md|Warning: )/;

/** A string, or `["bash", "-lc", script]`. */
function scriptOf(command: unknown): string | undefined {
  if (!Array.isArray(command)) return stringOf(command);
  return command[1] === "-lc" || command[1] === "-c" ? stringOf(command[2]) : undefined;
}

/** The shell that a call asks for, or was started in: `["/bin/zsh", "-lc", script]`. */
function callShell({ shell, command }: JsonObject): RecordedShell | undefined {
  return shellNamed(Array.isArray(command) ? command[0] : shell);
}

/** Codex names the conversation's shell when it tells the model of its surroundings. */
function conversationShell(text: string): RecordedShell | undefined {
  return text.startsWith("<environment_context") ? shellNamed(/<shell>([^<]*)</.exec(text)?.[1]) : undefined;
}

function resultOf(id: string, text: string): TranscriptEvent {
  if (text.startsWith('{"output"')) {
    const { output, metadata } = argumentsOf(text);
    return { kind: "result", id, ran: true, status: numberOf(objectOf(metadata).exit_code), output: textOf(output) };
  }
  const end = text.indexOf("\nOutput:");
  const header = end < 0 ? text : text.slice(0, end);
  const status = statusIn(header, /^(?:Process exited with code|Exit code:) (\d+)/m);
  const ran = status !== undefined || /^Process running with session ID/m.test(header);
  return { kind: "result", id, ran, status, output: end < 0 ? text : text.slice(end + "\nOutput:\n".length) };
}

function responseEvents(item: JsonObject, time: string | undefined): TranscriptEvent[] {
  const id = stringOf(item.call_id) ?? "";
  if (item.type === "function_call_output") return [resultOf(id, textOf(item.output))];
  if (item.type === "function_call" && SHELL_TOOLS.includes(item.name)) {
    const given = argumentsOf(item.arguments);
    const command = scriptOf(given.cmd ?? given.command);
    const cwd = typeof given.workdir === "string" && isAbsolute(given.workdir) ? given.workdir : undefined;
    return command === undefined ? [] : [{ kind: "call", id, command, cwd, shell: callShell(given), time }];
  }
  if (item.type !== "message" || item.role !== "user") return [];
  const text = textOf(item.content);
  if (text.startsWith("<hook_prompt")) return [{ kind: "feedback", text }];
  const shell = conversationShell(text);
  if (shell) return [{ kind: "shell", shell }];
  return INJECTED.test(text) ? [] : [{ kind: "prompt" }];
}

/** The only record of a command started from code mode, and of the end of one that outlived its call. */
function executionEvents(item: JsonObject, time: string | undefined): TranscriptEvent[] {
  const id = stringOf(item.id) ?? "";
  const command = scriptOf(item.command);
  if (item.type !== "CommandExecution" || command === undefined) return [];
  const status = item.exit_code === -1 ? undefined : numberOf(item.exit_code);
  return [
    { kind: "call", id, command, shell: callShell(item), time },
    { kind: "result", id, ran: item.status !== "declined", status, output: textOf(item.aggregated_output) },
  ];
}

export function codexEvents(row: JsonObject): TranscriptEvent[] | undefined {
  const { type, payload } = row;
  if (typeof type !== "string" || !isObject(payload)) return undefined;
  if (type === "response_item") return responseEvents(payload, stringOf(row.timestamp));
  if (type === "event_msg") {
    if (payload.type === "user_message" && !textOf(payload.message).startsWith("<hook_prompt"))
      return [{ kind: "prompt" }];
    return payload.type === "item_completed" ? executionEvents(objectOf(payload.item), stringOf(row.timestamp)) : [];
  }
  return typeof payload.cwd === "string" ? [{ kind: "directory", cwd: payload.cwd }] : [];
}
