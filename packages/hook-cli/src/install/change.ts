// A change to one host's file is worked out in full before anything is written.
import { basename } from "node:path";
import type { Host } from "../hosts/host.js";
import type { Scope } from "../hosts/settings.js";
import { readRegularFile } from "../system/files.js";
import { encodeLike, type SettingsFile } from "../system/settings-file.js";
import { isCustomCommand } from "./custom/launcher.js";
import { JsonDocument } from "./json-edit.js";
import { isOwnCommand } from "./launcher.js";
import { folderMadeBeside, readReceipt, storeReceipt, type Receipt } from "./receipt.js";
import type { Identity, Registration } from "./registration.js";
import { residentEntries } from "./resident/entry.js";
import { addEntries, ownEntries, readTable, removeEntries } from "./table.js";
import { createFile, firstMissingFolder, removeFile, replaceFile, targetOf } from "./write.js";

/** A text is undefined where there is no file. */
export interface Change {
  readonly before: string | undefined;
  readonly after: string | undefined;
  apply(): void;
}

export function encode(file: SettingsFile, text: string): Buffer {
  if (!encodeLike(file, file.text).equals(file.bytes))
    throw new Error("it holds bytes that are neither UTF-8 nor UTF-16");
  return encodeLike(file, text);
}

/** The registrations in one file share its receipt, from when the first comes until the last goes. */
function isRegistered(command: unknown): command is string {
  return isOwnCommand(command) || isCustomCommand(command);
}

export async function installation(hook: Registration, host: Host, scope: Scope, path: string): Promise<Change> {
  const { format } = host.settings;
  const target = targetOf(path);
  const madeFolder = firstMissingFolder(target);
  const write = (before: Buffer | undefined, after: Buffer, receipt: Receipt | undefined): void => {
    if (before) replaceFile(target, before, after);
    else createFile(target, after);
    if (receipt) storeReceipt(target, receipt);
  };
  if (format.kind === "plugin") {
    const bytes = readRegularFile(path);
    const before = bytes?.toString();
    if (before && !hook.ownsPlugin(before)) throw new Error("this plugin was not written by Foreshell; rename it");
    const after = hook.plugin(host, scope);
    const receipt = bytes
      ? undefined
      : { madeFile: true, madeFolder: madeFolder ?? folderMadeBeside(target), kept: [] };
    return { before, after, apply: () => write(bytes, Buffer.from(after), receipt) };
  }
  const file = await readTable(path, format);
  const document = await JsonDocument.of(file?.text ?? "");
  const kept = [[], ["version"], ["hooks"], ...format.events.map(({ name }) => ["hooks", name])]
    .filter((key) => document.get(key) !== undefined)
    .map((key) => key.join("."));
  const first = ownEntries(file?.value, format, isRegistered).length === 0;
  if (hook.addTo) hook.addTo(document, host, format);
  else {
    addEntries(document, hook.table(format), scope, hook.command(host, format, scope), hook.ownsCommand);
    if (hook.ownsResident) removeEntries(document, residentEntries(document.get([]), format), []);
  }
  const after = document.text;
  const receipt = first ? { madeFile: !file, madeFolder, kept } : undefined;
  const apply = (): void => write(file?.bytes, file ? encode(file, after) : Buffer.from(after), receipt);
  return { before: file?.text, after, apply };
}

export function noChange(text: string | undefined): Change {
  return { before: text, after: text, apply: () => undefined };
}

export async function removal(hook: Identity, host: Host, path: string): Promise<Change> {
  const { format } = host.settings;
  const target = targetOf(path);
  const receipt = readReceipt(target);
  const change = (before: string, after: string | undefined, write: () => void, isLast = true): Change => ({
    before,
    after,
    apply() {
      write();
      if (isLast) storeReceipt(target, undefined);
    },
  });
  const deletion = (bytes: Buffer, text: string, blank: string): Change =>
    change(text, undefined, () => removeFile(target, bytes, Buffer.from(blank), receipt?.madeFolder));
  if (format.kind === "plugin") {
    const bytes = readRegularFile(path);
    return bytes && hook.ownsPlugin(bytes.toString())
      ? deletion(bytes, bytes.toString(), "")
      : noChange(bytes?.toString());
  }
  const file = await readTable(path, format);
  const entries = ownEntries(file?.value, format, hook.ownsCommand);
  const isResident = hook.ownsResident && residentEntries(file?.value, format).length > 0;
  if (!file || (entries.length === 0 && !isResident)) return noChange(file?.text);

  const namedForUs = basename(path) === "foreshell.json";
  const { madeFile, kept } = receipt ?? { madeFile: namedForUs, kept: namedForUs ? [""] : ["", "version"] };
  const document = await JsonDocument.of(file.text);
  removeEntries(document, entries, kept);
  if (isResident) removeEntries(document, residentEntries(document.get([]), format), kept);
  const othersRemain = ownEntries(document.get([]), format, isRegistered).length > 0;
  if (othersRemain) {
    const rest = document.text;
    return change(file.text, rest, () => replaceFile(target, file.bytes, encode(file, rest)), false);
  }
  const addedVersion =
    format.version !== undefined && !kept.includes("version") && document.get(["version"]) === format.version;
  const othersNeedVersion = document.get(["hooks"]) !== undefined && !kept.includes("hooks");
  if (addedVersion && !othersNeedVersion) document.remove(["version"]);
  if (madeFile && document.text.trim() === "{}") return deletion(file.bytes, file.text, "{}\n");
  const after = kept.includes("") ? document.text : document.text.replace(/(?<=^|\n)\{\}\r?\n$/, "");
  return change(file.text, after, () => replaceFile(target, file.bytes, encode(file, after)));
}
