// What the installer needs to know about a host.
import { isAbsolute, join, resolve } from "node:path";
import type { JsonObject } from "../system/json.js";
import type { Switch, SwitchPlaces } from "./switches.js";

export const TIMEOUT_SECONDS = 15;

export type Scope = "user" | "project";

export interface HookEvent {
  readonly name: string;
  readonly matcher?: string;
  /** Earlier releases did not register it, and the hook does its job without it. */
  readonly optional?: true;
}

/** A JSON file with a list for each event under `hooks`. */
export interface HookTable {
  readonly kind: "table";
  /** The first is the one before a command. */
  readonly events: readonly [HookEvent, ...HookEvent[]];
  /** Each list holds `{ matcher, hooks: [entry] }` rather than entries. */
  readonly grouped: boolean;
  readonly commandKey: string;
  /** Where the host looks for the command on Windows, if under another key. */
  readonly powerShellKey?: string;
  /** The host shows status 2 as a failure, or with the launcher's text. A project's registration always asks for JSON. */
  readonly refusesWithJson?: true;
  /** The name by which the registration tells the hook its host, where an answer would do harm on another one. */
  readonly namesHost?: string;
  /** An entry's other keys. */
  readonly entry: JsonObject;
  /** The file's `version`, where the host wants one. */
  readonly version?: number;
  /** Code that lets the command pass when the hook is gone, where silence does not. It holds no single quote. */
  readonly pass?: { readonly sh: string; readonly powerShell: string };
  payload(command: string, cwd: string): JsonObject;
}

/** How a host puts the event before a command to an MCP server. */
export interface ResidentSettings {
  /** The user's JSON file that lists servers under `mcpServers`. */
  serversFile(home: () => string): string;
  /** The fields of the payload that the tool is to be given. */
  readonly fields: readonly string[];
  /** Shell code that gives the server what a hook's process finds in its environment. It holds no single quote. */
  readonly prelude: string;
  readonly note: string;
}

export interface HostSettings {
  /** The host is present if one of these is on PATH, or its folder exists. */
  readonly programs: readonly string[];
  /** Where the host keeps the user's files. `home` is asked only if no variable has moved them. */
  folder(home: () => string): string;
  /** From the host's folder, and from the project's root. */
  readonly files: Readonly<Record<Scope, string>>;
  readonly format: HookTable | { readonly kind: "plugin" };
  /** A text says why a host that could ask a server is not to. */
  readonly resident?: ResidentSettings | string;
  /** It may refuse a command when a hook prints nothing. */
  readonly needsAnswer?: true;
  /** The settings under which the host does not run the hook. */
  switchedOff?(places: SwitchPlaces): Promise<Switch[]>;
  /** What the user has to know once it is registered. */
  readonly notes?: Partial<Record<Scope, string>>;
}

export function movableFolder(variable: string, name: string, home: () => string): string {
  const given = process.env[variable];
  return given ? resolve(given) : join(home(), name);
}

export function configHome(home: () => string): string {
  const given = process.env.XDG_CONFIG_HOME;
  return given && isAbsolute(given) ? given : join(home(), ".config");
}
