// Foreshell's entries in a host's table of hooks.
import type { HookTable, Scope } from "../hosts/settings.js";
import { isObject } from "../system/json.js";
import {
  lineFinder,
  readSettingsFile,
  SettingsSyntaxError,
  type JsonPath,
  type SettingsFile,
} from "../system/settings-file.js";
import type { JsonDocument } from "./json-edit.js";

/** Tells the commands of one registration from all others. */
type Owns = (command: unknown) => command is string;

export interface OwnEntry {
  readonly event: string;
  readonly path: JsonPath;
  readonly command: string;
}

function wrongShape(value: unknown, { events }: HookTable): [JsonPath, string] | undefined {
  if (value === undefined) return undefined;
  if (!isObject(value)) return [[], "the settings must be a JSON object"];
  const { hooks = {} } = value;
  if (!isObject(hooks)) return [["hooks"], '"hooks" must be an object'];
  const event = events.find(({ name }) => name in hooks && !Array.isArray(hooks[name]));
  return event && [["hooks", event.name], `"hooks.${event.name}" must be a list`];
}

/** Throws a `SettingsSyntaxError` unless the file has room for the entries. */
export async function readTable(path: string, table: HookTable): Promise<SettingsFile | undefined> {
  const file = await readSettingsFile(path);
  const wrong = wrongShape(file?.value, table);
  if (file && wrong) throw new SettingsSyntaxError(wrong[1], (await lineFinder(file))(wrong[0]));
  return file;
}

function objectsIn(list: unknown, path: JsonPath): { item: Readonly<Record<string, unknown>>; path: JsonPath }[] {
  if (!Array.isArray(list)) return [];
  return list.flatMap((item: unknown, index) => (isObject(item) ? [{ item, path: [...path, index] }] : []));
}

export function ownEntries(settings: unknown, { grouped, commandKey }: HookTable, owns: Owns): OwnEntry[] {
  if (!isObject(settings) || !isObject(settings.hooks)) return [];
  return Object.entries(settings.hooks).flatMap(([event, list]) =>
    objectsIn(list, ["hooks", event])
      .flatMap((found) => (grouped ? objectsIn(found.item.hooks, [...found.path, "hooks"]) : [found]))
      .flatMap(({ item: { [commandKey]: command }, path }) => (owns(command) ? [{ event, path, command }] : [])),
  );
}

/** Also removes what that leaves empty, except the `kept` keys. */
export function removeEntries(document: JsonDocument, entries: readonly OwnEntry[], kept: readonly string[]): void {
  for (const { event, path } of entries.toReversed()) {
    document.remove(path);
    if (path.length > 3 && document.isEmpty(path.slice(0, -1))) document.remove(path.slice(0, 3));
    for (const holder of [["hooks", event], ["hooks"]]) {
      if (document.isEmpty(holder) && !kept.includes(holder.join("."))) document.remove(holder);
    }
  }
}

/** A command that the user wrote under one of the keys stays. */
function renew(document: JsonDocument, entry: JsonPath, keys: readonly string[], command: string, owns: Owns): void {
  for (const key of keys) {
    const present = document.get([...entry, key]);
    if (present === undefined) document.append(entry, command, key);
    else if (present !== command && owns(present)) document.replace([...entry, key], command);
  }
}

/** An earlier entry keeps its place and whatever the user changed in it; only its command is renewed. */
export function addEntries(document: JsonDocument, table: HookTable, scope: Scope, command: string, owns: Owns): void {
  const keys = [table.commandKey];
  if (scope === "project" && table.powerShellKey) keys.push(table.powerShellKey);
  if (document.get([]) === undefined) document.startObject();
  if (table.version !== undefined && document.get(["version"]) === undefined)
    document.append([], table.version, "version");
  if (document.get(["hooks"]) === undefined) document.append([], {}, "hooks");
  for (const { name, matcher } of table.events) {
    const [first, ...repeats] = ownEntries(document.get([]), table, owns).filter(({ event }) => event === name);
    removeEntries(document, repeats, []);
    if (first) {
      renew(document, first.path, keys, command, owns);
      continue;
    }
    const entry = { ...table.entry, ...Object.fromEntries(keys.map((key) => [key, command])) };
    if (document.get(["hooks", name]) === undefined) document.append(["hooks"], [], name);
    document.append(["hooks", name], table.grouped ? { matcher, hooks: [entry] } : { matcher, ...entry });
  }
}
