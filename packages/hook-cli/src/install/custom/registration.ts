// A custom hook's registration, and finding those that a host has.
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Host } from "../../hosts/host.js";
import type { Scope } from "../../hosts/settings.js";
import { readRegularFile } from "../../system/files.js";
import { settingsPath } from "../places.js";
import type { Identity, Registration } from "../registration.js";
import { ownEntries, readTable } from "../table.js";
import type { CustomHook } from "./file.js";
import { customCommand, isCustomCommand, nameInCommand } from "./launcher.js";
import { customPlugin, nameInPlugin, PLUGIN_PREFIX, pluginFileName } from "./plugin.js";

export function customIdentity(name: string): Identity {
  return {
    path(host, scope) {
      const path = settingsPath(host, scope);
      return host.settings.format.kind === "plugin" ? join(dirname(path), pluginFileName(name)) : path;
    },
    ownsCommand: (command): command is string => nameInCommand(command) === name,
    ownsPlugin: (text) => nameInPlugin(text) === name,
  };
}

export function customRegistration(hook: CustomHook): Registration {
  return {
    ...customIdentity(hook.name),
    table: (format) => ({
      ...format,
      // Any other hook might take the end of a turn for a command, and by refusing it never let the agent stop.
      events: hook.usesRunHook ? format.events : [format.events[0]],
      entry: "name" in format.entry ? { ...format.entry, name: basename(hook.name) } : format.entry,
    }),
    command: (host, format, scope) => customCommand(hook, format, scope, host.settings.files.project),
    plugin(host, scope) {
      const file = join(dirname(host.settings.files.project), pluginFileName(hook.name));
      return customPlugin(hook.name, customCommand(hook, {}, scope, file));
    },
  };
}

export interface Found {
  readonly name: string;
  /** The host's file. */
  readonly path: string;
  /** The command or the plugin. */
  readonly text: string;
}

/** Each custom hook that is registered, once. Throws if the host's settings cannot be read. */
export async function findCustomHooks(host: Host, scope: Scope): Promise<Found[]> {
  const { format } = host.settings;
  const settings = settingsPath(host, scope);
  const found = new Map<string, Found>();
  const add = (name: string | undefined, path: string, text: string): void => {
    if (name !== undefined && !found.has(name)) found.set(name, { name, path, text });
  };
  if (format.kind === "table") {
    const entries = ownEntries((await readTable(settings, format))?.value, format, isCustomCommand);
    for (const { command } of entries) add(nameInCommand(command), settings, command);
  } else if (existsSync(dirname(settings))) {
    for (const file of readdirSync(dirname(settings)).filter((each) => each.startsWith(PLUGIN_PREFIX))) {
      const path = join(dirname(settings), file);
      const text = readRegularFile(path)?.toString() ?? "";
      add(nameInPlugin(text), path, text);
    }
  }
  return [...found.values()];
}
