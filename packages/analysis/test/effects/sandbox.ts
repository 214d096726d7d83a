// Runs command lines in bubblewrap. It sees the system's programs, read-only, and can write only to a file system in
// memory that ends with it. It has its own processes and its own loopback, and no other network.
import { spawnSync } from "node:child_process";
import { realpathSync, existsSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { EMPTY_FOLDERS, ENVIRONMENT, FILES, LINKS, PROJECT, SANDBOX, SERVER, TREE } from "./fixture.js";

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc"];
const RECORDER = fileURLToPath(new URL("recorder.mjs", import.meta.url));

export interface Scene {
  /** More files, by their paths from the project. */
  readonly files?: Record<string, string>;
  /** A bash script that finishes the fixture. It runs once, in the project, under `set -e`. */
  readonly setup?: string;
  /** More variables for the setup and the lines. The analysis is not told of them. */
  readonly env?: Record<string, string>;
  /** Starts a server at SERVER. It knows /missing, /redirect, /attachment and /index.html; any other path is text. */
  readonly http?: boolean;
}

export interface Observation {
  /** "update" is a file that was opened for both reading and writing. */
  readonly op: "read" | "update" | "write" | "remove" | "attributes";
  readonly path: string;
  /** It is a folder that was not there before. */
  readonly newFolder?: boolean;
}

export interface Run {
  readonly line: string;
  /** Null when it had to be stopped. */
  readonly status: number | null;
  /** The first line of its stderr. */
  readonly error: string;
  readonly observed: readonly Observation[];
  readonly connected: boolean;
  /** The symbolic links that were there before, each with the path that it leads to. */
  readonly links: Record<string, string>;
}

export function foldersOnPath(): string[] {
  return process.env.PATH.split(delimiter).filter((folder) => folder.startsWith("/") && existsSync(folder));
}

/** The system, and the installation that each folder on PATH belongs to. */
export function visibleFolders(path: string[]): string[] {
  const installations = [...path, dirname(realpathSync(process.execPath))].map((folder) =>
    dirname(dirname(folder)) === "/" ? folder : dirname(folder),
  );
  const isInSystem = (folder: string) => SYSTEM.some((top) => `${folder}/`.startsWith(`${top}/`));
  return [...new Set([...SYSTEM, ...installations.filter((folder) => !isInSystem(folder))])].sort();
}

export function runInSandbox(lines: readonly string[], { files, setup = "", env, http }: Scene = {}): Run[] {
  const path = foldersOnPath();
  const job = {
    lines,
    setup,
    server: http ? SERVER : undefined,
    env: { ...ENVIRONMENT, PATH: path.join(delimiter), ...env },
    folders: { sandbox: SANDBOX, tree: TREE, project: PROJECT },
    fixture: { files: { ...FILES, ...files }, emptyFolders: EMPTY_FOLDERS, links: LINKS },
  };
  const bubblewrap = [
    ...["--unshare-all", "--die-with-parent", "--new-session", "--clearenv", "--uid", "0", "--gid", "0"],
    // The recorder has to look into a folder after `chmod 0`.
    ...["--cap-drop", "ALL", "--cap-add", "CAP_DAC_OVERRIDE"],
    ...visibleFolders(path).flatMap((folder) => ["--ro-bind-try", folder, folder]),
    ...["--ro-bind", RECORDER, "/recorder.mjs", "--proc", "/proc", "--dev", "/dev", "--tmpfs", SANDBOX],
    ...["--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", SANDBOX],
  ];
  const { status, stdout, stderr } = spawnSync(
    "bwrap",
    [...bubblewrap, realpathSync(process.execPath), "/recorder.mjs"],
    {
      input: JSON.stringify(job),
      encoding: "utf8",
      maxBuffer: 1 << 28,
    },
  );
  if (status !== 0) throw new Error(`the sandbox ended with status ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
