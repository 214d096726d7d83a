// What `install` and `uninstall` share: each host in turn, where one's fault does not stop the others.
import { readArguments } from "../cli/arguments.js";
import type { Host } from "../hosts/host.js";
import type { Scope } from "../hosts/settings.js";
import { visible, visibleLines } from "../output/visible.js";
import { causeOf } from "../system/errors.js";
import { print, printError } from "../system/io.js";
import { SettingsSyntaxError } from "../system/settings-file.js";
import type { Change } from "./change.js";
import { hostsNamed, settingsPath } from "./places.js";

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

/** Only the lines that come or go: the rest of a settings file may hold secrets. */
function showChange({ before = "", after = "" }: Change): string {
  const linesOf = (text: string): string[] => (text === "" ? [] : text.trimEnd().split(/\r?\n/));
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const shown: string[] = [];
  const same = (left: string | undefined, right: string | undefined): boolean =>
    left?.replace(/,$/, "") === right?.replace(/,$/, "");
  const [shorter, longer, lost, gained] = old.length <= fresh.length ? [old, fresh, "-", "+"] : [fresh, old, "+", "-"];
  let at = 0;
  for (const line of shorter) {
    const match = longer.findIndex((other, index) => index >= at && same(line, other));
    if (match < 0) shown.push(`${lost} ${line}`);
    else for (; at <= match; at++) if (at < match) shown.push(`${gained} ${longer[at]}`);
  }
  return visibleLines(
    [...shown, ...longer.slice(at).map((line) => `${gained} ${line}`)].map((line) => `  ${line}\n`).join(""),
  );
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
