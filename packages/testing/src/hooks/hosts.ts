// The host's side of each hook protocol: what it sends, and which answers it obeys. It is written apart from the
// hook's side, so that a mistake in one shows against the other.
import type { HostName } from "@foreshell/detectors";
import { isObject, type JsonObject } from "@foreshell/hook-cli/internal";

export interface Host {
  /** How it picks its shell: by these variables, by the user's passwd entry, or not at all. */
  readonly shellFrom: readonly string[] | "passwd" | "bash";
  payload(command: string, cwd: string): JsonObject;
  /** For a host that shows the model a warning only after the command. */
  payloadAfter?(command: string, cwd: string): JsonObject;
  /** Exit status 2 stops the command only with a reason on stderr. */
  readonly needsReason?: boolean;
  /** The reason, if this output stops the command. */
  refusal(output: JsonObject): string | undefined;
  /** Whether that refusal is a question. Only for a host that can be relied on to put it to the user. */
  asks?(output: JsonObject): boolean;
  /** Only for a host that lets a hook skip its permission check. */
  approves?(output: JsonObject): boolean;
  note(output: JsonObject): unknown;
  /** The tool's new arguments, if the host would take them from this output. */
  rewrite?(output: JsonObject): unknown;
}

const SESSION = "foreshell-test-hook";
const CODEX_KEYS = [
  "continue",
  "decision",
  "hookSpecificOutput",
  "reason",
  "stopReason",
  "suppressOutput",
  "systemMessage",
];

function nested({ hookSpecificOutput: inner }: JsonObject): JsonObject {
  return isObject(inner) ? inner : {};
}

function reasonIf(decision: unknown, refusals: readonly string[], reason: unknown): string | undefined {
  if (!refusals.some((refusal) => refusal === decision)) return undefined;
  return typeof reason === "string" ? reason : "";
}

function nestedDecision(output: JsonObject): unknown {
  const { hookEventName, permissionDecision } = nested(output);
  return hookEventName === "PreToolUse" ? permissionDecision : undefined;
}

function nestedOrBlock(output: JsonObject, refusals: readonly string[]): string | undefined {
  const inner = reasonIf(nestedDecision(output), refusals, nested(output).permissionDecisionReason);
  return inner ?? reasonIf(output.decision, ["block"], output.reason);
}

function toolCall(event: string, tool: string, command: string, cwd: string): JsonObject {
  const call = { hook_event_name: event, tool_name: tool, tool_input: { command } };
  return { session_id: SESSION, transcript_path: "/dev/null", cwd, ...call };
}

const claude: Host = {
  shellFrom: ["CLAUDE_CODE_SHELL", "SHELL"],
  payload: (command, cwd) => ({
    ...toolCall("PreToolUse", "Bash", command, cwd),
    permission_mode: "default",
    tool_use_id: SESSION,
  }),
  refusal: (output) => nestedOrBlock(output, ["deny", "ask"]),
  asks: (output) => nestedDecision(output) === "ask" && output.decision !== "block",
  approves: (output) => nestedDecision(output) === "allow" || output.decision === "approve",
  note: (output) => nested(output).additionalContext,
  rewrite: (output) => nested(output).updatedInput,
};

function suitsCodex(output: JsonObject): boolean {
  return Object.keys(output).every((key) => CODEX_KEYS.includes(key));
}

const codex: Host = {
  shellFrom: "passwd",
  payload: (command, cwd) => ({ ...claude.payload(command, cwd), turn_id: SESSION, model: "none" }),
  needsReason: true,
  // Codex runs the command on "ask", and drops an answer that has a key which it does not know.
  refusal: (output) => (suitsCodex(output) ? nestedOrBlock(output, ["deny"]) : undefined),
  note: claude.note,
  rewrite: (output) =>
    suitsCodex(output) && nested(output).permissionDecision === "allow" && nested(output).updatedInput,
};

function geminiCall(event: string, command: string, cwd: string): JsonObject {
  return { ...toolCall(event, "run_shell_command", command, cwd), timestamp: new Date().toISOString() };
}

const gemini: Host = {
  shellFrom: "bash",
  payload: (command, cwd) => geminiCall("BeforeTool", command, cwd),
  payloadAfter: (command, cwd) => ({ ...geminiCall("AfterTool", command, cwd), tool_response: { llmContent: "" } }),
  needsReason: true,
  refusal: ({ decision, reason }) => reasonIf(decision, ["deny", "block", "ask"], reason),
  note: claude.note,
  rewrite: (output) => nested(output).tool_input,
};

const copilot: Host = {
  shellFrom: "bash",
  payload: (command, cwd) => ({
    sessionId: SESSION,
    timestamp: Date.now(),
    cwd,
    toolName: "bash",
    toolArgs: { command },
  }),
  refusal: (output) => reasonIf(output.permissionDecision, ["deny", "ask"], output.permissionDecisionReason),
  asks: (output) => output.permissionDecision === "ask",
  approves: (output) => output.permissionDecision === "allow",
  note: (output) => output.additionalContext,
  rewrite: (output) => output.modifiedArgs,
};

function cursorCall(cwd: string): JsonObject {
  return { conversation_id: SESSION, cursor_version: "0", workspace_roots: [cwd], cwd };
}

const cursor: Host = {
  shellFrom: ["SHELL"],
  payload: (command, cwd) => ({ ...cursorCall(cwd), hook_event_name: "beforeShellExecution", command }),
  payloadAfter: (command, cwd) => ({ ...toolCall("postToolUse", "Shell", command, cwd), ...cursorCall(cwd) }),
  refusal: (output) => reasonIf(output.permission, ["deny", "ask"], output.agent_message ?? output.user_message),
  note: (output) => output.additional_context,
};

/** OpenCode is not here, as it has no command hooks. */
export const HOSTS: Readonly<Record<Exclude<HostName, "opencode">, Host>> = { claude, codex, gemini, copilot, cursor };
