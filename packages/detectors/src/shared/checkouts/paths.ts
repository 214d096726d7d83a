// Paths that git is given, as far as the command tells them.
import { describeHole, type Hole, type Value } from "@foreshell/analysis";
import { fromPieces, piecesOf, textOf } from "@foreshell/analysis/internal";
import { readGit } from "../git.js";
import type { ContextPorts } from "../../types.js";

const MOST_ALTERNATIVES = 16;

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** The path and each folder above it, the nearest first. */
export function* upward(path: string): Generator<string> {
  for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) yield path.slice(0, end);
}

export function lastName(path: string): string {
  return path.split("/").findLast((name) => name !== "") ?? "";
}

export function firstHole(value: Value): Hole | undefined {
  return piecesOf(value).find((piece) => typeof piece !== "string");
}

export function causeOfUnknown(value: Value): string {
  const hole = firstHole(value);
  return hole ? describeHole(hole) : "the directory that the command starts in";
}

/** The folders that an option lists. */
export function foldersOf(option: readonly string[]): string[] {
  const folders = [option].flat();
  const relative = folders.find((folder) => !folder.startsWith("/"));
  if (relative !== undefined) throw new Error(`the configured path ${relative} could not be made absolute`);
  return folders;
}

/** What `$(git rev-parse --show-toplevel)` prints. */
async function topLevel(hole: Hole, ports: ContextPorts): Promise<string | undefined> {
  if (hole.kind !== "output" || hole.stream === "stderr" || !hole.trimmed) return undefined;
  if (hole.invocation.program !== "git" || hole.invocation.remote) return undefined;
  const { command, options, directory, gitDirectory, workTree } = readGit(hole.invocation);
  const plain = options.options.length === 1 && options.operands.length === 0 && !gitDirectory && !workTree;
  if (command !== "rev-parse" || !plain || !options.has("--show-toplevel") || !directory.known) return undefined;
  const { exists, checkout } = await ports.locatePath(directory.text);
  return exists ? checkout : undefined;
}

/** Each path that the value may turn out to be. What cannot be worked out stays unknown. */
export async function alternativesOf(path: Value, ports: ContextPorts): Promise<Value[]> {
  const done: Value[] = [];
  const pending = [path];
  for (let value; (value = pending.pop());) {
    if (done.length + pending.length > MOST_ALTERNATIVES) return [path];
    const pieces = piecesOf(value);
    const hole = firstHole(value);
    const top = hole && (await topLevel(hole, ports));
    const fillings = hole?.kind === "branches" && !hole.trimmed ? hole.options.map(piecesOf) : top ? [[top]] : [];
    if (fillings.length === 0) done.push(value);
    for (const filling of fillings)
      pending.push(fromPieces(pieces.flatMap((piece) => (piece === hole ? filling : piece))));
  }
  // A hole at the start was taken for an absolute path. If it is not one, its directory has been lost.
  return done.every((value) => textOf(value)?.startsWith("/") !== false) ? done : [path];
}
