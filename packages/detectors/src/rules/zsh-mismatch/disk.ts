// Whether a pattern will match a file. The answer is undefined whenever that is not certain.
import type { Effect, Value } from "@foreshell/analysis";
import { MANY, mayReach, namesFit, piecesOf, resolvePath, shapeOfFolder, shapesOf } from "@foreshell/analysis/internal";
import type { Name, PatternSurprise, Shape } from "@foreshell/analysis/internal";
import { perCheck } from "../../engine/state.js";
import type { Context, FolderEntry } from "../../types.js";

/** For all the patterns of a command. */
const MOST_FOLDERS = 200;
/** A glob shows a hole inside it as `${NAME}`, `$(…)` or `…`. A group and an escape are not followed either. */
const NOT_FOLLOWED = /[$…(\\]/;

const listed = perCheck(() => new Set<string>());

async function entriesOf(folder: string, context: Context<unknown>): Promise<readonly FolderEntry[] | undefined> {
  const folders = listed(context);
  if (!folders.has(folder) && folders.size >= MOST_FOLDERS) return undefined;
  folders.add(folder);
  return context.ports.listFolder?.(folder || "/");
}

function fits(name: Name, entry: string): boolean {
  // The file system may ignore case, though the shell's wildcards do not.
  if (name.text !== undefined) return name.text.toLowerCase() === entry.toLowerCase();
  return namesFit(name, shapeOfFolder(entry)[0] as Name);
}

/** Breadth first, since a match is mostly near the top. */
async function search(shape: Shape, context: Context<unknown>): Promise<boolean | undefined> {
  const pending = [{ folder: "", depth: 0 }];
  for (const { folder, depth } of pending) {
    const name = shape[depth];
    const isLast = depth === shape.length - 1;
    if (name === undefined) return true;
    if (name !== MANY && name.text !== undefined && !isLast) {
      pending.push({ folder: `${folder}/${name.text}`, depth: depth + 1 });
      continue;
    }
    const entries = await entriesOf(folder, context);
    if (!entries) return undefined;
    if (name === MANY && !isLast) pending.push({ folder, depth: depth + 1 });
    for (const entry of entries) {
      const path = `${folder}/${entry.name}`;
      if (name !== MANY && !fits(name, entry.name)) continue;
      if (isLast) return true;
      // `**/` follows no link, and enters no hidden folder.
      if (name === MANY && entry.kind === "folder" && !entry.name.startsWith("."))
        pending.push({ folder: path, depth });
      if (name !== MANY && entry.kind !== "file") pending.push({ folder: path, depth: depth + 1 });
    }
  }
  return false;
}

function isFollowed(path: Value): boolean {
  return piecesOf(path).every(
    (piece) => typeof piece === "string" || (piece.kind === "glob" && !NOT_FOLLOWED.test(piece.pattern)),
  );
}

/** In a loop, what comes later in one round comes earlier than the next. */
function mayBeCreated(path: Value, { effects, via }: PatternSurprise, { analysis }: Context<unknown>): boolean {
  const isInLoop = via.some(({ kind }) => kind === "loop");
  const creates = (effect: Effect): boolean =>
    effect.op === "unknown" || (effect.op === "write" && mayReach(effect, path));
  return (isInLoop ? analysis.effects : analysis.effects.slice(0, effects)).some(creates);
}

/** What the disk holds now. A value with brackets is also tried as the plain name that it spells. */
export async function lookUp(
  value: Value,
  surprise: PatternSurprise,
  context: Context<unknown>,
): Promise<"matches" | "names-a-file" | "may-be-created" | "nothing" | undefined> {
  const path = resolvePath(surprise.cwd, value).value;
  const isRemote = context.analysis.invocations[surprise.at]?.remote === true;
  if (!context.ports.listFolder || isRemote || value.known || !isFollowed(path)) return undefined;
  const [asPattern, asWritten] = shapesOf(path);
  const matches = asPattern && (await search(asPattern, context));
  if (matches !== false) return matches && "matches";
  // Quoted brackets look the same in the value as the others do.
  const exists = asWritten && (await search(asWritten, context));
  if (exists) return surprise.form.includes("[") ? "names-a-file" : "matches";
  if (asWritten && exists === undefined) return undefined;
  return mayBeCreated(path, surprise, context) ? "may-be-created" : "nothing";
}
