import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { HostName } from "@foreshell/detectors";
import { allHosts, eventsOf, hostNames } from "../hosts/index.js";
import {
  numberOf,
  shellNamed,
  stringOf,
  type CallEvent,
  type RecordedShell,
  type ResultEvent,
} from "../hosts/transcript.js";
import type { JsonObject } from "../system/json.js";
import { rowsOf } from "./rows.js";

export type PastResult = Pick<ResultEvent, "ran" | "status" | "output">;

/** A call, with as much of its surroundings as was recorded. */
export interface PastCall extends CallEvent {
  readonly host?: HostName;
  readonly platform?: string;
  /** Where the call's own line has it. In a transcript it comes later. */
  readonly result?: PastResult;
}

const IDS_REMEMBERED = 50_000;

/** Those that exist on this machine. */
export function transcriptFolders(): string[] {
  return allHosts()
    .flatMap(({ settings, transcripts: { folder } }) => (folder ? [join(settings.folder(homedir), folder)] : []))
    .filter(existsSync);
}

/** The path itself, or the files below it with one of these endings. Links to folders below it are not followed. */
export function filesAt(path: string, endings: RegExp, complain: (error: unknown) => void): string[] {
  if (path === "-" || !statSync(path).isDirectory()) return [path];
  const files: string[] = [];
  const folders = [path];
  for (const folder of folders) {
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const child = join(folder, entry.name);
        if (entry.isDirectory()) folders.push(child);
        else if (endings.test(child) && statSync(child, { throwIfNoEntry: false })?.isFile()) files.push(child);
      }
    } catch (error) {
      complain(error);
    }
  }
  return files.sort();
}

/** A line that is no transcript's, and has a `command`. */
function plainCall(row: JsonObject, command: string): PastCall {
  const status = numberOf(row.status);
  const output = stringOf(row.output);
  return {
    kind: "call",
    id: "",
    command,
    host: hostNames().find((name) => name === row.host),
    shell: shellNamed(row.shell),
    platform: stringOf(row.platform),
    cwd: stringOf(row.cwd),
    background: typeof row.background === "boolean" ? row.background : undefined,
    result: status === undefined && output === undefined ? undefined : { ran: true, status, output: output ?? "" },
  };
}

/** Each call once, and each result as it comes. Undefined stands for a line that was skipped. */
export async function* callsIn(file: string): AsyncGenerator<PastCall | ResultEvent | undefined> {
  const seen = new Set<string>();
  let directory: string | undefined;
  let shell: RecordedShell | undefined;
  for await (const row of rowsOf(file === "-" ? process.stdin : createReadStream(file))) {
    const found = row && eventsOf(row);
    if (typeof row?.command === "string" && !found?.events.length) yield plainCall(row, row.command);
    else if (!found && typeof row?.type !== "string") yield undefined;
    if (!row || !found) continue;
    for (const event of found.events) {
      if (event.kind === "directory") directory = event.cwd;
      if (event.kind === "shell") shell = event.shell;
      if (event.kind === "result") yield event;
      if (event.kind !== "call" || seen.has(event.id)) continue;
      if (seen.size >= IDS_REMEMBERED) seen.clear();
      if (event.id !== "") seen.add(event.id);
      yield { ...event, host: found.host, shell: event.shell ?? shell, cwd: event.cwd ?? directory };
    }
  }
}
