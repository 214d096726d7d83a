// The entry by which a host asks the resident hook. The names of the server and of its tool are a stored format.
import type { Host } from "../../hosts/host.js";
import { TIMEOUT_SECONDS, type HookTable, type ResidentSettings } from "../../hosts/settings.js";
import { TOOL } from "../../resident/arguments.js";
import type { JsonDocument } from "../json-edit.js";
import { isOwnCommand } from "../launcher.js";
import { FORESHELL, type Registration } from "../registration.js";
import { addEntries, ownEntries, removeEntries, type OwnEntry } from "../table.js";

export const SERVER = "foreshell";

export function residentOf({ settings }: Host): ResidentSettings | undefined {
  return typeof settings.resident === "object" ? settings.resident : undefined;
}

function isOwnServer(name: unknown): name is string {
  return name === SERVER;
}

export function residentEntries(settings: unknown, format: HookTable): OwnEntry[] {
  return ownEntries(settings, { ...format, commandKey: "server" }, isOwnServer);
}

/** The server takes the event before a command. The end of a turn is rare, and stays with a process. */
export function residentRegistration({ fields }: ResidentSettings): Registration {
  const input = Object.fromEntries(fields.map((field) => [field, `\${${field}}`]));
  const entry = { type: "mcp_tool", server: SERVER, tool: TOOL, input, timeout: TIMEOUT_SECONDS };
  return {
    ...FORESHELL,
    addTo(document: JsonDocument, host: Host, format: HookTable): void {
      const [before, next, ...rest] = format.events;
      addEntries(document, { ...format, events: [before], commandKey: "server", entry }, "user", SERVER, isOwnServer);
      const command = FORESHELL.command(host, format, "user");
      if (next) addEntries(document, { ...format, events: [next, ...rest] }, "user", command, isOwnCommand);
      const replaced = ownEntries(document.get([]), format, isOwnCommand).filter(({ event }) => event === before.name);
      removeEntries(document, replaced, []);
    },
  };
}
