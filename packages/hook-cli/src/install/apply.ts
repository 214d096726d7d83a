// What `install` and `uninstall` share: each host in turn, where one's fault does not stop the others.
import { readArguments } from "../cli/arguments.js";
import type { Host } from "../hosts/host.js";
import type { Scope } from "../hosts/settings.js";
import { visible } from "../output/visible.js";
import { causeOf } from "../system/errors.js";
import { print, printError } from "../system/io.js";
import { SettingsSyntaxError } from "../system/settings-file.js";
import type { Change } from "./change.js";
import { hostsNamed, settingsPath } from "./places.js";
import { showChange } from "./show-change.js";

export interface Request {
  readonly hosts: readonly Host[];
  readonly scope: Scope;
  readonly dryRun: boolean;
}

export interface Outcome {
  readonly host: Host;
  readonly path: string;
  readonly result: "changed" | "unchanged" | "failed";
}

export function readRequest(words: readonly string[]): Request {
  const given = readArguments(words, { flags: ["--project", "--dry-run"] });
  return {
    hosts: hostsNamed(given.operands),
    scope: given.has("--project") ? "project" : "user",
    dryRun: given.has("--dry-run"),
  };
}

export function showFileFault(path: string, error: unknown): string {
  return `${path}${error instanceof SettingsSyntaxError ? `:${error.line}` : ""}: ${causeOf(error)}`;
}

export async function applyToHost(
  host: Host,
  { scope, dryRun }: Request,
  plan: (host: Host, scope: Scope, path: string) => Promise<Change>,
  verb: string,
): Promise<Outcome> {
  const path = settingsPath(host, scope);
  try {
    const change = await plan(host, scope, path);
    if (change.before === change.after) return { host, path, result: "unchanged" };
    if (!dryRun) change.apply();
    print(`${host.title}: ${dryRun ? "would be " : ""}${verb} ${visible(path)}\n${dryRun ? showChange(change) : ""}`);
    return { host, path, result: "changed" };
  } catch (error) {
    printError(`${host.title}: ${visible(showFileFault(path, error))}; the file is untouched\n`);
    return { host, path, result: "failed" };
  }
}
