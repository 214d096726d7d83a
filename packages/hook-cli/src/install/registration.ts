// What one `install` writes for one host: Foreshell's own hook, or a custom one, which is a file of the user's.
import type { Host } from "../hosts/host.js";
import type { HookTable, Scope } from "../hosts/settings.js";
import type { JsonDocument } from "./json-edit.js";
import { hookCommand, isOwnCommand, isOwnPlugin, pluginText } from "./launcher.js";
import { settingsPath } from "./places.js";

/** Enough to find a registration, even when its hook is gone. */
export interface Identity {
  /** The host's file that holds it. */
  path(host: Host, scope: Scope): string;
  ownsCommand(command: unknown): command is string;
  ownsPlugin(text: string): boolean;
  /** An entry that asks the resident hook is also its own. */
  readonly ownsResident?: true;
}

export interface Registration extends Identity {
  /** The host's table, with the events and the entry of this hook. */
  table(format: HookTable): HookTable;
  command(host: Host, format: HookTable, scope: Scope): string;
  plugin(host: Host, scope: Scope): string;
  /** Writes its entries, where they are more than one command for each event of `table`. */
  addTo?(document: JsonDocument, host: Host, format: HookTable): void;
}

export const FORESHELL: Registration = {
  path: settingsPath,
  ownsCommand: isOwnCommand,
  ownsPlugin: isOwnPlugin,
  ownsResident: true,
  table: (format) => format,
  command: (_host, format, scope) => hookCommand(format, scope),
  plugin: (_host, scope) => pluginText(scope),
};
