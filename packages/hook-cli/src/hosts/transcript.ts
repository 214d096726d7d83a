// What the hosts' transcripts have in common.
import { basename } from "node:path";
import { isObject, type JsonObject } from "../system/json.js";

export type RecordedShell = "bash" | "zsh";

/** A message of the user, which starts a turn. Gemini and Copilot record a stop hook's feedback in just this form. */
export interface PromptEvent {
  readonly kind: "prompt";
  /** In ISO 8601. */
  readonly time?: string;
}

/** A host may record one call several times, under the same id. */
export interface CallEvent {
  readonly kind: "call";
  /** Empty where the host records none. */
  readonly id: string;
  readonly command: string;
  readonly cwd?: string;
  readonly shell?: RecordedShell;
  readonly background?: boolean;
  /** In ISO 8601. */
  readonly time?: string;
}

export interface ResultEvent {
  readonly kind: "result";
  /** The call's id. It may be that of a tool other than the shell. */
  readonly id: string;
  /** False when a hook or the user refused the call. */
  readonly ran: boolean;
  /** Undefined while it is still running, or when it was cut short. */
  readonly status?: number;
  readonly output: string;
}

export type TranscriptEvent =
  | PromptEvent
  | CallEvent
  | ResultEvent
  /** The directory of the calls that follow and name none. */
  | { readonly kind: "directory"; readonly cwd: string }
  /** The shell of the calls that follow and name none. */
  | { readonly kind: "shell"; readonly shell: RecordedShell }
  /** A stop hook has sent the agent back. */
  | { readonly kind: "feedback"; readonly text: string; readonly time?: string };

export interface Transcripts {
  /** In the host's folder. The user's transcripts lie at any depth below it. */
  readonly folder: string | undefined;
  /** Undefined for a row that is not this host's. */
  eventsOf(row: JsonObject): TranscriptEvent[] | undefined;
  /** The transcripts of a conversation's subagents that have ended since a time, in milliseconds. */
  subagentsOf?(transcript: string, since: number): string[];
}

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function objectsOf(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function numberOf(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

/** Takes a name or a path. */
export function shellNamed(value: unknown): RecordedShell | undefined {
  const name = basename(stringOf(value) ?? "");
  return name === "bash" || name === "zsh" ? name : undefined;
}

/** An object, or one written as a JSON string. */
export function argumentsOf(value: unknown): JsonObject {
  try {
    return objectOf(typeof value === "string" ? JSON.parse(value) : value);
  } catch {
    return {};
  }
}

/** A message's content is a string or a list of parts. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  return objectsOf(content)
    .flatMap((part) => stringOf(part.text) ?? [])
    .join("\n");
}

/** The number that the pattern's first group captures. */
export function statusIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
