// `cp`, `mv` and their like. Where a file ends up depends on whether the destination is a folder.
import type { Call } from "../execution/frame.js";
import { absolutePath } from "../paths/alternatives.js";
import type { Copy } from "../programs/actions.js";
import { readFile } from "../state/streams.js";
import type { Value } from "../types.js";
import { baseName, pathFrom, resolvePath } from "../values/path.js";
import { EMPTY, known, splits } from "../values/value.js";
import { forgetFile, markRemoved, touch } from "./files.js";
import { affordsPath, leaveOutPaths, causeOf, isStream, recordEffect, recordWrite } from "./record.js";

/** The last name of `dir/`, `.` and `..`. */
const NAMES_A_FOLDER = /^\.{0,2}$/;

/** Whether the destination is a folder; undefined when only the disk can tell. */
function isFolder({ destination, into, sources }: Copy, { shell }: Call): boolean | undefined {
  if (into !== undefined) return into;
  const path = resolvePath(shell.cwd, destination);
  const holdsDirectory = shell.cwd.known && `${shell.cwd.text}/`.startsWith(`${path.key}/`);
  const spelledAsFolder = NAMES_A_FOLDER.test(baseName(destination) ?? "name");
  if (sources.length > 1 || holdsDirectory || path.key === "/tmp" || spelledAsFolder) return true;
  const kind = shell.files.kindOf(path);
  return kind === undefined ? undefined : kind === "directory";
}

function mayBeTree(source: Value, { recursive, moves }: Copy, { shell }: Call): boolean {
  return (recursive === true || moves === true) && shell.files.kindOf(resolvePath(shell.cwd, source)) !== "file";
}

/** `certain` is false for the place that the file goes to only if the destination turns out to be a folder. */
function transfer(source: Value, name: Value, certain: boolean, copy: Copy, call: Call): void {
  const { shell } = call;
  const recursive = mayBeTree(source, copy, call);
  const effect = recordEffect("write", name, { recursive }, causeOf(call));
  const target = resolvePath(shell.cwd, name);
  const content = readFile(shell, source);
  if (recursive || copy.inexact) forgetFile(name, call);
  if (!copy.inexact && (certain || !recursive)) {
    const kind = recursive || !certain ? "unsure" : undefined;
    shell.files = shell.files.write(target, content, { writer: call.invocation }, { replaces: copy.moves, kind });
  }
  if (certain && effect?.path)
    recordWrite(effect.path, "write", copy.inexact ? shell.files.read(target) : content, call);
}

function copyOne(source: Value, copy: Copy, call: Call): void {
  const { destination } = copy;
  const folder = isFolder(copy, call);
  const base = splits(source) ? undefined : baseName(source);
  const inFolder = base === undefined || NAMES_A_FOLDER.test(base) ? undefined : pathFrom(destination, known(base));
  if (folder === false) return transfer(source, destination, true, copy, call);
  if (inFolder) {
    // `cp a b` writes b or b/a. Whichever of them is read later must be the one that it was.
    transfer(source, inFolder, folder === true, copy, call);
    if (folder === undefined) transfer(source, destination, true, copy, call);
    return;
  }
  // `cp -r src/. new/` makes the folder, and `cp "$a" b` may write b itself.
  const recursive = mayBeTree(source, copy, call);
  const mayMakeIt = folder === undefined || (recursive && copy.sources.length === 1 && !splits(source));
  touch({ do: "write", path: destination, inside: true, recursive }, call);
  if (folder === undefined && !splits(source)) transfer(source, destination, true, copy, call);
  else if (mayMakeIt) recordEffect("write", destination, {}, causeOf(call));
}

export function copyFiles(copy: Copy, call: Call): void {
  const { shell } = call;
  const { sources, destination, moves, inexact } = copy;
  const toStream = isStream(destination, absolutePath(shell.cwd, destination), shell);
  let count = 0;
  let isWhole = true;
  for (const source of sources) {
    if (!affordsPath(source, count++, call)) {
      isWhole = false;
      continue;
    }
    const recursive = mayBeTree(source, copy, call);
    // `mv` reads a file too, when it goes to another file system.
    recordEffect("read", source, { recursive }, causeOf(call));
    if (toStream) touch({ do: "write", path: destination }, call);
    else copyOne(source, copy, call);
    if (!moves) continue;
    const effect = recordEffect("remove", source, { recursive }, causeOf(call));
    if (inexact) forgetFile(source, call);
    else markRemoved(source, true, call);
    if (effect?.path) recordWrite(effect.path, "remove", EMPTY, call);
  }
  if (!isWhole) leaveOutPaths(call);
}
