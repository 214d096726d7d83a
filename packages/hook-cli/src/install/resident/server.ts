// The resident hook's place in a host's list of MCP servers. The script may change, but its `$0` may not.
import { join } from "node:path";
import type { ResidentSettings } from "../../hosts/settings.js";
import { isObject, type JsonObject } from "../../system/json.js";
import { readSettingsFile, type SettingsFile } from "../../system/settings-file.js";
import { encode, noChange, type Change } from "../change.js";
import { JsonDocument } from "../json-edit.js";
import { ENTRY, packageRoot } from "../places.js";
import { readReceipt, storeReceipt } from "../receipt.js";
import { createFile, firstMissingFolder, removeFile, replaceFile, targetOf } from "../write.js";
import { SERVER } from "./entry.js";

const LIST = "mcpServers";
const MARK = /^foreshell-serve-v\d+$/;
/** In `sh -c SCRIPT MARK …`. */
const MARK_AT = 2;

export interface Server extends JsonObject {
  readonly command: string;
  readonly args: readonly string[];
}

function argumentsFor({ prelude }: ResidentSettings): string[] {
  const script = `${prelude}; [ -x "$1" ] && exec "$1" "$2" serve; exec node "$2" serve`;
  return ["-c", script, "foreshell-serve-v1", process.execPath, join(packageRoot(), ENTRY)];
}

function isOwn(server: unknown): server is Server {
  return isObject(server) && Array.isArray(server.args) && MARK.test(String(server.args[MARK_AT]));
}

/** Undefined too if the server of that name is someone else's. */
export function ownServerIn(file: SettingsFile | undefined): Server | undefined {
  const list = isObject(file?.value) ? file.value[LIST] : undefined;
  const server = isObject(list) ? list[SERVER] : undefined;
  return isOwn(server) ? server : undefined;
}

/** An earlier entry keeps whatever the user added to it; only its arguments are renewed. */
function putServer(document: JsonDocument, args: readonly string[]): void {
  if (document.get([]) === undefined) document.startObject();
  if (!isObject(document.get([]))) throw new Error("the settings must be a JSON object");
  if (document.get([LIST]) === undefined) document.append([], {}, LIST);
  if (!isObject(document.get([LIST]))) throw new Error(`"${LIST}" must be an object`);
  const present = document.get([LIST, SERVER]);
  if (present === undefined) return document.append([LIST], { type: "stdio", command: "/bin/sh", args }, SERVER);
  if (!isOwn(present)) throw new Error(`its server "${SERVER}" was not written by Foreshell; rename it`);
  if (JSON.stringify(present.args) === JSON.stringify(args)) return;
  document.remove([LIST, SERVER, "args"]);
  document.append([LIST, SERVER], args, "args");
}

export async function serverInstallation(resident: ResidentSettings, path: string): Promise<Change> {
  const target = targetOf(path);
  const file = await readSettingsFile(path);
  const document = await JsonDocument.of(file?.text ?? "");
  const kept = document.get([LIST]) === undefined ? [] : [LIST];
  const receipt = { madeFile: !file, madeFolder: firstMissingFolder(target), kept };
  putServer(document, argumentsFor(resident));
  const after = document.text;
  const apply = (): void => {
    if (file) replaceFile(target, file.bytes, encode(file, after));
    else createFile(target, Buffer.from(after));
    if (!ownServerIn(file)) storeReceipt(target, receipt);
  };
  return { before: file?.text, after, apply };
}

export async function serverRemoval(path: string): Promise<Change> {
  const target = targetOf(path);
  // The host keeps much else in this file. If it cannot be read, the host starts no server from it either.
  const file = await readSettingsFile(path).catch(() => undefined);
  if (!file || !ownServerIn(file)) return noChange(file?.text);
  const receipt = readReceipt(target);
  const document = await JsonDocument.of(file.text);
  document.remove([LIST, SERVER]);
  if (document.isEmpty([LIST]) && receipt && !receipt.kept.includes(LIST)) document.remove([LIST]);
  const after = receipt?.madeFile && document.isEmpty([]) ? undefined : document.text;
  const apply = (): void => {
    if (after === undefined) removeFile(target, file.bytes, Buffer.from("{}\n"), receipt?.madeFolder);
    else replaceFile(target, file.bytes, encode(file, after));
    storeReceipt(target, undefined);
  };
  return { before: file.text, after, apply };
}
