// What `install` and `uninstall` share: each host in turn, where one's fault does not stop the others.
import { statSync } from "node:fs";
import { dirname } from "node:path";
import { readArguments } from "../cli/arguments.js";
import type { Host } from "../hosts/host.js";
import type { Scope } from "../hosts/settings.js";
import { visible } from "../output/visible.js";
import { causeOf, UsageError } from "../system/errors.js";
import { print, printError } from "../system/io.js";
import { SettingsSyntaxError } from "../system/settings-file.js";
import type { Change } from "./change.js";
import { hostsNamed } from "./places.js";
import type { Identity } from "./registration.js";
import { showChange } from "./show-change.js";
import { sweepTemporaries } from "./temporary.js";
import { FileChangedError, targetOf } from "./write.js";

const MOST_ATTEMPTS = 3;

export interface Request {
  readonly hosts: readonly Host[];
  readonly scope: Scope;
  readonly dryRun: boolean;
  readonly resident: boolean;
  /** The custom hook, as it was given. */
  readonly file: string | undefined;
}

export interface Outcome {
  readonly host: Host;
  readonly path: string;
  readonly result: "changed" | "unchanged" | "failed";
}

export function readRequest(words: readonly string[], moreFlags: readonly string[] = []): Request {
  const given = readArguments(words, { flags: ["--project", "--dry-run", ...moreFlags], values: ["--hook"] });
  const hooks = words.filter((word) => word === "--hook" || word.startsWith("--hook="));
  if (hooks.length > 1) throw new UsageError("give one --hook at a time");
  return {
    hosts: hostsNamed(given.operands),
    scope: given.has("--project") ? "project" : "user",
    dryRun: given.has("--dry-run"),
    resident: given.has("--resident"),
    file: given.value("--hook"),
  };
}

export function showFileFault(path: string, error: unknown): string {
  return `${path}${error instanceof SettingsSyntaxError ? `:${error.line}` : ""}: ${causeOf(error)}`;
}

function versionOf(path: string): string {
  const status = statSync(path, { bigint: true, throwIfNoEntry: false });
  return status ? `${status.ino} ${status.size} ${status.mtimeNs}` : "";
}

/** Starts again from what another process has written meanwhile, so that neither change is lost. */
async function carryOut(path: string, plan: () => Promise<Change>, dryRun: boolean): Promise<Change> {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const version = versionOf(path);
    let change: Change;
    try {
      change = await plan();
    } catch (error) {
      // A file that changes while it is read can seem cut short.
      if (versionOf(path) !== version) continue;
      throw error;
    }
    try {
      if (!dryRun && change.before !== change.after) change.apply();
      return change;
    } catch (error) {
      if (!(error instanceof FileChangedError)) throw error;
    }
  }
  throw new FileChangedError();
}

export async function applyToHost(
  hook: Pick<Identity, "path">,
  host: Host,
  { scope, dryRun }: Request,
  plan: (path: string) => Promise<Change>,
  verb: string,
): Promise<Outcome> {
  const path = hook.path(host, scope);
  try {
    if (!dryRun) sweepTemporaries(dirname(targetOf(path)));
    const change = await carryOut(path, () => plan(path), dryRun);
    if (change.before === change.after) return { host, path, result: "unchanged" };
    print(`${host.title}: ${dryRun ? "would be " : ""}${verb} ${visible(path)}\n${dryRun ? showChange(change) : ""}`);
    return { host, path, result: "changed" };
  } catch (error) {
    printError(`${host.title}: ${visible(showFileFault(path, error))}; the file is untouched\n`);
    return { host, path, result: "failed" };
  }
}
