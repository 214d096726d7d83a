// The file that `--hook` names: what it is called in a registration, and what runs it.
import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import type { Scope } from "../../hosts/settings.js";
import { UsageError } from "../../system/errors.js";
import { projectRoot } from "../places.js";

export type Runner = "node" | "python3" | "itself";

export interface CustomHook {
  /** Its absolute path, or in a project its path from the root. */
  readonly name: string;
  readonly runner: Runner;
  /** It can then answer every event of every host. */
  readonly usesRunHook: boolean;
  /** It imports the package, and Node would not find that from where the file is. */
  readonly lacksForeshell: boolean;
}

const NODE_EXTENSIONS = [".js", ".cjs", ".mjs"];
const IMPORTS_FORESHELL = /\b(?:from|require\(|import\()\s*["']foreshell(?:\/\w+)?["']/;
/** No quoting of these, such as the one in `it's.py`, means the same to sh and to PowerShell. */
const UNPORTABLE = /['$\u2018-\u201b]/;

/** The file itself may be a link that is pointed elsewhere later, so only its folder is resolved. */
function absolute(given: string): string {
  const path = resolve(given);
  return existsSync(dirname(path)) ? join(realpathSync(dirname(path)), basename(path)) : path;
}

/** The file need not exist. */
export function hookName(given: string, scope: Scope): string {
  const root = scope === "project" ? projectRoot() : undefined;
  if (root === undefined) return absolute(given);
  const name = relative(root, absolute(given));
  if (name.startsWith("../"))
    throw new UsageError(`${given} is outside the project ${root}; move it there, or leave out --project`);
  if (UNPORTABLE.test(name)) throw new UsageError(`${name} has a quote or a $ in its path; rename it`);
  return name;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Throws, with the remedy, if the file cannot be run. */
export function runnerOf(path: string): Runner {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status?.isFile()) throw new Error(`${path} ${status ? "is not a file" : "does not exist"}`);
  const extension = extname(path);
  if (NODE_EXTENSIONS.includes(extension)) return "node";
  if (extension === ".py") {
    const [firstLine = ""] = readFileSync(path, "latin1").split("\n", 1);
    // Without a first line that works, sh would fail on it, or read the Python as a script of its own.
    const namesInterpreter = firstLine.startsWith("#!") && !firstLine.endsWith("\r");
    return namesInterpreter && isExecutable(path) ? "itself" : "python3";
  }
  if (isExecutable(path)) return "itself";
  throw new Error(`${path} is not executable, and does not end in .js, .cjs, .mjs or .py; run "chmod +x" on it`);
}

function findsForeshell(path: string): boolean {
  try {
    createRequire(realpathSync(path)).resolve("foreshell");
    return true;
  } catch {
    return false;
  }
}

export function readHook(given: string, scope: Scope): CustomHook {
  const runner = runnerOf(given);
  const code = runner === "node" ? readFileSync(given, "latin1") : "";
  const lacksForeshell = IMPORTS_FORESHELL.test(code) && !findsForeshell(given);
  return { name: hookName(given, scope), runner, usesRunHook: code.includes("runHook"), lacksForeshell };
}
