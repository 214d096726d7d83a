// What the hook keeps between runs, besides the ledger. None of it is needed, so a failure to write is passed over.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, unlinkSync, utimesSync, writeFileSync } from "node:fs";
import type { ShellCall } from "../hosts/protocol.js";
import { stateDirectory } from "../system/environment.js";

const DAY = 86_400_000;
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** `doctor` tries the hook with this set, and must leave no trace. */
export function isProbe(): boolean {
  return process.env.FORESHELL_PROBE === "1";
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function create(folder: string, name: string, text: string): void {
  mkdirSync(`${stateDirectory()}/${folder}`, { recursive: true, mode: 0o700 });
  writeFileSync(`${stateDirectory()}/${folder}/${name}`, text, { mode: 0o600, flag: "wx" });
}

/** The file's time is when the hook last ran for this host. */
export function noteRun(host: string): void {
  if (isProbe()) return;
  const now = Date.now() / 1000;
  try {
    utimesSync(`${stateDirectory()}/last-run/${host}`, now, now);
  } catch {
    attempt(() => create("last-run", host, ""));
  }
}

/** A file name for the call, from its 32-bit FNV-1a hash: node:crypto is slow to load. */
function nameOf({ session, command }: ShellCall): string {
  const text = `${session} ${command}`;
  let hash = FNV_OFFSET;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  return `${(hash >>> 0).toString(36)}-${text.length}`;
}

/** Keeps a warning for the event after the command, by when the world that it was judged in has changed. */
export function keepWarning(call: ShellCall, note: string): void {
  if (isProbe()) return;
  attempt(() => create("warnings", nameOf(call), note));
  attempt(() => {
    // A command that the user turned down has no event after it.
    const folder = `${stateDirectory()}/warnings`;
    for (const name of readdirSync(folder)) {
      if (statSync(`${folder}/${name}`).mtimeMs < Date.now() - DAY) rmSync(`${folder}/${name}`);
    }
  });
}

export function takeWarning(call: ShellCall): string | undefined {
  return attempt(() => {
    const path = `${stateDirectory()}/warnings/${nameOf(call)}`;
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
    const note = readFileSync(path, "utf8");
    unlinkSync(path);
    return note;
  });
}
