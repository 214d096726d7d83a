// Temporary files, none of which may outlast the command.
import { randomUUID } from "node:crypto";
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

const TEMPORARY_NAME = /^\.foreshell-[0-9a-f-]{36}\.tmp$/;
/** A younger one may belong to an install that is running. */
const ABANDONED_AFTER_MS = 60_000;

function endBy(signal: NodeJS.Signals): void {
  process.kill(process.pid, signal);
}

/** Node runs a listener only between synchronous steps, so with these Ctrl-C cannot come before a `finally`. */
export function deferSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    if (!process.listeners(signal).includes(endBy)) process.once(signal, endBy);
  }
}

/** Calls `use` with a free name in the folder, and removes whatever has that name afterwards. */
export function withTemporary(folder: string, use: (path: string) => void): void {
  deferSignals();
  const path = join(folder, `.foreshell-${randomUUID()}.tmp`);
  try {
    use(path);
  } finally {
    if (statSync(path, { throwIfNoEntry: false })) rmSync(path);
  }
}

/** Removes what a run that was killed outright left in the folder, as far as that can be done. */
export function sweepTemporaries(folder: string): void {
  try {
    for (const name of readdirSync(folder).filter((each) => TEMPORARY_NAME.test(each))) {
      const path = join(folder, name);
      if (statSync(path).mtimeMs < Date.now() - ABANDONED_AFTER_MS) rmSync(path);
    }
  } catch {
    return;
  }
}
