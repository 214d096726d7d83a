// A change to one host's file is worked out in full before anything is written.
import { readdirSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Host } from "../hosts/host.js";
import type { Scope } from "../hosts/settings.js";
import { readRegularFile } from "../system/files.js";
import { encodeLike, type SettingsFile } from "../system/settings-file.js";
import { JsonDocument } from "./json-edit.js";
import { hookCommand, isOwnPlugin, pluginText } from "./launcher.js";
import { readReceipt, storeReceipt, type Receipt } from "./receipt.js";
import { addEntries, ownEntries, readTable, removeEntries } from "./table.js";
import { firstMissingFolder, replaceFile, targetOf } from "./write.js";

/** A text is undefined where there is no file. */
export interface Change {
  readonly before: string | undefined;
  readonly after: string | undefined;
  apply(): void;
}

function write(path: string, file: SettingsFile | undefined, text: string): void {
  if (file && !readRegularFile(path)?.equals(encodeLike(file, file.text)))
    throw new Error("it has just changed, or holds bytes that are neither UTF-8 nor UTF-16");
  replaceFile(path, file ? encodeLike(file, text) : Buffer.from(text));
}

function removeFile(target: string, madeFolder: string | undefined): void {
  rmSync(target);
  if (madeFolder === undefined) return;
  const wasMade = (folder: string): boolean => `${folder}/`.startsWith(`${madeFolder}/`);
  let folder = dirname(target);
  while (wasMade(folder) && readdirSync(folder).length === 0) {
    rmdirSync(folder);
    folder = dirname(folder);
  }
}

export async function installation(host: Host, scope: Scope, path: string): Promise<Change> {
  const { format } = host.settings;
  const target = targetOf(path);
  const madeFolder = firstMissingFolder(target);
  const change = (
    before: string | undefined,
    after: string,
    receipt: Receipt | undefined,
    file?: SettingsFile,
  ): Change => ({
    before,
    after,
    apply() {
      write(path, file, after);
      if (receipt) storeReceipt(target, receipt);
    },
  });
  if (format.kind === "plugin") {
    const before = readRegularFile(path)?.toString();
    if (before !== undefined && !isOwnPlugin(before))
      throw new Error("this plugin was not written by Foreshell; rename it");
    return change(
      before,
      pluginText(scope),
      before === undefined ? { madeFile: true, madeFolder, kept: [] } : undefined,
    );
  }
  const file = await readTable(path, format);
  const document = await JsonDocument.of(file?.text ?? "");
  const kept = [[], ["version"], ["hooks"], ...format.events.map(({ name }) => ["hooks", name])]
    .filter((key) => document.get(key) !== undefined)
    .map((key) => key.join("."));
  const first = ownEntries(file?.value, format).length === 0;
  addEntries(document, format, hookCommand(format, scope));
  return change(file?.text, document.text, first ? { madeFile: !file, madeFolder, kept } : undefined, file);
}

export async function removal(host: Host, _scope: Scope, path: string): Promise<Change> {
  const { format } = host.settings;
  const target = targetOf(path);
  const receipt = readReceipt(target);
  const change = (before: string | undefined, after: string | undefined, file?: SettingsFile): Change => ({
    before,
    after,
    apply() {
      if (after === undefined) removeFile(target, receipt?.madeFolder);
      else write(path, file, after);
      storeReceipt(target, undefined);
    },
  });
  if (format.kind === "plugin") {
    const before = readRegularFile(path)?.toString();
    return change(before, before !== undefined && isOwnPlugin(before) ? undefined : before);
  }
  const file = await readTable(path, format);
  const entries = ownEntries(file?.value, format);
  if (!file || entries.length === 0) return change(file?.text, file?.text);

  const namedForUs = basename(path) === "foreshell.json";
  const { madeFile, kept } = receipt ?? { madeFile: namedForUs, kept: namedForUs ? [""] : ["", "version"] };
  const document = await JsonDocument.of(file.text);
  removeEntries(document, entries, kept);
  const addedVersion =
    format.version !== undefined && !kept.includes("version") && document.get(["version"]) === format.version;
  const othersNeedVersion = document.get(["hooks"]) !== undefined && !kept.includes("hooks");
  if (addedVersion && !othersNeedVersion) document.remove(["version"]);
  if (madeFile && document.text.trim() === "{}") return change(file.text, undefined);
  return change(file.text, kept.includes("") ? document.text : document.text.replace(/(?<=^|\n)\{\}\r?\n$/, ""), file);
}
