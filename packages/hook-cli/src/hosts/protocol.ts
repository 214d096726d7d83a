import { resolve } from "node:path";
import type { HostName } from "@foreshell/detectors";
import { isObject, type JsonObject } from "../system/json.js";
import type { HostShell, ShellPlace } from "./shell.js";

interface Circumstances {
  readonly cwd: string | undefined;
  /** The project's folder, from a host that names it apart from `cwd`. */
  readonly project?: string | undefined;
  readonly session: string | undefined;
}

/** A shell command that an agent is about to run, or has just run. */
export interface ShellCall extends Circumstances {
  readonly kind: "before" | "after";
  /** The same for every registration that is asked about the call. Not every host gives one. */
  readonly id?: string | undefined;
  readonly command: string;
  /** Undefined when the host does not say. */
  readonly background: boolean | undefined;
  /** In milliseconds, if the agent has set one. */
  readonly timeout?: number | undefined;
}

export interface TurnEnd extends Circumstances {
  readonly kind: "stop";
  readonly transcript: string | undefined;
  /** A hook has sent the agent back in this turn already. */
  readonly repeated: boolean;
}

export interface Answer {
  readonly status: number;
  readonly stdout?: string;
  readonly stderr?: string;
}

/** A command to run in place of the agent's, with what the model and the user are told. */
export interface Rewrite {
  readonly command: string;
  readonly note: string | undefined;
  readonly notice: string | undefined;
}

/** What is to become of the user's permission check: a question in any case, or none. */
export interface Permit extends Omit<Rewrite, "command"> {
  readonly action: "ask" | "approve";
  readonly reason: string;
}

/** One agent's hook protocol. A notice is for the user, who is not shown the stderr of a hook that passes. */
export interface Protocol {
  readonly name: HostName;
  /** The shell that it runs commands in, on this machine. */
  shell(place: ShellPlace): HostShell | Promise<HostShell>;
  /** True only when the command's text is known to be missing from its shell's arguments. */
  keepsOutOfArgv?(call: ShellCall): boolean;
  /** True only when its shell is known to run ugrep for `grep` and bfs for `find`. */
  replacesGrepAndFind?(): boolean;
  /** Before a command it shows the model nothing but a refusal, so a warning waits for the event after it. */
  readonly warnsAfter?: boolean;
  /** The variable in which it names the project's folder to a hook. */
  readonly projectVariable?: string;
  /** It starts a hook where the session began, while the agent may name any `cwd` for a call. */
  readonly startsHookInProject?: true;
  /** Undefined for another event or tool. Throws when a shell call cannot be read. */
  read(payload: JsonObject): ShellCall | TurnEnd | undefined;
  pass(notice: string | undefined, payload: JsonObject): Answer;
  /** Lets the command run, and shows the model a note. */
  warn(note: string, notice: string | undefined): Answer;
  refuse(reason: string): Answer;
  /**
   * Has another command run, with the call's other arguments and the user's permission check as they were. Only a host
   * whose real client has been seen to do that has it.
   */
  rewrite?(rewrite: Rewrite, payload: JsonObject): Answer;
  /** False when this caller may not obey `rewrite`. */
  obeysRewrite?(payload: JsonObject): boolean;
  /** Only a host whose real client has been seen to obey both actions has it. Foreshell's own hook never uses it. */
  permit?(permit: Permit): Answer;
  /** False when this call is not to get that answer. */
  obeysPermit?(action: Permit["action"], payload: JsonObject): boolean;
  /** Gives the agent one more turn. */
  sendBack(reason: string): Answer;
}

/** Such as `C:\src`, `/c:/src` and `\\server\share`. */
const WINDOWS_PATH = /^\/?[a-z]:[\\/]|^\\\\/i;

/** A host on Windows may start its hooks through WSL, where only the payload's paths give it away. */
export function platformOf({ cwd, workspace_roots: roots }: JsonObject): string {
  const folder = text(cwd) ?? text(Array.isArray(roots) ? roots[0] : undefined);
  const mayBeWindows = folder !== undefined && (folder.includes(":") || folder.startsWith("\\"));
  return mayBeWindows && WINDOWS_PATH.test(folder) ? "win32" : process.platform;
}

export function json(value: object): Answer {
  return { status: 0, stdout: `${JSON.stringify(value)}\n` };
}

export function text(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** The directory, followed into the one that the call names, if any. */
export function directory(base: unknown, inner?: unknown): string | undefined {
  const start = text(base)?.startsWith("/") ? text(base) : undefined;
  const path = text(inner);
  if (path === undefined) return start;
  if (path.startsWith("/")) return resolve(path);
  return start && resolve(start, path);
}

export function toolInput(input: unknown): JsonObject & { readonly command: string } {
  if (!isObject(input) || typeof input.command !== "string") throw new Error("the tool's command is not a string");
  return input as JsonObject & { readonly command: string };
}

export function turnEnd(payload: JsonObject): TurnEnd {
  return {
    kind: "stop",
    cwd: directory(payload.cwd),
    session: text(payload.session_id ?? payload.sessionId),
    transcript: text(payload.transcript_path ?? payload.transcriptPath),
    repeated: payload.stop_hook_active === true,
  };
}

export function refuseByStatus(reason: string): Answer {
  return { status: 2, stderr: `${reason}\n` };
}

/** Claude Code's JSON refusal. Codex, Copilot under Claude's event names, and VS Code obey it too. */
export function nestedRefusal(reason: string): Answer {
  const decision = { permissionDecision: "deny", permissionDecisionReason: reason };
  return json({ hookSpecificOutput: { hookEventName: "PreToolUse", ...decision } });
}

/** Claude Code's rewrite, which replaces the whole of the tool's input. */
export function nestedRewrite({ command, note, notice }: Rewrite, input: unknown, decision?: "allow"): Answer {
  const specific = {
    hookEventName: "PreToolUse",
    permissionDecision: decision,
    updatedInput: { ...toolInput(input), command },
    additionalContext: note,
  };
  return json({ systemMessage: notice, hookSpecificOutput: specific });
}

/** The fields in which Claude Code and Copilot take a permit. */
export function permitFields({ action, reason, note }: Permit): object {
  const permissionDecision = action === "approve" ? "allow" : "ask";
  return { permissionDecision, permissionDecisionReason: reason, additionalContext: note };
}

/** The answers of Claude Code, which other hosts copy. None is "allow": that skips the user's own permission check. */
export function usualAnswers(warningEvent: string): Pick<Protocol, "pass" | "warn" | "refuse" | "sendBack"> {
  return {
    pass: (systemMessage) => (systemMessage ? json({ systemMessage }) : { status: 0 }),
    warn: (additionalContext, systemMessage) =>
      json({ systemMessage, hookSpecificOutput: { hookEventName: warningEvent, additionalContext } }),
    refuse: refuseByStatus,
    sendBack: (reason) => json({ decision: "block", reason }),
  };
}
