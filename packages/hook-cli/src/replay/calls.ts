import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { HostName } from "@foreshell/detectors";
import { allHosts, eventsOf } from "../hosts/index.js";
import { stringOf } from "../hosts/transcript.js";
import { rowsOf } from "./rows.js";

export interface PastCall {
  readonly command: string;
  readonly host?: HostName;
  readonly cwd?: string;
  readonly background?: boolean;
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

/** Undefined stands for a line that was skipped. */
export async function* callsIn(file: string): AsyncGenerator<PastCall | undefined> {
  const seen = new Set<string>();
  let directory: string | undefined;
  for await (const row of rowsOf(file === "-" ? process.stdin : createReadStream(file))) {
    const found = row && eventsOf(row);
    if (typeof row?.command === "string" && !found?.events.length) {
      const background = typeof row.background === "boolean" ? row.background : undefined;
      yield { command: row.command, cwd: stringOf(row.cwd), background };
    } else if (!found && typeof row?.type !== "string") yield undefined;
    for (const event of found?.events ?? []) {
      if (event.kind === "directory") directory = event.cwd;
      if (event.kind !== "call" || seen.has(event.id)) continue;
      if (seen.size >= IDS_REMEMBERED) seen.clear();
      if (event.id !== "") seen.add(event.id);
      yield { ...event, host: found?.host, cwd: event.cwd ?? directory };
    }
  }
}
